import { charactersOf } from './text.ts';

/** The text of one field, with its caret. The only selection is the whole text. */
export class Editor {
  before = '';
  after = '';
  allSelected = false;

  get text(): string {
    return this.before + this.after;
  }

  set(text: string): void {
    this.before = text;
    this.after = '';
    this.allSelected = false;
  }

  insert(text: string): void {
    if (this.allSelected) this.set('');
    this.before += text;
  }

  /** `side` is where the character lies from the caret. */
  erase(side: 'before' | 'after'): void {
    if (this.allSelected) this.set('');
    else this.#take(side);
  }

  step(side: 'before' | 'after'): void {
    if (this.allSelected) this.jump(side);
    else if (side === 'before') this.after = this.#take(side) + this.after;
    else this.before += this.#take(side);
  }

  jump(side: 'before' | 'after'): void {
    this.set(this.text);
    if (side === 'before') [this.before, this.after] = ['', this.before];
  }

  #take(side: 'before' | 'after'): string {
    const characters = charactersOf(this[side]);
    const taken = side === 'before' ? characters.pop() : characters.shift();
    this[side] = characters.join('');
    return taken ?? '';
  }
}
