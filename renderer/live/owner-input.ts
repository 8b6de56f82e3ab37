import type { Commands } from '../../app/host/owner-api.ts';
import type { Bounds, Point } from '../../app/screen/model.ts';

type OwnerAction = Commands['live.input']['args']['action'];

const LONG_PRESS_MS = 500;
const DRAG_MS = { least: 80, most: 1500 };
/** As parts of the screen's height. A phone would take a shorter scroll for a tap. */
const SCROLL = { least: 0.04, most: 0.5 };

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

/** What a press of the mouse meant, now that it has been let go. */
export function gestureOf(from: Point, to: Point | undefined, heldMs: number): OwnerAction {
  const durationMs = Math.round(clamp(heldMs, DRAG_MS.least, DRAG_MS.most));
  if (to) return { type: 'drag', from, to, durationMs };
  return heldMs < LONG_PRESS_MS ? { type: 'tap', ...from } : { type: 'longPress', ...from, durationMs };
}

/** A scroll along one axis that keeps the finger well inside the screen, or undefined while the travel is too short. */
function scrollOf(at: Point, travel: Point, bounds: Bounds): OwnerAction | undefined {
  const sideways = Math.abs(travel.x) > Math.abs(travel.y);
  const [wanted, start, size, centre] = sideways
    ? [travel.x, bounds.x, bounds.w, at.x]
    : [travel.y, bounds.y, bounds.h, at.y];
  if (Math.abs(wanted) < SCROLL.least * Math.max(bounds.w, bounds.h)) return undefined;
  const distance = Math.round(clamp(wanted, -SCROLL.most * size, SCROLL.most * size));
  // A finger that starts at the edge would pull down the notifications, or go back.
  const margin = Math.abs(distance) / 2 + size * 0.12;
  const middle = Math.round(clamp(centre, start + margin, start + size - margin));
  return sideways
    ? { type: 'scroll', x: middle, y: at.y, dx: distance, dy: 0 }
    : { type: 'scroll', x: at.x, y: middle, dx: 0, dy: distance };
}

/** Sends the person's input in order, one action at a time. What piles up behind a slow phone is merged. */
export class OwnerInput {
  readonly #perform: (action: OwnerAction) => Promise<unknown>;
  readonly #onError: (error: unknown) => void;
  #queue: OwnerAction[] = [];
  #wheel: { at: Point; travel: Point; bounds: Bounds } | undefined;
  #sending = false;

  constructor(perform: (action: OwnerAction) => Promise<unknown>, onError: (error: unknown) => void) {
    this.#perform = perform;
    this.#onError = onError;
  }

  send(action: OwnerAction): void {
    const last = this.#queue.at(-1);
    if (action.type === 'text' && last?.type === 'text') last.text += action.text;
    else this.#queue.push(action);
    this.#wheel = undefined;
    void this.#drain();
  }

  /** `travel` is the finger's, in the phone's units. */
  scroll(at: Point, travel: Point, bounds: Bounds): void {
    const before = this.#wheel?.travel ?? { x: 0, y: 0 };
    this.#wheel = { at, bounds, travel: { x: before.x + travel.x, y: before.y + travel.y } };
    void this.#drain();
  }

  #next(): OwnerAction | undefined {
    if (this.#queue.length > 0 || !this.#wheel) return this.#queue.shift();
    const action = scrollOf(this.#wheel.at, this.#wheel.travel, this.#wheel.bounds);
    if (action) this.#wheel = undefined;
    return action;
  }

  async #drain(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (let action = this.#next(); action; action = this.#next()) await this.#perform(action);
    } catch (error) {
      // What came after was meant for a screen that the failed action would have led to.
      this.#queue = [];
      this.#wheel = undefined;
      this.#onError(error);
    } finally {
      this.#sending = false;
    }
  }
}
