import type { Action, ActionType } from '../../phones/actions.ts';
import type { Element, Point } from '../../screen/model.ts';
import { type FieldKind, isAddress, isPlaceholder, kindNamedBy } from '../fields.ts';
import type { Aim } from '../verdict.ts';
import { afterErasing, movesCaret, PASTE, squeezed, typedIn } from './keys.ts';

const MAX_TYPED_CHARS = 40_000;
const LEAVES: ActionType[] = ['home', 'back', 'recents', 'launch', 'openUrl', 'openSettings'];
const MAX_RUNS = 200;
/** The owner may copy something at any time, and no phone says when. */
const CLIPBOARD_MS = 20_000;

export const keyOf = ({ id, hint, desc }: Element) => [id, hint, desc].join('\n');

/** Whether `letters` has enough of each letter for `text`, in any order. */
function isMadeOf(text: string, letters: string): boolean {
  const left = new Map<string, number>();
  for (const letter of letters) left.set(letter, (left.get(letter) ?? 0) + 1);
  for (const letter of text) left.set(letter, (left.get(letter) ?? 0) - 1);
  return [...left.values()].every((count) => count >= 0);
}

/** What one agent's own actions on a phone tell, beyond what the screen shows. It is never stored. */
export class Memory {
  /** What it has typed since it last moved the focus. */
  run = '';
  /** How many characters before the caret are surely its own. */
  erasable = 0;
  /** Whether the caret may have left the end of `run`, or something may be selected. */
  caretMoved = false;
  /** The kind of field that it last aimed at, which stands in for the focus where there is no tree, and its words. */
  field: FieldKind | undefined;
  fieldLabel: string | undefined;
  aimedAt: Point | undefined;
  amidSecret: boolean | undefined;
  /** Whether it has pressed a shortcut for searching since then. */
  finds = false;
  /** `performance.now()` at its last action that may have opened another page. */
  navigatedAt = 0;
  #clipboard: { text: string; at: number } | undefined;
  #earlier: string[] = [];
  /** A field that has held nothing but the agent's own text since the focus came to it, and all that was typed there. */
  #own: Aim['own'];
  /** Whether the person may have made `run` their own. */
  #doubted = false;
  #selection: 'made' | 'kept' | 'menu' | undefined;

  /** Whether a touch may have selected text, which the next character would replace. */
  get selecting(): boolean {
    return this.#selection !== undefined;
  }

  get selectedByMenu(): boolean {
    return this.#selection === 'menu';
  }

  /** Whether what is on the clipboard came from the agent. */
  get ownsClipboard(): boolean {
    return this.#clipboard !== undefined && Date.now() - this.#clipboard.at < CLIPBOARD_MS;
  }

  /** Whether a label shows some of what it has just typed. */
  echoes(label: string): boolean {
    return this.run.trim() !== '' && squeezed(this.run).includes(squeezed(label));
  }

