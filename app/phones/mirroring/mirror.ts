import type { Delivery, DesktopWindow, Picture, Step, System } from '../../../native/desktop/desktop.ts';
import { obstacle } from '../../../native/desktop/obstacles.ts';
import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { sleep } from '../../common/time.ts';
import { frameFromRgba } from '../../screen/frame.ts';
import { type Change, changeBetween, type Look, lookOf } from '../../screen/look.ts';
import type { Bounds, Frame, Point } from '../../screen/model.ts';
import { settings } from '../../store/settings.ts';
import { desktop } from './desktop-link.ts';
import { iosSettings, mirroringMemory } from './settings.ts';
import { findWindow, look, missingPermission, notReady, type Sight } from './sight.ts';
import { syntheticInput } from './synthetic-input.ts';

const RAISE_TRIES = 40;
/** After this many tries the window is taken to be on another Space. */
const SWITCH_SPACE_AT = 20;
const RAISE_POLL_MS = 80;
/** The app discards input for this long after it comes out of hiding. */
const UNHIDE_MS = 1500;
const CHANGE_POLL_MS = 50;

type Seen = Picture & { stamp: string; rgba: Buffer };

const asBuffer = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);

export const boundsOf = ({ x, y, w, h, id }: Bounds): Bounds => ({ x, y, w, h, id });

/** The iPhone Mirroring window. Where it is, and what it shows, are read afresh for everything. */
export class Mirror {
  readonly desktop;
  /** The app in front, going by what was launched. Forgotten whenever the person may have used the phone. */
  likelyApp: string | null = null;
  readonly #services: Services;
  #system: System | undefined;
  #seen: Seen | undefined;

  constructor(services: Services) {
    this.#services = services;
    this.desktop = services.use(desktop);
  }

  /** Asked again for as long as a permission is missing. */
  async system({ fresh = false } = {}): Promise<System> {
    if (this.#system && !fresh && !missingPermission(this.#system)) return this.#system;
    let system = await this.desktop.system();
    if (system.installed && !system.granted.screen && (fresh || system.granted.accessibility)) {
      this.desktop.renew();
      system = await this.desktop.system();
    }
    this.#system = system;
    return system;
  }

  async look(): Promise<Sight> {
    let sight = await look(this.desktop, await this.system());
    // This is also how a withdrawn Accessibility permission shows itself.
    if (sight.state === 'blocked' && sight.block === 'unreadable') {
      sight = await look(this.desktop, await this.system({ fresh: true }));
    }
    if (sight.state !== 'ready') this.likelyApp = null;
    const memory = this.#services.use(mirroringMemory);
    if (sight.state === 'ready' && !memory.read().paired)
      memory.update((draft) => Object.assign(draft, { paired: true }));
    return sight;
  }

  /** The window, if it shows the phone. It presses nothing. */
  async live(): Promise<DesktopWindow> {
    const sight = await this.look();
    if (sight.state !== 'ready') throw notReady(sight, await this.system());
    return sight.window;
  }

  /** The window, whatever it shows. */
  async window(): Promise<DesktopWindow | undefined> {
    const pid = await this.desktop.mirroringPid();
    return pid === null ? undefined : findWindow(this.desktop, pid);
  }

  /** The window, if a picture of it can be taken. Without the permission macOS hands out the wallpaper. */
  async visible(): Promise<DesktopWindow> {
    const [system, window] = [await this.system(), await this.window()];
    if (!window || !system.granted.screen) throw notReady(await this.look(), system);
    return window;
  }

  /** A picture that has not changed has the same pixel buffer as before. */
  async capture(known?: DesktopWindow): Promise<Frame> {
    const window = known ?? (await this.visible());
    const before = this.#seen;
    const { stamp, picture } = await this.desktop.capture(window, before?.stamp);
    const seen = picture ? { stamp, ...picture, rgba: asBuffer(picture.rgba) } : (before as Seen);
    this.#seen = seen;
    return frameFromRgba(seen.rgba, seen.width, seen.height, boundsOf(window));
  }

  async glance(): Promise<Look> {
    return lookOf(await this.capture());
  }

  /** How the picture comes to differ from `before`. A post that succeeds says nothing of whether the phone reacted. */
  async changeFrom(before: Look, patienceMs: number, signal: AbortSignal): Promise<Change | undefined> {
    for (let waitedMs = 0; ; waitedMs += CHANGE_POLL_MS) {
      const change = changeBetween(before, await this.glance());
      if (change || waitedMs >= patienceMs) return change;
      await sleep(CHANGE_POLL_MS, signal);
    }
  }

  async delivery(): Promise<Delivery> {
    const wanted = this.#services.use(settings).get(iosSettings.background);
    return wanted && (await this.system()).backgroundProblem === null ? 'background' : 'foreground';
  }

  /** Raises the window until it would get a click at the point, or with no point a key. */
  async bringForward(window: DesktopWindow, at: Point | null, signal: AbortSignal): Promise<void> {
    for (let tries = 0; ; tries++) {
      const why = await obstacle(this.desktop, window, at, process.pid);
      if (!why) return window.onScreen ? undefined : sleep(UNHIDE_MS, signal);
      if (tries === RAISE_TRIES) {
        throw new HarnessError(
          'PhoneNotReady',
          `Nothing was sent, because iPhone Mirroring could not be brought to the front: ${why}. Ask the owner to uncover its window.`,
        );
      }
      await (tries === SWITCH_SPACE_AT ? this.desktop.launch(true) : this.desktop.raise(window));
      await sleep(RAISE_POLL_MS, signal);
    }
  }

  async play(window: DesktopWindow, delivery: Delivery, steps: Step[], signal: AbortSignal): Promise<void> {
    const play = () => this.desktop.play({ window, delivery, steps }, signal);
    if (delivery === 'background') return play();
    const aimed = steps.find((step) => step.type !== 'move' && 'x' in step);
    // Where input otherwise leaves the person's app in front, a gesture that needs the front only borrows it.
    const lender =
      (await this.delivery()) === 'background'
        ? (await this.desktop.windows(false)).find(({ layer }) => layer === 0)
        : undefined;
    try {
      await this.bringForward(window, aimed && 'x' in aimed ? aimed : null, signal);
      await this.#services.use(syntheticInput).during(play);
    } finally {
      if (lender && lender.pid !== window.pid) await this.desktop.raise(lender).catch(console.error);
    }
  }
}

export const mirror = (services: Services) => new Mirror(services);
