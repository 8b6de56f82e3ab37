import { isError } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { abortable, sleep } from '../common/time.ts';
import { createTurns } from '../common/turns.ts';
import type { ActionType } from '../phones/actions.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import { blankRegions, fills } from './blank-regions.ts';
import { FRAME_QUIET_MS, FrameWatch, type Sample } from './frame-watch.ts';
import { maskReading } from './masking.ts';
import { contains, type Element, type Frame, type Point, type Reading, type Tree } from './model.ts';
import { ocr } from './ocr/ocr.ts';
import { PicturedTree, unlessForbidden } from './pictured-tree.ts';
import type { ReadOptions, Screen, WaitOptions } from './screen.ts';
import { TreeWatch } from './tree-watch.ts';

/** How long a phone may take to show that an action had an effect. The wait ends as soon as it does. */
const REACTION_MS = 500;
const REACTION_MS_BY_ACTION: Partial<Record<ActionType, number>> = {
  scroll: 150,
  text: 200,
  clear: 200,
  shell: 200,
  getClipboard: 0,
  setClipboard: 0,
  pushFile: 0,
};
const REST_MS = 2500;
const FRAME_POLL_MS = 40;
/** Events say nothing of what a canvas draws, and a phone can drop one. */
const EVENT_POLL_MS = 250;
/** A dump that fails this slowly has waited for a screen that never idles, and the next one would too. */
const SLOW_FAILURE_MS = 3000;
const SKIP_TREE_MS = 20_000;

interface Wait {
  deadline: number;
  signal: AbortSignal;
  glance?: boolean;
  /** Rest asked for on top of the usual. */
  quietMs?: number;
}

class PhoneScreen implements Screen {
  last: Reading | undefined;
  readonly #phone: PhoneEyes;
  readonly #services: Services;
  readonly #frames: FrameWatch;
  readonly #events: TreeWatch;
  /** `app` is one that was launched: once it is in front, the launch has had all the effect that it will. */
  #touch: { at: number; reactBy: number; app?: string } = { at: Number.NEGATIVE_INFINITY, reactBy: 0 };
  readonly #pictured: PicturedTree;
  #treeFailure: { error: Error; until: number } | undefined;
  #lastMasked: { tree: Tree; reading: Omit<Reading, 'at'> } | undefined;
  readonly #inTurn = createTurns();

  constructor(phone: PhoneEyes, services: Services) {
    this.#phone = phone;
    this.#services = services;
    this.#frames = new FrameWatch(phone);
    this.#events = new TreeWatch(phone);
    this.#pictured = new PicturedTree(phone);
  }

  get sinceTouchMs(): number {
    return performance.now() - this.#touch.at;
  }

  touched(action?: ActionType, { point, app }: { point?: Point; app?: string } = {}): void {
    const at = performance.now();
    const isOpenField = ({ editable, focused, rect }: Element) => editable && focused && point && contains(rect, point);
    // A tap on the field that is being typed in only moves the caret.
    const inert =
      action === 'tap' && this.last?.keyboard && this.last.at > this.#touch.at && this.last.elements.some(isOpenField);
    this.#touch = { at, app, reactBy: at + (inert ? 0 : ((action && REACTION_MS_BY_ACTION[action]) ?? REACTION_MS)) };
    this.#frames.touched();
    this.#events.touched(action === 'scroll');
    this.#pictured.touched();
  }