  /** Whether it typed all of this itself. A mere part of what it typed elsewhere may be the owner's too. */
  wrote(field: Element): boolean {
    if (this.#doubted) return false;
    const { text } = field;
    const edited = this.#own?.field === keyOf(field) && isMadeOf(squeezed(text), squeezed(this.#own.text));
    if (edited || this.echoes(text)) return true;
    const runs = [...this.#earlier, squeezed(this.run)].sort((a, b) => b.length - a.length);
    return runs.reduce((rest, run) => rest.replace(run, ''), squeezed(text)) === '';
  }

  /** After the person has had the phone, it drops what would let an action pass, and keeps what calls for care. */
  doubt(): void {
    if (this.field !== 'secret') this.field = undefined;
    [this.fieldLabel, this.aimedAt, this.#clipboard, this.#own] = [undefined, undefined, undefined, undefined];
    [this.finds, this.#earlier, this.#doubted] = [false, [], true];
    this.navigatedAt = performance.now();
    this.#loseCaret();
  }

  note(action: Action, aim: Aim = {}): void {
    if (aim.own)
      [this.run, this.erasable, this.#own, this.#doubted] = [aim.own.text, aim.own.text.length, { ...aim.own }, false];
    const { type } = action;
    const text = aim.types ?? typedIn(action);
    if (text !== undefined) this.#type(text);
    else if (type === 'key') this.#press(action.combo);
    else if (type === 'clear') this.#startRun();
    else if (type === 'setClipboard') this.#clipboard = { text: action.text, at: Date.now() };
    else if (type === 'tap' || type === 'doubleTap' || type === 'longPress') this.#touch(action, aim, type !== 'tap');
    else if (type === 'drag' && aim.onField !== undefined) this.#touch(action.from, aim, true);
    else if (type === 'scroll' && aim.onField !== undefined) this.#touch(action, aim, true);
    else if (LEAVES.includes(type)) this.#move(undefined);
  }

  #touch({ x, y }: Point, { label = '', onField, selects, amidSecret }: Aim, holds: boolean): void {
    // One tap may follow in the menu that comes up.
    const kept = this.#selection === 'made' && !onField ? 'kept' : undefined;
    this.#selection = selects ? 'menu' : onField && holds ? 'made' : kept;
    // A tap on what it has just typed leaves the focus where it is. After a search, the same words are a result.
    if (selects || (label && this.field !== 'search' && squeezed(label) === squeezed(this.run))) {
      this.#loseCaret();
      return;
    }
    const kind = kindNamedBy(label);
    // Any other control may copy something.
    if (!onField && !kind) this.#clipboard = undefined;
    // In these two Enter passes, so a mere word of a message must not name one.
    const doubted = (kind === 'search' || kind === 'note') && !onField && !isPlaceholder(label) && !isAddress(label);
    this.#move(doubted ? undefined : kind);
    [this.aimedAt, this.fieldLabel, this.amidSecret] = [{ x, y }, label || undefined, amidSecret];
  }

  #press(combo: string): void {
    if (/^(cmd|ctrl)\+[cx]$/.test(combo)) this.#clipboard = undefined;
    if (/^(dpad_)?(left|right)$/.test(combo)) this.#selection = undefined;
    // An app may ignore a shortcut for searching, and in a form Up and Down go to another field.
    const finds = /^(cmd\+[fl]|search)$/.test(combo);
    const leaves = this.field === 'plain' && /^(dpad_)?(up|down)$/.test(combo);
    if ((finds && this.field !== 'secret') || leaves) [this.field, this.fieldLabel] = [undefined, undefined];
    this.finds ||= finds;
    if (finds || /(up|down)$/.test(combo)) this.#own = undefined;
    if (PASTE.test(combo) && this.ownsClipboard) this.#insert(this.#clipboard?.text ?? '');
    else if (/^cmd\+(3|space)$/.test(combo)) this.#move('search');
    else if (/^(home|back|recents|esc|cmd\+[12]|shift\+tab)/.test(combo)) this.#move(undefined);
    else if (movesCaret(combo)) this.#loseCaret();
  }

  #startRun(): void {
    [this.run, this.erasable, this.caretMoved, this.#doubted] = ['', 0, false, false];
  }

  #loseCaret(): void {
    [this.erasable, this.caretMoved] = [0, true];
  }

  #move(field: FieldKind | undefined): void {
    if (this.run && !this.#doubted) this.#earlier = [...this.#earlier.slice(1 - MAX_RUNS), squeezed(this.run)];
    this.#startRun();
    [this.field, this.fieldLabel, this.aimedAt, this.amidSecret] = [field, undefined, undefined, undefined];
    [this.finds, this.#own] = [false, undefined];
    this.navigatedAt = performance.now();
  }

  #insert(text: string): void {
    this.run = (this.run + text).slice(-MAX_TYPED_CHARS);
    this.erasable += [...text].length;
    if (this.#own) this.#own.text = (this.#own.text + text).slice(-MAX_TYPED_CHARS);
  }

  #type(text: string): void {
    this.#selection = undefined;
    for (const [piece] of text.matchAll(/[\b]+|[\t\n]|[^\b\t\n]+/g)) {
      if (piece.startsWith('\b')) {
        this.run = afterErasing(this.run + piece);
        this.erasable = Math.max(0, this.erasable - piece.length);
      } else if (piece === '\t' || (piece === '\n' && this.field !== 'note')) this.#move(undefined);
      else this.#insert(piece);
    }
  }
}
