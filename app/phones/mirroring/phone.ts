import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { sameRect } from '../../screen/geometry.ts';
import { type Bounds, centreOf, contains, type Point, rectOf, type Tree } from '../../screen/model.ts';
import { ICON_ABOVE_LABEL } from '../../screen/targets.ts';
import { settings } from '../../store/settings.ts';
import type { Action, Hands } from '../actions.ts';
import type { Phone, PhoneInfo } from '../phone.ts';
import { phones } from '../phones.ts';
import { connect } from './connect.ts';
import { dragSteps, pressSteps, type Scroll, TAP_MS } from './gestures.ts';
import { parseCombo } from './keys.ts';
import { boundsOf, mirror } from './mirror.ts';
import { scroller } from './scrolling.ts';
import { iosSettings } from './settings.ts';
import { notReady, wordsOf } from './sight.ts';
import { launchBySpotlight } from './spotlight.ts';
import { keyboard, restoreDelayMs } from './typing.ts';
import { video } from './video.ts';
import { vision } from './vision.ts';

export const MIRRORED: PhoneInfo = { id: 'ios', backend: 'iphone-mirroring', os: 'ios', label: 'iPhone' };

const HOME_SCREEN = 'com.apple.springboard';
const APP_AFTER_SHORTCUT = new Map([
  ['cmd+1', HOME_SCREEN],
  ['cmd+2', null],
  ['cmd+3', null],
]);
/** From this macOS on, a vertical drag loses its motion and lands as a tap. */
const DROPS_VERTICAL_DRAGS = 26;
const FLICK_MS = 300;

/** The name under the Home Screen icon at the point. */
function iconAt(reading: Tree | undefined, { x, y }: Point): string | null {
  const label = reading?.elements.find(({ rect }) => {
    const centre = centreOf(rect);
    return (
      Math.abs(centre.x - x) < ICON_ABOVE_LABEL && Math.abs(centre.y - ICON_ABOVE_LABEL - y) <= ICON_ABOVE_LABEL + 5
    );
  });
  return label?.text ?? null;
}

function refuseImpossible(action: Action): void {
  if (action.type === 'key') parseCombo(action.combo);
  if (action.type !== 'launch') return;
  if (action.fresh) throw new HarnessError('Unsupported', 'iphone-mirroring cannot restart an app. Leave out `fresh`.');
  // The name is typed, and a newline in it would be Return.
  if (/\p{Cc}/u.test(action.app)) throw new HarnessError('BadArgument', "An app's name is one line of text.");
}

