import type { Dialog, Ui } from './app.ts';
import { type Child, type Colour, column, type Field, type IconName, label, row, type View } from './view.ts';

const AVATAR_TINTS = [
  ['#fb923c', '#f43f5e'],
  ['#38bdf8', '#4f46e5'],
  ['#34d399', '#0d9488'],
  ['#c084fc', '#7c3aed'],
  ['#f472b6', '#db2777'],
  ['#fbbf24', '#ea580c'],
];

export function tile(icon: IconName, fill: Colour | Colour[], size = 40): View {
  return { w: size, h: size, radius: size * 0.28, fill, icon, iconSize: size * 0.54, colour: '#fff' };
}

/** A figure in place of initials, which OCR would run into the name beside them. */
export function avatar(name: string, size = 46): View {
  const sum = [...name].reduce((total, char) => total + char.charCodeAt(0), 0);
  return { ...tile('UserRound', AVATAR_TINTS[sum % AVATAR_TINTS.length] ?? 'accent', size), radius: size / 2 };
}

export function iconButton(icon: IconName, desc: string, id: string, onTap: () => void): View {
  return { className: 'android.widget.ImageButton', w: 48, h: 48, icon, desc, id, onTap };
}

export function button(text: string, id: string, onTap: () => void, view: View = {}): View {
  const look: View = { h: 50, pad: [0, 20], radius: 25, fill: 'accent', colour: '#fff', weight: 600, centred: true };
  return { className: 'android.widget.Button', ...look, text, id, onTap, ...view };
}

export function quietButton(text: string, id: string, onTap: () => void, view: View = {}): View {
  return button(text, id, onTap, { fill: 'well', colour: 'ink', ...view });
}

export function input(id: string, field: Field, view: View = {}): View {
  return { id, field, h: 50, pad: [0, 18], radius: 16, fill: 'well', ...view };
}

/** The head of an app's first page. */
export function heading(title: string, ...actions: Child[]): View {
  const text = label(title, { id: 'title', size: 28, weight: 700, grow: true, pad: [0, 12] });
  return row({ id: 'toolbar', h: 68, pad: [0, 8] }, text, ...actions);
}

/** The head of a page that has a way back. */
export function toolbar(ui: Ui, title: string, ...actions: Child[]): View {
  return row(
    { id: 'toolbar', h: 60, pad: [0, 6], gap: 4 },
    iconButton('ArrowLeft', 'Navigate up', 'up', () => ui.pop()),
    label(title, { id: 'title', size: 20, weight: 600, grow: true }),
    ...actions,
  );
}

export function list(id: string, view: View, ...children: Child[]): View {
  const className = 'androidx.recyclerview.widget.RecyclerView';
  return column({ className, id, grow: true, scroll: { axis: 'y' }, ...view }, ...children);
}

export function card(view: View, ...children: Child[]): View {
  return column({ fill: 'card', radius: 20, ...view }, ...children);
}

export function listRow(parts: { lead?: View; title: string; summary?: string; trail?: View }, view: View = {}): View {
  return row(
    { h: parts.summary ? 68 : 56, pad: [0, 16], gap: 16, ...view },
    parts.lead,
    column(
      { grow: true, gap: 2 },
      label(parts.title, { id: 'name', weight: 500 }),
      parts.summary && label(parts.summary, { id: 'summary', size: 14, colour: 'muted' }),
    ),
    parts.trail,
  );
}

export function toggle(checked: boolean): View {
  const track: View = { w: 48, h: 28, pad: [0, 3], radius: 14, fill: checked ? 'accent' : 'line' };
  return row(
    {
      ...track,
      className: 'android.widget.Switch',
      id: 'switch_widget',
      checked,
      justify: checked ? 'end' : undefined,
    },
    { w: 22, h: 22, radius: 11, fill: '#fff', pixelsOnly: true },
  );
}

/** A page that only says one thing. */
export function notice(icon: IconName, tint: Colour[], title: string, body: string, ...rest: Child[]): View {
  return column(
    { grow: true, pad: [0, 32], gap: 14, justify: 'centre' },
    row({ justify: 'centre', pad: [6, 0] }, { ...tile(icon, tint, 84), radius: 42 }),
    label(title, { id: 'headline', size: 24, weight: 700, centred: true }),
    label(body, { id: 'body', colour: 'muted', centred: true, lines: 4, pad: [4, 0] }),
    ...rest,
  );
}

export function dialogView(dialog: Dialog, close: () => void): View {
  const buttons = dialog.buttons.map(({ text, danger, onTap }, index) => {
    const answer = () => {
      close();
      onTap?.();
    };
    const id = `android:id/button${dialog.buttons.length - index}`;
    return button(text, id, answer, { h: 48, pad: [0, 14], fill: undefined, colour: danger ? 'danger' : 'accent' });
  });
  return card(
    { id: 'android:id/parentPanel', w: 304, pad: [18, 22], gap: 10, radius: 28, shadow: true },
    label(dialog.title, { id: 'android:id/alertTitle', size: 20, weight: 600, lines: 2, pad: [4, 0] }),
    label(dialog.body, { id: 'android:id/message', size: 15, colour: 'muted', lines: 5 }),
    row({ id: 'android:id/buttonPanel', justify: 'end', gap: 4 }, ...buttons),
  );
}

export function confirmDelete(ui: Ui, what: string, onTap: () => void): void {
  const buttons = [{ text: 'Cancel' }, { text: 'Delete', danger: true, onTap }];
  ui.show({ title: `Delete this ${what}?`, body: 'This cannot be undone.', buttons });
}