  async capture(signal: AbortSignal): Promise<Frame> {
    if (this.sinceTouchMs > REST_MS) return this.#phone.capture(signal);
    const deadline = this.#touch.at + REST_MS;
    return (await this.#resting({ deadline, signal })).frame;
  }

  read({ signal, pixels = 'fill', restMs = REST_MS, glance }: ReadOptions): Promise<Reading> {
    // One at a time: a phone runs one dump at once, and the second reader can usually have the first one's result.
    const turn = this.#inTurn(async () => {
      signal.throwIfAborted();
      const at = performance.now();
      const reading = { ...(await this.#read(pixels, { deadline: at + restMs, signal, glance })), at };
      if (pixels === 'fill' || !this.last) this.last = reading;
      return reading;
    });
    return abortable(turn, signal);
  }

  until<T>(test: (reading: Reading) => T | undefined | null | false, options: WaitOptions) {
    const deadline = performance.now() + options.timeoutMs;
    return this.poll(async () => {
      const restMs = Math.min(REST_MS, Math.max(deadline, this.#touch.reactBy) - performance.now());
      return test(await this.read({ signal: options.signal, restMs }));
    }, options);
  }

  async poll<T>(ask: () => Promise<T | undefined | null | false>, { signal, timeoutMs }: WaitOptions) {
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      const { revision } = this.#events;
      const found = await ask();
      if (found || performance.now() >= deadline) return found || undefined;
      const eventless = revision === undefined || this.last?.elements.at(-1)?.source === 'pixels';
      const pollAt = performance.now() + (eventless ? FRAME_POLL_MS : EVENT_POLL_MS);
      await this.#events.changed(revision, Math.min(deadline, pollAt), signal);
    }
  }

  async settle({ signal, timeoutMs, quietMs }: WaitOptions & { quietMs?: number }): Promise<boolean> {
    return (await this.#resting({ deadline: performance.now() + timeoutMs, signal, quietMs })).still;
  }

  close(): void {
    this.#events.close();
  }

  async #read(pixels: ReadOptions['pixels'], wait: Wait): Promise<Omit<Reading, 'at'>> {
    const { signal } = wait;
    let resting: Promise<Sample> | undefined;
    const sample = () => {
      resting ??= this.#restingFrame(wait);
      return resting;
    };
    if (pixels === 'never') return this.#masked(await this.#tree(sample, wait));
    if (pixels === 'only' || !this.#phone.tree) return this.#fromPixels((await sample()).frame, signal);
    const began = performance.now();
    try {
      if (this.#treeFailure && began < this.#treeFailure.until) throw this.#treeFailure.error;
      const tree = await this.#tree(sample, wait);
      const masked = this.#masked(tree);
      const found = await this.#fill(masked, sample, signal);
      if (found.length === 0) return masked;
      return pictured(
        maskReading({ ...tree, elements: [...tree.elements, ...found], hasTree: true }),
        (await sample()).frame,
      );
    } catch (error) {
      if (!isError(error, 'TreeUnavailable')) throw error;
      const now = performance.now();
      if (now - began > SLOW_FAILURE_MS) this.#treeFailure = { error, until: now + SKIP_TREE_MS };
      const reading = await this.#fromPixels((await this.#restingFrame(wait)).frame, signal);
      if (reading.elements.length === 0) throw error;
      return reading;
    }
  }

  async #tree(sample: () => Promise<Sample>, wait: Wait): Promise<Tree> {
    if (this.#events.revision !== undefined) return this.#restingTree(wait);
    const resting = async () => (await sample()).frame;
    return this.#pictured.read(resting, this.#touch.reactBy - performance.now(), wait.signal);
  }

  /** The same elements for the same tree, so that whatever is worked out from them is worked out once. */
  #masked(tree: Tree): Omit<Reading, 'at'> {
    if (this.#lastMasked?.tree !== tree) this.#lastMasked = { tree, reading: maskReading({ ...tree, hasTree: true }) };
    return this.#lastMasked.reading;
  }

  async #fromPixels(frame: Frame, signal: AbortSignal): Promise<Omit<Reading, 'at'>> {
    const theirs = await this.#phone.recognise?.(signal);
    if (theirs) return pictured(maskReading({ ...theirs, hasTree: false }), frame);
    const elements = await this.#services.use(ocr).recognise(frame, signal);
    const app = (await this.#phone.currentApp?.(signal)) ?? null;
    return pictured(maskReading({ elements, bounds: frame.bounds, app, keyboard: null, hasTree: false }), frame);
  }

  /** The text in the parts of the screen that the tree leaves blank. */
  async #fill(tree: Tree, sample: () => Promise<Sample>, signal: AbortSignal): Promise<Element[]> {
    const regions = blankRegions(tree);
    const seen = regions.length ? await sample().catch(unlessForbidden) : undefined;
    if (!seen) return [];
    const found =
      (await this.#phone.recognise?.(signal))?.elements ??
      (await this.#services.use(ocr).recognise(seen.frame, signal, regions));
    return found.filter((box) => fills(box, regions, tree));
  }

  /** Events tell soonest whether an action has had its effect, and pictures catch the animations that send none. */
  async #resting(wait: Wait): Promise<Sample & { still: boolean }> {
    if (this.#events.revision === undefined) return this.#restingFrame(wait);
    const tree = this.#restingTree({ ...wait, deadline: Math.min(wait.deadline, performance.now() + REST_MS) }).then(
      () => this.#events.revision,
      () => undefined,
    );
    const frame = this.#restingFrame(wait).then((sample) => ({
      sample,
      seen: this.#events.revision,
    }));
    const [revision, { sample, seen }] = await Promise.all([tree, frame]);
    return revision === seen ? sample : this.#restingFrame(wait);
  }

  async #restingTree({ deadline, signal, glance }: Wait): Promise<Tree> {
    for (const touch = this.#touch; ; ) {
      const { tree, still } = await this.#events.still(deadline, signal, glance);
      if (still && (tree.app === touch.app || this.#events.reacted(tree))) touch.reactBy = 0;
      const waitUntil = Math.min(deadline, touch.reactBy);
      if (performance.now() >= waitUntil) return tree;
      await this.#events.changed(this.#events.revision, waitUntil, signal);
    }
  }

  async #restingFrame({ deadline, signal, quietMs = 0 }: Wait): Promise<Sample & { still: boolean }> {
    for (const touch = this.#touch; ; ) {
      const sample = await this.#frames.still(FRAME_QUIET_MS + quietMs, deadline, signal);
      if (sample.still && this.#frames.reacted()) touch.reactBy = 0;
      if (sample.at >= touch.reactBy || performance.now() >= deadline) return sample;
      await sleep(sample.at + FRAME_POLL_MS - performance.now(), signal);
    }
  }
}

const sources = new WeakMap<Element[], Frame>();

function pictured<T extends Tree>(reading: T, frame: Frame): T {
  sources.set(reading.elements, frame);
  return reading;
}

/** The picture that a reading's text was recognised in, if any was. Nothing in it is masked. */
export function frameOf(reading: Reading): Frame | undefined {
  return sources.get(reading.elements);
}

export function createScreen(phone: PhoneEyes, services: Services): Screen {
  return new PhoneScreen(phone, services);
}
