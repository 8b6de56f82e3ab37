import { unsupported } from '../calls/ops.ts';
import { sleep } from '../common/time.ts';
import { nextChange } from '../phones/next-change.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import { sameRect } from './geometry.ts';
import { withoutClock } from './match.ts';
import type { Tree } from './model.ts';

/** Android reports a scroll in progress every 100 ms. */
const QUIET_MS = 110;
/** Two frames of a display: long enough to see that a list is still gliding. */
const FRAME_MS = 34;
const POLL_MS = QUIET_MS / 2;
/** Custom views and WebViews can change without an event. */
const HOLD_MS = 500;
/** No transition lasts longer. Events that go on while nothing moves come from a progress bar or a timer. */
const TRANSITION_MS = 450;

/** Focus is left out: a field takes it well before the keyboard comes up and moves everything. */
function sameContent(a: Tree, b: Tree): boolean {
  return (
    sameLayout(a, b) &&
    a.elements.every((ours, index) => {
      const theirs = b.elements[index];
      return (
        ours.checked === theirs?.checked &&
        (ours.text === theirs.text || withoutClock(ours.text) === withoutClock(theirs.text)) &&
        (ours.desc === theirs.desc || withoutClock(ours.desc) === withoutClock(theirs.desc))
      );
    })
  );
}

function sameLayout(a: Tree, b: Tree): boolean {
  return (
    a.app === b.app &&
    a.keyboard?.top === b.keyboard?.top &&
    a.elements.length === b.elements.length &&
    a.elements.every((ours, index) => sameRect(ours.rect, b.elements[index]?.rect ?? ours.rect))
  );
}

export function treeOf(phone: PhoneEyes, signal: AbortSignal): Promise<Tree> {
  if (!phone.tree) throw unsupported(phone, 'tree');
  return phone.tree(signal);
}

/** Tells motion from the change events of a phone that has them, and keeps its tree for as long as none comes. */
export class TreeWatch {
  readonly #phone: PhoneEyes;
  readonly #unsubscribe: (() => void) | undefined;
  #changedAt = Number.NEGATIVE_INFINITY;
  #held: { tree: Tree; revision: number | undefined; until: number } | undefined;
  #beforeAction: Tree | undefined;
  #touchedAt = 0;
  #rested = false;

  constructor(phone: PhoneEyes) {
    this.#phone = phone;
    this.#unsubscribe = phone.onChange?.(() => {
      this.#changedAt = performance.now();
    });
  }

  /** Undefined while the phone sends no events. */
  get revision(): number | undefined {
    return this.#phone.tree && this.#phone.onChange && this.#phone.revision?.();
  }

  /** `rested` says that the action itself ended with the finger held still, as a scroll does. */
  touched(rested: boolean): void {
    this.#beforeAction = this.#held?.tree;
    this.#held = undefined;
    this.#touchedAt = performance.now();
    this.#rested = rested;
  }

  /** Whether the tree says something else than it did before the last action. */
  reacted(tree: Tree): boolean {
    return this.#beforeAction ? !sameContent(this.#beforeAction, tree) : this.#changedAt > this.#touchedAt;
  }

  /**
   * Reads the tree once it has stopped moving, or at the deadline. A tree is final while its page is still sliding in,
   * which is soon enough for a `glance`, but not for a tap.
   */
  async still(deadline: number, signal: AbortSignal, glance = false): Promise<{ tree: Tree; still: boolean }> {
    const quietAt = () => Math.max(this.#changedAt, this.#rested ? 0 : this.#touchedAt) + QUIET_MS;
    for (let anchor: { tree: Tree; at: number } | undefined; ; ) {
      const at = performance.now();
      const tree = await this.#tree(signal);
      if (!anchor || !sameLayout(anchor.tree, tree)) anchor = { tree, at };
      const stillAt = Math.min(quietAt(), anchor.at + (!glance ? TRANSITION_MS : this.#rested ? FRAME_MS : QUIET_MS));
      if (at >= stillAt || performance.now() >= deadline) return { tree, still: at >= stillAt };
      await sleep(Math.min(stillAt, deadline, at + POLL_MS) - performance.now(), signal);
    }
  }

  /** Waits for the revision to leave `seen`, until the deadline at most. */
  async changed(seen: number | undefined, deadline: number, signal: AbortSignal): Promise<void> {
    if (this.revision === seen) await nextChange(this.#phone, deadline - performance.now(), signal);
  }

  close(): void {
    this.#unsubscribe?.();
  }

  async #tree(signal: AbortSignal): Promise<Tree> {
    const { revision } = this;
    const held = this.#held;
    if (held && revision !== undefined && held.revision === revision && performance.now() < held.until)
      return held.tree;
    const touchedAt = this.#touchedAt;
    const tree = await treeOf(this.#phone, signal);
    if (touchedAt === this.#touchedAt) this.#held = { tree, revision, until: performance.now() + HOLD_MS };
    return tree;
  }
}
