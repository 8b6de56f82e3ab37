import type { DemoApp, Page, Ui } from '../app.ts';
import type { Conversation } from '../state.ts';
import { textWidth, wrap } from '../text.ts';
import { column, label, row, type View } from '../view.ts';
import { avatar, button, confirmDelete, heading, iconButton, input, list, listRow, toolbar } from '../widgets.ts';
import { callPage } from './contacts.ts';

const BUBBLE_TEXT_WIDTH = 230;

function bubble({ mine, text, status }: Conversation['messages'][number], last: boolean): View {
  const look: View = mine ? { fill: 'accent', colour: '#fff' } : { fill: 'card' };
  const w = Math.max(...wrap(text, {}, BUBBLE_TEXT_WIDTH).map((line) => textWidth(line.trimEnd(), {}))) + 32;
  return column(
    { align: mine ? 'end' : 'start', gap: 4 },
    label(text, { id: 'bubble_text', w, lines: 40, pad: [11, 16], radius: 20, ...look }),
    last && status && label(status, { id: 'status', size: 13, weight: 500, colour: 'muted', pad: [0, 6] }),
  );
}

function send(ui: Ui, conversation: Conversation): void {
  const text = ui.value('compose_message_text');
  if (!text.trim()) return;
  const message: Conversation['messages'][number] = { mine: true, text, status: 'Sending…' };
  conversation.messages.push(message);
  conversation.when = 'Now';
  ui.state.sent.push({ to: conversation.name, text });
  ui.setValue('compose_message_text', '');
  ui.later(2, () => {
    message.status = 'Delivered';
  });
}

function conversationPage(conversation: Conversation): Page {
  const { name, messages } = conversation;
  return {
    name: 'conversation',
    build: (ui) =>
      column(
        {},
        toolbar(
          ui,
          name,
          iconButton('Phone', 'Call', 'call', () => ui.push(callPage(ui, name))),
        ),
        list(
          'thread',
          { pad: [8, 14], gap: 8, justify: 'end', scroll: { axis: 'y', fromEnd: true } },
          ...messages.map((message) => bubble(message, message === messages.at(-1))),
        ),
        row(
          { id: 'compose_bar', pad: [10, 12], gap: 10, unordered: true },
          input(
            'compose_message_text',
            { hint: 'Message', onEnter: () => send(ui, conversation) },
            { grow: true, radius: 25, fill: 'card', border: 'line' },
          ),
          button('Send', 'send_button', () => send(ui, conversation)),
        ),
      ),
  };
}

function conversationRow(ui: Ui, conversation: Conversation): View {
  const { name, when, messages } = conversation;
  const remove = () => {
    ui.state.conversations = ui.state.conversations.filter((other) => other !== conversation);
  };
  const trail = label(when, { id: 'when', size: 13, colour: 'muted' });
  return listRow(
    { lead: avatar(name), title: name, summary: messages.at(-1)?.text, trail },
    {
      id: 'conversation',
      h: 74,
      pad: [0, 20],
      onTap: () => ui.push(conversationPage(conversation)),
      onLongPress: () => confirmDelete(ui, 'conversation', remove),
      onSwipe: remove,
    },
  );
}

const inbox: Page = {
  name: 'inbox',
  build(ui) {
    const query = ui.value('search').toLowerCase();
    const shown = ui.state.conversations.filter(({ name }) => name.toLowerCase().includes(query));
    return column(
      {},
      heading('Messages'),
      column({ pad: [4, 16] }, input('search', { hint: 'Search', onEnter() {} }, { radius: 25 })),
      list('conversations', { pad: [8, 0], unordered: true }, ...shown.map((item) => conversationRow(ui, item))),
    );
  },
};

export const messages: DemoApp = {
  id: 'com.google.android.apps.messaging',
  label: 'Messages',
  system: false,
  icon: 'MessageCircle',
  tint: ['#4ade80', '#059669'],
  open: () => inbox,
};
