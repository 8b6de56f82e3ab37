import type { Action } from '../../phones/actions.ts';
import type { Point } from '../../screen/model.ts';
import { type FieldKind, kindNamedBy } from '../fields.ts';
import { wordsOf } from '../languages/words.ts';

const MAX_TYPED_CHARS = 40_000;

/** What one agent's own actions on a phone tell, beyond what the screen shows. It is never stored. */
export class Memory {
  /** What it has typed since it last moved the focus. */
  run = '';
  /** The kind of field that it last aimed at, which stands in for the focus where there is no tree. */
  field: FieldKind | undefined;
  aimedAt: Point | undefined;
  /** Whether what is on the clipboard came from the agent. */
  ownsClipboard = false;
  #typed = '';

  /** Whether it typed all of this itself. Keyboards change case and punctuation, so those do not count. */
  wrote(text: string): boolean {
    return this.#typed.includes(squeezed(text));
  }

  /** `label` is that of the action's target. */
  note(action: Action, label?: string): void {
    switch (action.type) {
      case 'text':
        this.#type(action.text);
        break;
      case 'key':
        if (/^(cmd\+(3|space|l|f)|search)$/.test(action.combo)) this.#move('search');
        else this.#type(typedBy(action.combo) ?? (/^(home|back|recents|esc|cmd\+[12])/.test(action.combo) ? '\t' : ''));
        break;
      case 'clear':
        this.run = '';
        break;
      case 'setClipboard':
        this.ownsClipboard = true;
        break;
      case 'tap':
        // A tap on what it has just typed leaves the focus where it is.
        if (label && this.run && squeezed(label) === squeezed(this.run)) break;
        this.ownsClipboard = false;
        this.#move(label ? kindNamedBy(label) : undefined);
        this.aimedAt = action;
        break;
      case 'home':
      case 'back':
      case 'recents':
      case 'launch':
      case 'openUrl':
      case 'openSettings':
        this.#move(undefined);
    }
  }

  #move(field: FieldKind | undefined): void {
    this.field = field;
    this.aimedAt = undefined;
    this.run = '';
  }

  #type(text: string): void {
    for (const [piece] of text.matchAll(/[\b\t\n]|[^\b\t\n]+/g)) {
      if (piece === '\b') {
        this.#typed = this.#typed.slice(0, this.#typed.length - squeezed(this.run.slice(-1)).length);
        this.run = this.run.slice(0, -1);
      } else if (piece === '\t' || (piece === '\n' && this.field !== 'note')) this.#move(undefined);
      else {
        this.run = (this.run + piece).slice(-MAX_TYPED_CHARS);
        this.#typed = (this.#typed + squeezed(piece)).slice(-MAX_TYPED_CHARS);
      }
    }
  }
}

const squeezed = (text: string) => (text.match(/.{1,300}/gsu) ?? []).flatMap(wordsOf).join('') || text.trim();

const KEY_TEXT = new Map([
  ...['enter', 'return', 'numpad_enter', 'dpad_center'].map((name) => [name, '\n'] as const),
  ...['delete', 'backspace', 'del', 'forward_del', 'forwarddelete'].map((name) => [name, '\b'] as const),
  ['tab', '\t'],
  ['space', ' '],
]);

/** The character that a key types, as in a `text` action. Enter counts whatever is held with it. */
export function typedBy(combo: string): string | undefined {
  const [, held = '', key = ''] = /^((?:\w+\+)*)(.+)$/s.exec(combo) ?? [];
  const text = KEY_TEXT.get(key) ?? ([...key].length === 1 ? key : undefined);
  return text === '\n' || held === '' || held === 'shift+' ? text : undefined;
}
