import { sleep } from '../common/time.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import { union } from './geometry.ts';
import { changeBetween, type Look, lookOf } from './look.ts';
import { areaOf, type Frame, type Rect } from './model.ts';

export const FRAME_QUIET_MS = 80;
const POLL_MS = 20;
/** A new page redraws more of the screen than this; a pressed button or a switch, less. */
const NEW_PAGE_SHARE = 0.012;
/** Motion that keeps to a part of the screen this small, for long enough, is a video or a spinner. */
const CONFINED_SHARE = 0.45;
const VIDEO_SHARE = 0.04;
const VIDEO_PATIENCE_MS = 1000;
/** A spinner usually means that more is coming. */
const SPINNER_PATIENCE_MS = 3000;

export interface Sample {
  frame: Frame;
  look: Look;
  /** When the capture was asked for. */
  at: number;
}

/** Tells motion from a phone's pictures. */
export class FrameWatch {
  readonly #phone: PhoneEyes;
  /** The first sample that looked as the screen does now. Comparing with it catches the slow tail of a glide. */
  #anchor: Omit<Sample, 'frame'> | undefined;
  #beforeAction: Look | undefined;
  /** Where something plays on and on, in fractions of the screen. */
  #restless: Rect | undefined;

  constructor(phone: PhoneEyes) {
    this.#phone = phone;
  }

  touched(): void {
    this.#beforeAction = this.#anchor?.look;
    this.#anchor = undefined;
    this.#restless = undefined;
  }

  /** Whether the screen is another page than it was before the last action. */
  reacted(): boolean {
    const change = this.#beforeAction && this.#anchor && changeBetween(this.#beforeAction, this.#anchor.look);
    return (change?.strong ?? 0) > NEW_PAGE_SHARE;
  }

  /** Captures until nothing has moved for `quietMs`, or until the deadline. Gives the last sample either way. */
  async still(quietMs: number, deadline: number, signal: AbortSignal): Promise<Sample & { still: boolean }> {
    let motion: { box: Rect; since: number } | undefined;
    for (;;) {
      const at = performance.now();
      const frame = await this.#phone.capture(signal);
      const look = await lookOf(frame);
      const change = this.#anchor && changeBetween(this.#anchor.look, look, this.#restless);
      if (change || !this.#anchor) this.#anchor = { look, at };
      const quietSince = this.#anchor.at;
      if (change) {
        const box = union(motion?.box ?? change.box, change.box);
        motion = areaOf(box) > CONFINED_SHARE ? undefined : { box, since: motion?.since ?? at };
        const patience = areaOf(box) > VIDEO_SHARE ? VIDEO_PATIENCE_MS : SPINNER_PATIENCE_MS;
        this.#restless = motion && at - motion.since > patience ? box : undefined;
      }
      const still = at - quietSince >= quietMs;
      if (still || performance.now() >= deadline) return { frame, look, at, still };
      await sleep(at + POLL_MS - performance.now(), signal);
    }
  }
}