export function mirroredPhone(services: Services): Phone {
  const window = services.use(mirror);
  const scrolling = services.use(scroller);
  const preferences = services.use(settings);
  const screen = () => services.use(phones).screenOf(phone);
  const keys = keyboard(services, screen);
  let agentAtWork = false;
  let lastEnsured: Bounds | undefined;

  /** An agent's points were chosen, and judged by the gate, with the window where it was last said to be. */
  async function aim(...points: Point[]) {
    const target = await window.live();
    const places = [lastEnsured, screen().last?.bounds].filter((place) => place !== undefined);
    const moved = places.length > 0 && !places.some((place) => sameRect(rectOf(place), rectOf(target)));
    lastEnsured = undefined;
    if ((agentAtWork && moved) || !points.every((point) => contains(rectOf(target), point))) {
      throw new HarnessError(
        'StaleObservationError',
        'The iPhone Mirroring window has moved, so nothing was sent. Read the screen again.',
      );
    }
    return { target, delivery: await window.delivery() };
  }

  async function touch(at: Point, holdMs: number, times: number, signal: AbortSignal): Promise<void> {
    const { target, delivery } = await aim(at);
    await window.play(target, delivery, pressSteps(target, delivery, { x: at.x, y: at.y }, holdMs, times), signal);
    scrolling.screenChanged();
    if (window.likelyApp === HOME_SCREEN && holdMs === TAP_MS) window.likelyApp = iconAt(screen().last, at);
  }

  async function scroll(at: Point, how: Scroll, signal: AbortSignal) {
    const { target } = await aim(at);
    return scrolling.scroll(
      target,
      { x: at.x, y: at.y },
      { ...how, dx: Math.round(how.dx), dy: Math.round(how.dy) },
      signal,
    );
  }

  async function press(combo: string, signal: AbortSignal): Promise<void> {
    await keys.press([combo], signal);
    scrolling.screenChanged();
    const app = APP_AFTER_SHORTCUT.get(combo);
    if (app !== undefined) window.likelyApp = app;
  }

  const hands: Hands = {
    tap: (at, signal) => touch(at, TAP_MS, 1, signal),
    doubleTap: (at, signal) => touch(at, TAP_MS, 2, signal),
    longPress: (action, signal) => touch(action, action.durationMs, 1, signal),
    scroll: (action, signal) => scroll(action, { ...action, flick: false }, signal),
    async drag({ from, to, durationMs, steps }, signal) {
      const [dx, dy, flick] = [to.x - from.x, to.y - from.y, durationMs < FLICK_MS];
      const dropped = Number.parseInt((await window.system()).macOS ?? '', 10) >= DROPS_VERTICAL_DRAGS;
      if (Math.abs(dy) > 2 * Math.abs(dx) && (flick || dropped)) {
        return scroll({ x: from.x + dx / 2, y: from.y + dy / 2 }, { dx: 0, dy, steps, flick }, signal);
      }
      const { target, delivery } = await aim(from, to);
      await window.play(target, delivery, dragSteps(target, delivery, [from, to], durationMs, steps), signal);
      scrolling.screenChanged();
      return undefined;
    },
    key: ({ combo }, signal) => press(combo, signal),
    text: (action, signal) => keys.type(action, signal),
    clear: (_, signal) => keys.press(['cmd+a', 'backspace'], signal),
    home: (_, signal) => press('cmd+1', signal),
    recents: (_, signal) => press('cmd+2', signal),
    async launch({ app }, signal) {
      await window.live();
      window.likelyApp = null;
      scrolling.screenChanged();
      const tap = (at: Point) => touch(at, TAP_MS, 1, signal);
      await launchBySpotlight(services, { screen: screen(), keys, tap }, app, signal);
      window.likelyApp = app;
      return app;
    },
  };

  const phone: Phone = {
    info: MIRRORED,
    hands,
    async vet(action, signal) {
      refuseImpossible(action);
      // Any question about the settings comes before the gate reads the screen, not between its verdict and the keys.
      if (action.type === 'text' || action.type === 'launch') await restoreDelayMs(services, signal);
    },
    state: async () => (await window.look()).state,
    detail: async () => wordsOf(await window.look()),
    async bounds() {
      const found = await window.window();
      return found ? boundsOf(found) : null;
    },
    async connect(signal) {
      const sight = await connect(window, preferences.get(iosSettings.showWindow), signal);
      if (sight.state !== 'ready') throw notReady(sight, await window.system());
    },
    async ensure() {
      lastEnsured = boundsOf(await window.live());
      return lastEnsured;
    },
    // Mirroring works only while the iPhone is locked, and never shows its lock screen.
    locked: async () => false,
    capture: () => window.capture(),
    recognise: async () => services.use(vision).read(await window.live()),
    likelyApp: () => window.likelyApp,
    video: (signal) => video(window, signal),
    inUse(active) {
      agentAtWork = active;
    },
    focus: {
      async probe() {
        const found = await window.window();
        if (!found) return { hasFocus: false, depth: null };
        const stack = (await window.desktop.windows(false)).filter(({ layer }) => layer === 0);
        const depth = stack.findIndex(({ id }) => id === found.id);
        // After background keys the app thinks that it is active, so the system's word comes first.
        const owner = await window.desktop.inputOwner(null);
        const hasFocus = owner === null ? depth === 0 && (await window.desktop.isActive(found)) : owner === found.pid;
        return { hasFocus, depth: depth < 0 ? null : depth };
      },
      async activate(signal) {
        const found = await window.window();
        if (found && (await window.delivery()) === 'foreground') await window.bringForward(found, null, signal);
      },
    },
  };
  return phone;
}
