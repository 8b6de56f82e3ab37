import { HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { compact, type Entry, lineOf, sideBySide } from './compact.ts';
import { shareIn } from './geometry.ts';
import { withoutClock } from './match.ts';
import type { Reading } from './model.ts';
import { paginate, tokensIn } from './tokens.ts';

const PAGE_TOKENS = 600;
const CHANGE_TOKENS = 200;
/** Kept free for the generation, the size and the line that counts what did not fit. */
const FRAME_TOKENS = 28;
const CONTINUATION = /.{1,120}/gsu;
/** With less than this share in common, a view is of another page and is numbered afresh. */
const SAME_PAGE_SHARE = 0.4;
/** An index still holds when up to this share of the other entries has gone, as banners and timers do. */
const DRIFT_SHARE = 0.2;

export interface Numbered extends Entry {
  index: number;
  line: string;
}

export interface Shown {
  /** For the heading, such as `keyboard up`. */
  notes: string[];
  lines: string[];
  /** The entries that `lines` has. */
  indexes: number[];
  /** How many more there are to be paged through. */
  omitted: number;
  pages: number;
}

const samePlace = (a: Entry, b: Entry) =>
  shareIn(a.target.shown, b.target.shown) > 0.7 && shareIn(b.target.shown, a.target.shown) > 0.7;

/** Such as `3-7,9`. */
function ranges(numbers: number[]): string {
  const sorted = numbers.toSorted((a, b) => a - b);
  return sorted
    .map((value, at) => {
      if (sorted[at - 1] !== value - 1) return `,${value}`;
      return sorted[at + 1] === value + 1 ? '' : `-${value}`;
    })
    .join('')
    .slice(1);
}

function byLine(entries: Numbered[]): Map<string, Numbered[]> {
  const groups = new Map<string, Numbered[]>();
  for (const entry of entries) {
    const key = withoutClock(entry.line);
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}

/** The numbered entries of one reading. */
export class View {
  readonly reading: Reading;
  readonly entries: Numbered[];
  readonly #covered: number;
  /** With labels cut, and with labels whole. */
  readonly #pages: { index: number; text: string }[][][] = [];
  /** False when the numbers owe nothing to the view before. */
  readonly continues: boolean;

  /** Entries that `before` also has keep their numbers, so that an agent can be told only what changed. */
  constructor(reading: Reading, before?: View) {
    const { entries, covered } = compact(reading);
    this.reading = reading;
    this.#covered = covered;
    this.entries = entries.map((entry, at) => ({ ...entry, index: at + 1, line: lineOf(entry) }));
    const twins = before?.reading.app === reading.app ? before.twinsIn(this, false) : new Map<Numbered, Numbered>();
    this.continues = twins.size > SAME_PAGE_SHARE * Math.max(entries.length, before?.entries.length ?? 0);
    if (!before || !this.continues) return;
    const kept = new Map([...twins].map(([old, now]) => [now, old.index]));
    const altered = before.entries.filter((old) => !twins.has(old));
    let next = before.entries.reduce((highest, { index }) => Math.max(highest, index), 0) + 1;
    for (const entry of this.entries) {
      // A switch that flipped or a field that was typed in is still the same control.
      const stateful = !kept.has(entry) && entry.states.length > 0;
      const at = stateful ? altered.findIndex((old) => old.role === entry.role && samePlace(old, entry)) : -1;
      entry.index = kept.get(entry) ?? (at < 0 ? next++ : (altered.splice(at, 1)[0] as Numbered).index);
    }
  }

  /** For each entry, the one in `other` that says the same: in the same place, or, if it may move, the only one. */
  twinsIn(other: View, inPlaceOnly: boolean): Map<Numbered, Numbered> {
    const theirs = byLine(other.entries);
    const twins = new Map<Numbered, Numbered>();
    for (const [line, ours] of byLine(this.entries)) {
      const candidates = theirs.get(line) ?? [];
      const unique = !inPlaceOnly && ours.length === 1 && candidates.length === 1;
      for (const entry of ours) {
        const at = unique ? 0 : candidates.findIndex((candidate) => samePlace(entry, candidate));
        if (at >= 0) twins.set(entry, candidates.splice(at, 1)[0] as Numbered);
      }
    }
    return twins;
  }

  sameAs(other: View): boolean {
    const twins = [...this.twinsIn(other, true)].filter(([ours, theirs]) => ours.line === theirs.line);
    const counts = [this.entries.length, other.entries.length];
    return this.reading.app === other.reading.app && counts.every((count) => count === twins.length);
  }

  /** The entry as `now` has it, unless it, what stands beside it or much of the page has changed. */
  follow(entry: Numbered, now: View): Numbered | undefined {
    const twins = this.twinsIn(now, true);
    const gone = this.entries.filter((other) => !twins.has(other));
    const rowChanged = this.entries.some((other) => sideBySide(entry, other) && twins.get(other)?.line !== other.line);
    const drifted = rowChanged || gone.length > DRIFT_SHARE * this.entries.length;
    return drifted || now.reading.app !== this.reading.app ? undefined : twins.get(entry);
  }

  /** One page of all the entries. With `whole`, long labels run on over more lines where they would be cut. */
  page(page: number, whole: boolean): Shown {
    this.#pages[Number(whole)] ??= paginate(
      this.entries.flatMap((entry) =>
        (whole ? (lineOf(entry, Number.POSITIVE_INFINITY).match(CONTINUATION) ?? []) : [entry.line]).map(
          (part, at) => ({
            index: entry.index,
            text: `[${entry.index}${at ? '…' : ''}] ${part}`,
          }),
        ),
      ),
      PAGE_TOKENS - this.#reserved(),
    );
    const pages = this.#pages[Number(whole)] ?? [];
    const shown = pages[page - 1];
    if (!shown) throw new HarnessError('BadArgument', `There is no page ${page}: this screen has ${pages.length}.`);
    const omitted = pages.slice(page).flat().length;
    const footer = omitted ? [`+${omitted} more: observe page ${page + 1} of ${pages.length}`] : [];
    return {
      notes: this.#notes(),
      lines: [...shown.map(({ text }) => text), ...footer],
      indexes: shown.map(({ index }) => index),
      omitted,
      pages: pages.length,
    };
  }

  /** What an agent that was shown the entries `known` of `before` needs to be up to date. */
  changes(before: View | undefined, known: Set<number>): Shown {
    const earlier = new Map(
      this.continues || before === this ? before?.entries.map((old) => [old.index, old.line]) : [],
    );
    const fresh = this.entries.filter(({ index, line }) => earlier.get(index) !== line);
    const unseen = this.entries.filter(({ index, line }) => earlier.get(index) === line && !known.has(index));
    const present = new Set(this.entries.map(({ index }) => index));
    const gone = [...earlier.keys()].filter((index) => !present.has(index) && known.has(index));
    const goneLine = gone.length
      ? [`gone: ${ranges(gone).length <= 60 ? ranges(gone) : `${gone.length} entries`}`]
      : [];
    const budget = CHANGE_TOKENS - this.#reserved() - tokensIn(goneLine.join());
    const lines = fresh.map(({ index, line }) => ({ index, text: `[${index}] ${line}` }));
    const shown = paginate(lines, budget)[0]?.filter((line) => tokensIn(line.text) <= budget) ?? [];
    const omitted = fresh.length - shown.length + unseen.length;
    return {
      notes: [
        ...this.#notes(),
        earlier.size === 0 ? 'new screen' : fresh.length || gone.length ? 'changes only' : 'no change',
      ],
      lines: [...goneLine, ...shown.map(({ text }) => text), ...(omitted ? [`+${omitted} more: observe`] : [])],
      indexes: shown.map(({ index }) => index),
      omitted,
      pages: 1,
    };
  }

  #notes(): string[] {
    return [this.reading.keyboard && 'keyboard up', this.#covered && `${this.#covered} covered`].filter(
      (note) => typeof note === 'string',
    );
  }

  #reserved(): number {
    return FRAME_TOKENS + tokensIn([inertLine(this.reading.app ?? '', 80), ...this.#notes()].join(', '));
  }
}
