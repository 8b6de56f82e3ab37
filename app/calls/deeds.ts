const MAX_KEPT = 200;

/** The actions that reached a phone, for the report of a script that fails. */
export class Deeds {
  /** A run of the same action is one line, so that scrolling does not push a sent message off the list. */
  readonly #runs: { line: string; times: number }[] = [];
  #dropped = 0;

  add(line: string): void {
    const last = this.#runs.at(-1);
    if (last?.line === line) last.times++;
    else if (this.#runs.push({ line, times: 1 }) > MAX_KEPT) this.#dropped += this.#runs.shift()?.times ?? 0;
  }

  list(): string[] {
    const lines = this.#runs.map(({ line, times }) => (times > 1 ? `${line} (${times} times)` : line));
    return [...(this.#dropped ? [`(${this.#dropped} earlier actions)`] : []), ...lines];
  }
}
