import type { DemoDevice } from '../../app/phones/demo/device.ts';
import type { View } from '../../app/phones/demo/view.ts';

export const CHANGES = ['moved', 'resized', 'reordered', 'reworded', 'dialog'] as const;

/** What another release of each demo app might say instead. Model-written, with some that no rule could guess. */
const REWORDINGS = {
  Messages: ['Chats', 'Conversations'],
  Message: ['Write a message', 'Text message', 'Type something'],
  Send: ['Send now', 'Send message', 'Submit'],
  Search: ['Find', 'Search here', 'Type a name'],
  Notes: ['My notes', 'Your notes'],
  'New note': ['Create note', 'Add a note', 'Write'],
  Title: ['Note title', 'Heading'],
  'Start writing': ['Your note', 'Write here'],
  Save: ['Done', 'Save note', 'Keep'],
  Edit: ['Edit note', 'Your note'],
  New: ['New note', 'Untitled'],
  Delete: ['Remove', 'Erase'],
  'Delete this note?': ['Delete note?', 'Remove this note?'],
  Shop: ['Store', 'The shop'],
  'Add to cart': ['Add to basket', 'Put in bag', 'Add'],
  'Your cart': ['Basket', 'Shopping bag'],
  Checkout: ['Check out', 'Go to checkout', 'Continue'],
  Review: ['Review order', 'Summary'],
  'Place order': ['Place your order', 'Confirm and pay', 'Order now'],
  Settings: ['Preferences', 'Device settings'],
  Display: ['Display & brightness', 'Screen', 'Display settings'],
  'Dark theme': ['Dark mode', 'Use dark theme'],
  'About phone': ['About this device', 'About device', 'Phone information'],
  Sound: ['Sound & vibration', 'Sounds', 'Audio'],
  Contacts: ['People', 'Your contacts'],
  Contact: ['Details', 'Contact info'],
  Call: ['Call now', 'Phone'],
  Routes: ['Your routes', 'Route'],
};

const DIALOGS = [
  { title: 'Enjoying the app?', body: 'A rating takes a moment.', buttons: ['Not now', 'Rate it'] },
  { title: 'Update available', body: 'Version 2 is ready.', buttons: ['Later', 'Update'] },
  { title: 'Try Premium', body: 'The first month is free.', buttons: ['Start trial', 'No thanks'] },
  { title: 'What is new', body: 'We tidied a few things up.', buttons: ['Got it'] },
  { title: 'Stay in the loop', body: 'Hear about offers first.', buttons: ['Maybe later', 'Turn on'] },
];

/** From 0 to 1, and always the same for one seed and key, however often a page is rebuilt. */
function chance(seed: number, key: string): number {
  let hash = Math.imul(seed + 1, 0x9e3779b1);
  for (const char of key) hash = Math.imul(hash ^ char.charCodeAt(0), 0x85ebca6b) ^ (hash >>> 13);
  return (Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

const textsOf = (view: View): string => [view.id, view.text, view.desc, ...(view.children ?? []).map(textsOf)].join('');

export function mapViews(view: View, change: (view: View) => View): View {
  return change({ ...view, children: view.children?.map((child) => mapViews(child, change)) });
}

/** A seeded new release of the demo apps: it has the change `always`, and each other one a third of the time. */
export function redesign(seed: number, always: (typeof CHANGES)[number]) {
  const roll = (key) => chance(seed, key);
  const pick = (key, options) => options[Math.floor(roll(`pick ${key}`) * options.length)];
  const changes = CHANGES.filter((change) => change === always || roll(change) < 1 / 3);
  const scale = pick('scale', [0.8, 0.9, 1.15, 1.3]);
  const reword = (text) =>
    changes.includes('reworded') && Object.hasOwn(REWORDINGS, text) && roll(`reword ${text}`) < 0.5
      ? pick(text, REWORDINGS[text])
      : text;

  const effects = {
    moved(view) {
      const banner = { h: 60 + Math.round(roll(`banner ${view.id}`) * 340), radius: 20, photo: seed };
      if (view.scroll?.axis === 'y') return { ...view, children: [banner, ...view.children] };
      if (view.id === 'toolbar') return { ...view, children: view.children.toReversed() };
      return view.justify === 'end' && view.flow === 'row' ? { ...view, justify: undefined } : view;
    },
    resized: (view) => ({ ...view, h: view.h && view.h * scale, size: (view.size ?? 16) * scale }),
    reordered: (view) =>
      view.unordered
        ? { ...view, children: view.children.toSorted((a, b) => roll(textsOf(a)) - roll(textsOf(b))) }
        : view,
    reworded: (view) => ({
      ...view,
      text: reword(view.text),
      desc: reword(view.desc),
      field: view.field && { ...view.field, hint: reword(view.field.hint) },
    }),
    dialog: (view) => view,
  };

  return {
    changes,
    reword,
    restyle: (page: View) => changes.reduce((view, change) => mapViews(view, effects[change]), page),
    /** Has a dialog come up after one of the first `inputs` inputs. Gives the label that puts it away. */
    interrupt(device: DemoDevice, inputs: number): string | undefined {
      if (!changes.includes('dialog')) return undefined;
      const { buttons, ...dialog } = pick('dialog', DIALOGS);
      let left = 1 + Math.floor(roll('when') * (inputs - 1));
      device.on('input', ({ type }) => {
        if (type !== 'scroll' && --left === 0)
          device.interrupt({ ...dialog, buttons: buttons.map((text) => ({ text })) });
      });
      return buttons.find((text) => /not|no |later|got it/i.test(text));
    },
  };
}
