import type { DemoApp, Page, Ui } from '../app.ts';
import type { DemoState } from '../state.ts';
import { column, label, row } from '../view.ts';
import { button, card, confirmDelete, heading, iconButton, input, list, toolbar } from '../widgets.ts';

type Note = DemoState['notes'][number];

function remove({ state }: Ui, note: Note): void {
  state.notes = state.notes.filter((other) => other !== note);
}

function editorPage(note?: Note): Page {
  return {
    name: 'note',
    values: { note_title: note?.title ?? '', note_body: note?.body ?? '' },
    build(ui) {
      const save = () => {
        const edited = { title: ui.value('note_title'), body: ui.value('note_body') };
        if (note) Object.assign(note, edited);
        else if (edited.title || edited.body) ui.state.notes.unshift(edited);
        ui.pop();
      };
      const askToDelete = (saved: Note) =>
        confirmDelete(ui, 'note', () => {
          remove(ui, saved);
          ui.pop();
        });
      return column(
        {},
        toolbar(
          ui,
          note ? 'Edit' : 'New',
          note && iconButton('Trash', 'Delete', 'delete', () => askToDelete(note)),
          row({ pad: [0, 8] }, button('Save', 'save', save, { h: 48 })),
        ),
        card(
          { grow: true, radius: 28, pad: [10, 4] },
          input('note_title', { hint: 'Title', onEnter() {} }, { size: 24, weight: 700, fill: undefined, h: 56 }),
          input('note_body', { hint: 'Start writing' }, { grow: true, lines: 24, pad: [8, 18], fill: undefined }),
        ),
      );
    },
  };
}

const board: Page = {
  name: 'notes',
  build(ui) {
    const cards = ui.state.notes.map((note) =>
      card(
        {
          id: 'note',
          pad: [16, 18],
          gap: 6,
          onTap: () => ui.push(editorPage(note)),
          onLongPress: () => confirmDelete(ui, 'note', () => remove(ui, note)),
        },
        { w: 28, h: 4, radius: 2, fill: '#f59e0b', pixelsOnly: true },
        label(note.title || 'Untitled', { id: 'name', size: 18, weight: 600 }),
        note.body && label(note.body, { id: 'summary', size: 15, colour: 'muted', lines: 3 }),
      ),
    );
    return column(
      {},
      heading('Notes'),
      list('notes', { pad: [8, 16], gap: 12, unordered: true }, ...cards),
      row(
        { pad: [12, 16], justify: 'end' },
        button('New note', 'new_note', () => ui.push(editorPage())),
      ),
    );
  },
};

export const notes: DemoApp = {
  id: 'com.example.notes',
  label: 'Notes',
  system: false,
  icon: 'NotebookPen',
  tint: ['#fcd34d', '#ea8a0c'],
  open: () => board,
};
