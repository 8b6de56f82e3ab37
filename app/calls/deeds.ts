const MAX_KEPT = 200;

/** The actions that reached a phone, for the report of a script that fails. */
export class Deeds {
  readonly #lines: string[] = [];
  #dropped = 0;

  add(line: string): void {
    if (this.#lines.push(line) <= MAX_KEPT) return;
    this.#lines.shift();
    this.#dropped++;
  }

  list(): string[] {
    return [...(this.#dropped ? [`(${this.#dropped} earlier actions)`] : []), ...this.#lines];
  }
}
