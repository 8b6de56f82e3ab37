import type { PhoneHandle } from '../calls/call.ts';
import { HarnessError } from '../common/errors.ts';
import { layoutOf } from '../screen/layout.ts';
import { fold, quoted } from '../screen/match.ts';
import type { Point, Reading } from '../screen/model.ts';
import { type Control, controlAt, controlsOf, headingsOf, pointAt, showsDialog } from './controls.ts';
import { glyphAt, sameGlyph } from './glyph.ts';
import { anchored, builtLike, inApp, isBareSpot, locate, locateReworded, onPage } from './locate.ts';
import { sweep } from './sweep.ts';
import { nameOf, type Page, type Step, type Target } from './trace.ts';
import { dismisses, sameMeaning } from './wording.ts';

const MAX_DISMISSALS = 3;
const MAX_PAGES = 80;
/** How long an app that has just opened may show another page before it is taken to have been left there. */
const OPENING_MS = 1500;
export const LAUNCHER = /launcher|springboard|\.home$/;

export interface Found {
  reading: Reading;
  point: Point;
  /** Undefined for a bare spot. */
  control: Control | undefined;
}

export interface SeekOptions {
  heal: boolean;
  timeoutMs: number;
  signal: AbortSignal;
  /** Hears of each thing that was put right. */
  healed(line: string): void;
}

const targetOf = (step: Step | undefined): Target | undefined => (step && 'target' in step ? step.target : undefined);

export function unsure(problem: string, reading: Reading): HarnessError {
  const saw = [...new Set(controlsOf(reading).map(({ label }) => label))].filter(Boolean).slice(0, 20);
  return new HarnessError('ReplayError', `${problem}. The screen shows ${saw.map(quoted).join(', ') || 'no text'}.`, {
    saw,
  });
}

/** Brings a replay to each step's page and target. When it heals, it also gets round what has changed. */
export class Seeker {
  readonly #phone: PhoneHandle;
  readonly #options: SeekOptions;
  /** What pages are called now, by what they were called. */
  readonly #titles = new Map<string | undefined, string | undefined>();

  constructor(phone: PhoneHandle, options: SeekOptions) {
    this.#phone = phone;
    this.#options = options;
  }

