import { isError } from '../common/errors.ts';
import { sleep } from '../common/time.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import { samePixels } from './frame.ts';
import { isBlank, lookOf } from './look.ts';
import type { Frame, Tree } from './model.ts';
import { treeOf } from './tree-watch.ts';

/** Android's stock dump waits until the phone has been idle this long. */
const IDLE_WAIT_MS = 1000;

/** Some apps make screenshots fail, and their trees can still be read. */
export function unlessForbidden(error: unknown): undefined {
  if (!isError(error, 'PhoneError')) throw error;
}

/** The tree of a phone that sends no events. It is kept with a picture, and holds while the picture does. */
export class PicturedTree {
  readonly #phone: PhoneEyes;
  #held: { tree: Tree; frame: Frame } | undefined;
  #touches = 0;
  #dumpWaitsForRest = false;

  constructor(phone: PhoneEyes) {
    this.#phone = phone;
  }

  /** Focus can move without a pixel changing, so no tree outlives an action. */
  touched(): void {
    this.#held = undefined;
    this.#touches++;
  }

  /** `resting` gives a frame of the screen at rest. `reactInMs` is how long the last action may still take to show. */
  async read(resting: () => Promise<Frame>, reactInMs: number, signal: AbortSignal): Promise<Tree> {
    const [held, touches] = [this.#held, this.#touches];
    let frame: Frame | undefined;
    if (!this.#dumpWaitsForRest) frame = await resting().catch(unlessForbidden);
    else if (held) frame = await this.#phone.capture(signal).catch(unlessForbidden);
    if (held && frame && (await samePixels(held.frame, frame))) return held.tree;
    if (this.#dumpWaitsForRest && !held) {
      // Only a picture from before the dump can vouch for it, so a late one is not waited for.
      sleep(reactInMs, signal)
        .then(async () => {
          frame = await this.#phone.capture(signal);
        })
        .catch(() => undefined);
    }
    const began = performance.now();
    const tree = await treeOf(this.#phone, signal);
    this.#dumpWaitsForRest = this.#phone.info.os === 'android' && performance.now() - began >= IDLE_WAIT_MS;
    const proof = frame && !isBlank(await lookOf(frame)) ? frame : undefined;
    if (touches === this.#touches) this.#held = proof && { tree, frame: proof };
    return tree;
  }
}
