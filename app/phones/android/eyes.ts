import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import { sleep } from '../../common/time.ts';
import { createTurns } from '../../common/turns.ts';
import { frameFromEncoded } from '../../screen/frame.ts';
import type { Bounds, Frame, Tree } from '../../screen/model.ts';
import type { PhoneHealth } from '../phone.ts';
import type { Identity } from './identity.ts';
import type { AdbLink } from './link.ts';
import { parseSize, parseStatus, SIZE_COMMAND, STATUS_COMMAND, type Status } from './status.ts';
import { parseTree } from './tree.ts';

const FRESH_MS = 2000;
const WAKE_MS = 500;
const TREE_ATTEMPTS = 3;
const RETRY_PAUSE_MS = 300;
// uiautomator waits ten seconds for a still screen before it refuses, and a video would make it do so again.
const RESTLESS_MS = 20_000;

const DIVIDER = '--phone-harness--';
// `exec:` gives the command a terminal, which shell v2 does not.
const TREE_COMMAND = `uiautomator dump /dev/tty; echo; echo ${DIVIDER}; ${STATUS_COMMAND}; echo ${DIVIDER}`;

const PNG_START = Buffer.from('89504e470d0a1a0a', 'hex');
const PNG_END = Buffer.from('49454e44ae426082', 'hex');

/** Reads a phone with its stock commands, one round trip for each answer. */
export class StockEyes {
  readonly #link: AdbLink;
  readonly #identity: Identity;
  // A phone runs one uiautomator at a time.
  readonly #oneDump = createTurns();
  #status: { value: Status; at: number } | undefined;
  #tree: { value: Tree; at: number } | undefined;
  #restless: { error: HarnessError; at: number } | undefined;

  constructor(link: AdbLink, identity: Identity) {
    this.#link = link;
    this.#identity = identity;
  }

  boundsOf(size: Status['size']): Bounds {
    return { x: 0, y: 0, ...size, id: this.#link.serial };
  }

  async status(signal: AbortSignal): Promise<Status> {
    return this.#noteStatus(String((await this.#link.shell(STATUS_COMMAND, signal)).stdout));
  }

  /** The status of a phone that is about to be used. Only a lit, unlocked screen is taken on trust, and not for long. */
  async statusForUse(wake: boolean, signal: AbortSignal): Promise<Status> {
    const known = this.#status;
    if (known?.value.awake && !known.value.locked && performance.now() - known.at < FRESH_MS) return known.value;
    const status = await this.status(signal);
    if (status.awake || !wake) return status;
    await this.#link.shell('input keyevent KEYCODE_WAKEUP', signal);
    await sleep(WAKE_MS, signal);
    return this.status(signal);
  }

  /** Call it after any input: what was read before no longer describes the screen. */
  touched(): void {
    this.#tree = undefined;
    this.#restless = undefined;
  }

  /** Call it after anything that can lock the phone. */
  doubtLock(): void {
    this.#status = undefined;
  }

  /** The tree that the gate has just judged an action on, or else a new one. */
  async recentTree(signal: AbortSignal): Promise<Tree> {
    return this.#tree && performance.now() - this.#tree.at < FRESH_MS ? this.#tree.value : this.tree(signal);
  }

  tree(signal: AbortSignal): Promise<Tree> {
    return this.#oneDump(async () => {
      if (this.#restless && performance.now() - this.#restless.at < RESTLESS_MS) throw this.#restless.error;
      for (let attempt = 1; ; attempt++) {
        try {
          this.#tree = { value: await this.#dump(signal), at: performance.now() };
          return this.#tree.value;
        } catch (error) {
          if (!isError(error, 'TreeUnavailable')) throw error;
          const restless = error.message.includes('idle state');
          if (restless) this.#restless = { error, at: performance.now() };
          if (restless || attempt === TREE_ATTEMPTS) throw error;
        }
        await sleep(RETRY_PAUSE_MS * attempt, signal);
      }
    });
  }

  async capture(signal: AbortSignal): Promise<Frame> {
    const output = await this.#link.exec(`${SIZE_COMMAND}; screencap -p${await this.#displayOption(signal)}`, signal);
    const start = output.indexOf(PNG_START);
    const end = output.lastIndexOf(PNG_END);
    if (start < 0 || end < start) {
      const said = start < 0 ? inertLine(String(output).trim().split('\n').at(-1) ?? '') : 'it was cut short';
      throw new HarnessError(
        'PhoneError',
        `The phone gave no screenshot (${said}). Check its connection and try again.`,
      );
    }
    const bounds = this.boundsOf(parseSize(output.toString('utf8', 0, start)));
    return frameFromEncoded(output.subarray(start, end + PNG_END.length), bounds);
  }

  async health(signal: AbortSignal): Promise<PhoneHealth> {
    const battery = String((await this.#link.shell('dumpsys battery', signal)).stdout);
    const field = (name: string) => Number(new RegExp(`^ *${name}: (\\d+)`, 'm').exec(battery)?.[1]);
    const percent = Math.round((100 * field('level')) / field('scale'));
    const { model, release } = this.#identity;
    return { model, osVersion: release || null, batteryPercent: Number.isFinite(percent) ? percent : null };
  }

  async #dump(signal: AbortSignal): Promise<Tree> {
    const parts = String(await this.#link.exec(TREE_COMMAND, signal)).split(new RegExp(`^${DIVIDER}\r?$`, 'm'));
    if (parts.length < 3) throw new HarnessError('TreeUnavailable', 'The phone stopped answering. Reconnect it.');
    const status = this.#noteStatus(parts.at(-2) ?? '');
    if (status.locked) throw lockedError();
    const elements = parseTree(parts.slice(0, -2).join(DIVIDER));
    // uiautomator can go on describing the last app: https://github.com/callstack/agent-device/issues/564
    if (status.focus && !elements.some(({ app }) => app === status.focus)) {
      throw new HarnessError(
        'TreeUnavailable',
        `The phone described ${elements[0]?.app} while ${status.focus} is in front. Try again, or use ocr_pixels().`,
      );
    }
    const app = status.focus ?? (elements[0]?.app || status.app);
    return { elements, bounds: this.boundsOf(status.size), app, keyboard: status.keyboard };
  }

  #noteStatus(dump: string): Status {
    this.#status = { value: parseStatus(dump), at: performance.now() };
    return this.#status.value;
  }

  /** Left alone, a foldable captures its first panel even when that is dark. Which one is lit changes with each fold. */
  async #displayOption(signal: AbortSignal): Promise<string> {
    if (this.#identity.displays < 2) return '';
    const { stdout } = await this.#link.shell('dumpsys display | grep mViewports=', signal);
    const lit = /\bdisplayId=0, uniqueId='local:(\d+)'/.exec(String(stdout))?.[1];
    return lit ? ` -d ${lit}` : '';
  }
}

export function lockedError(): HarnessError {
  const message = 'The Android phone is locked. Its owner has to unlock it; ask_human() asks them to.';
  return new HarnessError('PhoneNotReady', message, { state: 'locked' });
}