  /** A flow that was recorded from the middle of an app begins by going there. */
  async begin({ page }: Step): Promise<void> {
    if (page && !inApp(page, await this.#read())) await this.#open(page.app, false);
  }

  /** The screen once it shows the step's page; undefined when the flow has got past the step without it. */
  async reach(step: Step, previous: Step | undefined, next: Step | undefined): Promise<Reading | undefined> {
    const { heal, timeoutMs, signal, healed } = this.#options;
    const page = step.page ?? {};
    const justOpened = !previous || previous.do === 'open_app' || LAUNCHER.test(previous.page?.app ?? '');
    const dismissal = heal && dismisses(targetOf(step)?.label ?? '', true);
    let mayRestart = heal && justOpened && !dismissal;
    let isFrontPage = false;
    let dismissed = 0;
    const isHere = (now: Reading) =>
      this.#shows(page, now) ||
      ((isFrontPage || !justOpened) && this.#retitled(page, isFrontPage ? undefined : previous, now));
    const nextShows = (now: Reading) => next?.page !== undefined && this.#shows(next.page, now);
    const isPast = (now: Reading) => (dismissal || previous?.do === 'ask_human') && nextShows(now);
    const obstacleIn = (now: Reading) =>
      heal && !dismissal && dismissed < MAX_DISMISSALS
        ? this.#obstacle(now, step.page ? isHere(now) : !showsDialog(now), previous)
        : undefined;

    for (;;) {
      const wait = { signal, timeoutMs: mayRestart ? Math.min(OPENING_MS, timeoutMs) : timeoutMs };
      const reading = await this.#phone.screen.until(
        (now) => (obstacleIn(now) || isHere(now) || isPast(now)) && now,
        wait,
      );
      const obstacle = reading && obstacleIn(reading);
      if (obstacle) {
        dismissed++;
        await this.#phone.act({ type: 'tap', ...obstacle.point }, { reading, neverAsk: true });
        healed(`put away an interruption with ${quoted(obstacle.label)}`);
      } else if (reading) {
        // The recorded Back may have been for that very interruption.
        if (!isHere(reading) || (step.do === 'back' && dismissed > 0 && nextShows(reading))) return undefined;
        if (!this.#shows(page, reading)) this.#titles.set(page.title, headingsOf(reading)[0]);
        return reading;
      } else if (mayRestart) {
        mayRestart = false;
        const app = previous?.do === 'open_app' ? previous.app : page.app;
        await this.#open(app, true);
        isFrontPage = !!app && sameMeaning(page.title ?? '', (await this.#phone.eyes.appLabel?.(app, signal)) ?? '');
        healed('started the app afresh, since it was on another page');
      } else if (dismissal) return undefined;
      else {
        const expected = page.title ? `the page ${quoted(page.title)}` : 'the recorded page';
        throw unsure(`${expected}${page.app ? ` of ${page.app}` : ''} did not appear`, await this.#read());
      }
    }
  }

  async find(target: Target, page: Page = {}): Promise<Found> {
    const { heal, timeoutMs, signal, healed } = this.#options;
    const among = (controls: (now: Reading) => Control[]) => (now: Reading) =>
      this.#shows(page, now) ? this.#aim(target, controls(now), now) : undefined;
    const exact = among((now) => locate(target, now));
    // A list may hold the very label further on, so a row that only means the same has to wait for the second sweep.
    const certain = among((now) =>
      locateReworded(target, now).filter(({ listed, id }) => !listed || (id && id === target.id)),
    );
    const reworded = among((now) => locateReworded(target, now));

    let found = exact(await this.#read());
    if (!found && heal && !isBareSpot(target)) {
      found =
        (await sweep(this.#phone, signal, MAX_PAGES, (now) => exact(now) ?? certain(now))) ??
        (await sweep(this.#phone, signal, MAX_PAGES, reworded));
      const label = found?.control?.label ?? '';
      if (found)
        healed(
          fold(label) === fold(target.label)
            ? `scrolled to ${nameOf(target)}`
            : `took ${quoted(label)} for ${nameOf(target)}`,
        );
    }
    found ??= await this.#phone.screen.until((now) => exact(now) ?? (heal && certain(now)), { signal, timeoutMs });
    if (found && (await this.#looksAsRecorded(target))) return found;
    const problem = isBareSpot(target)
      ? 'the screen has changed at or around a spot that has no label'
      : `${nameOf(target)} is not there`;
    throw unsure(problem, await this.#read());
  }

  #aim(target: Target, controls: Control[], reading: Reading): Found | undefined {
    const [control] = controls;
    if (controls.length > 1) throw unsure(`${controls.length} controls fit ${nameOf(target)} equally well`, reading);
    if (control) {
      const point = layoutOf(reading).aim(control.placed);
      return point && { reading, point, control };
    }
    if (!isBareSpot(target) || target.kind !== 'text' || !target.at) return undefined;
    const point = pointAt(reading.bounds, target.at);
    return anchored(target, reading) && !controlAt(reading, point) ? { reading, point, control } : undefined;
  }

  async #looksAsRecorded({ glyph, at }: Target): Promise<boolean> {
    return !glyph || !at || sameGlyph(glyph, await glyphAt(await this.#phone.screen.capture(this.#options.signal), at));
  }

  #shows(page: Page, reading: Reading): boolean {
    const title = this.#titles.has(page.title) ? this.#titles.get(page.title) : page.title;
    return onPage(page, reading, { reworded: this.#options.heal }) || onPage({ ...page, title }, reading);
  }

  /**
   * The flow has come to a page that is built like this one but called something else. That will not do for a dialog,
   * whose title is its question, or for a page that is named after what was tapped.
   */
  #retitled(page: Page, ledBy: Step | undefined, reading: Reading): boolean {
    if (!this.#options.heal || !page.title || showsDialog(reading)) return false;
    if (ledBy) {
      const from = ledBy.page;
      const moved = from && from.title !== page.title && !this.#shows(from, reading);
      if (!moved || fold(targetOf(ledBy)?.label ?? '') === fold(page.title)) return false;
    }
    return inApp(page, reading) && builtLike(page, reading);
  }

  /** The button that puts away something that the recording did not meet. */
  #obstacle(reading: Reading, onItsPage: boolean, previous: Step | undefined) {
    const button = controlsOf(reading).findLast(({ label }) => dismisses(label, showsDialog(reading)));
    if (!button) return undefined;
    const lingering = !onItsPage && previous?.page?.title && this.#shows(previous.page, reading);
    const inFront = !reading.hasTree || button.placed.root > 0 || (!onItsPage && !lingering);
    const point = inFront && layoutOf(reading).aim(button.placed);
    return point ? { label: button.label, point } : undefined;
  }

  async #open(app: string | undefined, fresh: boolean): Promise<void> {
    if (app && !LAUNCHER.test(app)) await this.#phone.act({ type: 'launch', app, fresh });
    else await this.#phone.act({ type: 'home' });
  }

  #read(): Promise<Reading> {
    return this.#phone.screen.read({ signal: this.#options.signal });
  }
}
