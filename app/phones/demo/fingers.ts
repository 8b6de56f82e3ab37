import type { Point } from '../../screen/model.ts';

export type TouchPhase = 'down' | 'move' | 'up' | 'cancel';

export interface GestureListener {
  tap(point: Point, second: boolean): void;
  longPress(point: Point): void;
  /** The finger that came down at `start` has moved by `step` more, mostly along `axis`. */
  pull(start: Point, axis: 'x' | 'y', step: number): void;
  /** `velocity` is along `axis`, in units a millisecond; zero if the finger rested before it lifted. */
  release(path: Point[], axis: 'x' | 'y', velocity: number): void;
  pinch(centre: Point, factor: number): void;
}

type Sample = Point & { at: number };

interface Finger {
  start: Sample;
  last: Sample;
  path: Sample[];
  axis?: 'x' | 'y';
  /** It was part of a pinch, so it is no gesture of its own. */
  spent: boolean;
}

const SLOP = 8;
const LONG_PRESS_MS = 500;
const DOUBLE_TAP_MS = 300;
const VELOCITY_WINDOW_MS = 100;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns raw touches into gestures, with Android's thresholds. */
export class Fingers {
  readonly #down = new Map<number, Finger>();
  readonly #listener: GestureListener;
  #lastTap: Sample | undefined;

  constructor(listener: GestureListener) {
    this.#listener = listener;
  }

  get count(): number {
    return this.#down.size;
  }

  touch(phase: TouchPhase, pointer: number, sample: Sample): void {
    if (phase === 'down') {
      this.#down.set(pointer, { start: sample, last: sample, path: [sample], spent: false });
      return;
    }
    const finger = this.#down.get(pointer);
    if (!finger) return;
    if (phase !== 'cancel') this.#move(finger, sample);
    if (phase !== 'move') this.#down.delete(pointer);
    if (phase === 'up' && !finger.spent) this.#lift(finger);
  }

  #move(finger: Finger, sample: Sample): void {
    const { start, last } = finger;
    finger.last = sample;
    finger.path.push(sample);
    if (this.count > 1 || finger.spent) return;
    const from = finger.axis ? last : start;
    if (!finger.axis && distance(start, sample) > SLOP)
      finger.axis = Math.abs(sample.x - start.x) > Math.abs(sample.y - start.y) ? 'x' : 'y';
    if (finger.axis) this.#listener.pull(start, finger.axis, sample[finger.axis] - from[finger.axis]);
  }

  #lift({ start, last, path, axis }: Finger): void {
    const [other] = this.#down.values();
    if (other) {
      other.spent = true;
      const centre = { x: (start.x + other.start.x) / 2, y: (start.y + other.start.y) / 2 };
      this.#listener.pinch(centre, distance(last, other.last) / Math.max(1, distance(start, other.start)));
    } else if (axis) {
      const recent = path.find((sample) => last.at - sample.at <= VELOCITY_WINDOW_MS) ?? last;
      this.#listener.release(path, axis, (last[axis] - recent[axis]) / Math.max(1, last.at - recent.at));
    } else if (last.at - start.at >= LONG_PRESS_MS) {
      this.#listener.longPress(start);
    } else {
      const first = this.#lastTap;
      const second = !!first && Math.abs(start.at - first.at) <= DOUBLE_TAP_MS && distance(first, start) <= 3 * SLOP;
      this.#lastTap = second ? undefined : last;
      this.#listener.tap(start, second);
    }
  }
}
