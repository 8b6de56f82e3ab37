import type { Action } from '../../phones/actions.ts';
import { wordsOf } from '../languages/words.ts';

export const PASTE = /^((cmd|ctrl)\+(shift\+)?v|paste)$/;

const KEY_TEXT = new Map([
  ...['enter', 'return', 'numpad_enter', 'dpad_center'].map((name) => [name, '\n'] as const),
  ...['delete', 'backspace', 'del'].map((name) => [name, '\b'] as const),
  ['tab', '\t'],
  ['space', ' '],
]);

/** The character that a key types, as in a `text` action. Enter counts whatever is held with it. */
export function typedBy(combo: string): string | undefined {
  const [, held = '', key = ''] = /^((?:\w+\+)*)(.+)$/s.exec(combo) ?? [];
  const text = KEY_TEXT.get(key) ?? ([...key].length === 1 ? key : undefined);
  return text === '\n' || held === '' || held === 'shift+' ? text : undefined;
}

/** What an action types, if it is a text or a key that stands for one. */
export function typedIn(action: Action): string | undefined {
  if (action.type === 'text') return action.text;
  return action.type === 'key' ? typedBy(action.combo) : undefined;
}

/** Whether a key that types nothing may move the caret, select text or change it unseen. */
export const movesCaret = (combo: string) => !/^(volume_?(up|down)|power|wakeup|(cmd|ctrl)\+c)$/.test(combo);

/** Whether a key other than Backspace erases text, or selects some for the next character to replace. */
export const erases = (combo: string) =>
  /^(cmd|ctrl|alt|option)\+(a|x|delete|backspace)$|forward_?del(ete)?$|shift\+.*(left|right|up|down|home|end)$/.test(
    combo,
  );

/** Text with each `\b` carried out. */
export function afterErasing(text: string): string {
  const kept: string[] = [];
  for (const char of text) {
    if (char === '\b') kept.pop();
    else kept.push(char);
  }
  return kept.join('');
}

/** Keyboards change case and punctuation, so those do not count when texts are compared. */
export const squeezed = (text: string) => (text.match(/.{1,300}/gsu) ?? []).flatMap(wordsOf).join('') || text.trim();
