import type { PhoneHandle } from '../calls/call.ts';
import { intersect, sameRect } from './geometry.ts';
import { type Direction, isVertical, type Place, pointOf, scrollAction } from './gestures.ts';
import { onScreen } from './layout.ts';
import { changeBetween, type Look, lookOf } from './look.ts';
import { areaOf, centreOf, contains, labelOf, type Reading, type Rect, rectOf } from './model.ts';
import { type Box, boxOf, labelled } from './shapes.ts';

/** The content band, which leaves out the clock and the bottom bar. */
const BAND = { top: 0.06, bottom: 0.92, confidence: 0.4 };
const STEPS = 10;
/** A scroll covers at most this much of its list, so that each page overlaps the last. */
const MAX_LIST_SHARE = 0.8;
const FRESH_MS = 200;
const LAZY_LOAD_MS = 800;

interface Paging {
  direction: Direction;
  amount: number;
  at: Place | null;
  /** Seconds. */
  settle: number;
  /** The boxes are only to be read, and never tapped. */
  glance?: boolean;
}

function bandOf(reading: Reading): Box[] {
  const { y, h } = reading.bounds;
  return labelled(reading, BAND.confidence)
    .map(boxOf)
    .filter((box) => box.y > y + h * BAND.top && box.y < y + h * BAND.bottom);
}

export function textsOf(boxes: Box[]): string[] {
  return boxes.map((box) => box.text.trim()).filter(Boolean);
}

function samePage(a: Reading, b: Reading): boolean {
  const inBand = (reading: Reading) =>
    reading.elements.filter(({ rect }) => centreOf(rect).y > reading.bounds.y + reading.bounds.h * BAND.top);
  const [ours, theirs] = [inBand(a), inBand(b)];
  return (
    ours.length === theirs.length &&
    ours.every((item, at) => {
      const other = theirs[at];
      return other && labelOf(item) === labelOf(other) && sameRect(item.rect, other.rect);
    })
  );
}

function showsLoading(reading: Reading): boolean {
  return onScreen(reading).some(
    ({ element }) => /ProgressBar|ActivityIndicator/.test(element.className) || /^loading\b/i.test(labelOf(element)),
  );
}

/** Turns the pages of the list on a phone's screen. */
export class ListPager {
  readonly #phone: PhoneHandle;
  readonly #paging: Paging;
  readonly #signal: AbortSignal;
  #reading: Reading;
  /** The picture at the last scroll that changed no text. */
  #look: Look | undefined;

  private constructor(phone: PhoneHandle, paging: Paging, signal: AbortSignal, reading: Reading) {
    this.#phone = phone;
    this.#paging = paging;
    this.#signal = signal;
    this.#reading = reading;
  }

  static async open(phone: PhoneHandle, paging: Paging, signal: AbortSignal): Promise<ListPager> {
    return new ListPager(phone, paging, signal, await phone.screen.read({ signal }));
  }

  get boxes(): Box[] {
    return bandOf(this.#reading);
  }

  /** Scrolls once and reads the new page. Gives the finger's travel, and whether the page reads differently. */
  async turn(): Promise<{ travel: number; changed: boolean }> {
    const before = this.#reading;
    const action = scrollAction(before.bounds, this.#paging, STEPS, this.#area());
    // If a script's callback has acted or taken its time since the last read, the gate reads for itself.
    const fresh = performance.now() - before.at < Math.min(FRESH_MS, this.#phone.screen.sinceTouchMs);
    await this.#phone.act(action, { reading: fresh ? before : undefined });
    this.#reading = await this.#phone.screen.read({
      signal: this.#signal,
      restMs: this.#paging.settle * 1000,
      glance: this.#paging.glance,
    });
    return { travel: Math.abs(action.dx + action.dy), changed: !samePage(before, this.#reading) };
  }

  /** For a page that reads as the last did: whether its picture is new, as in a feed of photos. */
  async pictureMoved(): Promise<boolean> {
    const before = this.#look;
    this.#look = await lookOf(await this.#phone.screen.capture(this.#signal));
    const change = before && changeBetween(before, this.#look);
    return change !== undefined && areaOf(change.box) > 0.3;
  }

  /** At what seems to be the end, gives the list time to load more. True if the page changed. */
  async awaitMore(): Promise<boolean> {
    const before = this.#reading;
    const timeoutMs = showsLoading(before) ? Math.max(LAZY_LOAD_MS, this.#paging.settle * 1000) : LAZY_LOAD_MS;
    const options = { signal: this.#signal, timeoutMs };
    this.#reading = (await this.#phone.screen.until((now) => !samePage(before, now) && now, options)) ?? before;
    return this.#reading !== before;
  }

  /** Where the finger may go: inside the list under it, and off the keyboard. */
  #area(): Rect {
    const { bounds, keyboard } = this.#reading;
    const { at, direction } = this.#paging;
    const free = { ...rectOf(bounds), ...(keyboard && { bottom: keyboard.top }) };
    const [start, end] = isVertical(direction) ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
    const point = at ? pointOf(at) : centreOf(free);
    const list = onScreen(this.#reading).findLast(
      ({ element, shown }) =>
        element.scrollable && contains(shown, point) && shown[end] - shown[start] > (free[end] - free[start]) / 4,
    );
    const area = intersect(list?.shown ?? free, free);
    const margin = ((area[end] - area[start]) * (1 - MAX_LIST_SHARE)) / 2;
    return { ...area, [start]: area[start] + margin, [end]: area[end] - margin };
  }
}
