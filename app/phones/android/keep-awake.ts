import type { Services } from '../../common/services.ts';
import { type ChildController, childOf, sleep } from '../../common/time.ts';
import { settings } from '../../store/settings.ts';
import type { StockEyes } from './eyes.ts';
import type { AdbLink } from './link.ts';
import { pokeSetting } from './settings.ts';

const MIN_INTERVAL_S = 5;
// A command that is over sooner than this needs no poke.
const FIRST_POKE_MS = 1000;

/** Keeps a lit, unlocked phone from timing out, with a key that counts as use and that no app acts on. */
export class KeepAwake {
  readonly #link: AdbLink;
  readonly #eyes: StockEyes;
  readonly #services: Services;
  readonly #holders = new Set<string>();
  #loop: ChildController | undefined;
  #lastPokeAt = Number.NEGATIVE_INFINITY;

  constructor(link: AdbLink, eyes: StockEyes, services: Services) {
    this.#link = link;
    this.#eyes = eyes;
    this.#services = services;
  }

  get held(): boolean {
    return this.#holders.size > 0;
  }

  /** The phone stays awake while any holder wants it to. */
  hold(holder: string, active: boolean): void {
    this.#holders[active ? 'add' : 'delete'](holder);
    if (this.held === (this.#loop !== undefined)) return;
    this.#loop?.abort();
    this.#loop?.detach();
    this.#loop = this.held ? childOf(this.#services.closing) : undefined;
    if (this.#loop) this.#run(this.#loop.signal).catch(() => {});
  }

  async putToSleep(signal: AbortSignal): Promise<void> {
    await this.#link.run('input keyevent KEYCODE_SLEEP', signal).finally(() => this.#eyes.doubtLock());
  }

  async #run(signal: AbortSignal): Promise<void> {
    for (;;) {
      const intervalMs = 1000 * Math.max(MIN_INTERVAL_S, this.#services.use(settings).get(pokeSetting));
      await sleep(Math.max(FIRST_POKE_MS, this.#lastPokeAt + intervalMs - performance.now()), signal);
      this.#lastPokeAt = performance.now();
      // A phone that has gone away is reported to whoever next uses it, and poked again once it is back.
      await this.#poke(signal).catch(() => {});
    }
  }

  async #poke(signal: AbortSignal): Promise<void> {
    const { awake, locked } = await this.#eyes.statusForUse(false, signal);
    if (awake && !locked) await this.#link.shell('input keyevent KEYCODE_UNKNOWN', signal);
  }
}
