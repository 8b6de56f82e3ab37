import { text } from 'node:stream/consumers';
import { HarnessError, isError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { abortable, withDeadline } from '../../common/time.ts';
import { createTurns } from '../../common/turns.ts';
import { AdbLink, sh } from '../android/link.ts';
import { adbServer } from '../android/program.ts';
import { connect } from '../android/wireless.ts';
import type { Rental } from './ledger.ts';
import { type Link, rentals } from './rentals.ts';

const STEP_MS = 20_000;

type Door = Extract<Link, { adb: unknown }>['adb'];

const addressOf = ({ host, port }: Door) => `${host}:${port}`;

/** The adb way into a cloud Android. Each new connection starts locked, and then answers any command with "locked". */
export class AdbGateway {
  readonly address: string;
  readonly #services: Services;
  readonly #rental: Rental;
  readonly #inTurn = createTurns();
  #code: string;

  constructor(services: Services, rental: Rental, door: Door) {
    this.#services = services;
    this.#rental = rental;
    this.address = addressOf(door);
    this.#code = door.code;
  }

  /** Leaves the connection up and unlocked, or throws. */
  open(signal: AbortSignal): Promise<void> {
    return this.#inTurn(async () => {
      if ((await this.#isOpen(signal)) || (await this.#reconnect(signal))) return;
      // The session may have ended, which throws here, or its code may have changed.
      const link = await this.#services.use(rentals).freshLink(this.#rental, signal);
      const moved = !('adb' in link) || addressOf(link.adb) !== this.address;
      if (!moved) this.#code = link.adb.code;
      if (!moved && (await this.#reconnect(signal))) return;
      throw new HarnessError(
        'CloudPhoneError',
        `Could not connect to the cloud phone at ${this.address} and unlock it. ` +
          'Check that a firewall allows that port; `phone-harness cloud` shows whether the phone is running.',
        { moved },
      );
    });
  }

  /** The service gives the address to other phones later, and adb would keep dialling it. */
  async disconnect(signal: AbortSignal): Promise<void> {
    const server = this.#services.use(adbServer);
    if (await server.isRunning(signal)) await server.query(`host:disconnect:${this.address}`, signal).catch(() => {});
  }

  async #isOpen(signal: AbortSignal): Promise<boolean> {
    return Boolean(
      await this.#attempt(signal, async (step) => (await this.#shell('echo ph-ok', step)).includes('ph-ok')),
    );
  }

  async #reconnect(signal: AbortSignal): Promise<boolean> {
    // adb counts an offline link as connected.
    await this.disconnect(signal);
    await this.#attempt(signal, async (step) => {
      await connect(this.#services.use(adbServer), this.address, step);
      await this.#shell(sh`unlock ${this.#code}`, step);
    });
    return this.#isOpen(signal);
  }

  /** As `adb shell` sends it: the gateway reads the command itself, so it must not be wrapped in another. */
  async #shell(command: string, signal: AbortSignal): Promise<string> {
    const server = this.#services.use(adbServer);
    const link = new AdbLink(server, this.address);
    const features = await server.query(`host-serial:${this.address}:features`, signal);
    if (features.split(',').includes('shell_v2')) return String((await link.shell(command, signal)).stdout);
    const socket = await link.open(`shell:${command}`, signal);
    return abortable(text(socket), signal).finally(() => socket.destroy());
  }

  /** Undefined for a step that fails. What it said is dropped, since that could hold the code. */
  #attempt<T>(signal: AbortSignal, step: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    return withDeadline(signal, STEP_MS, () => new Error('late'), step).catch((error) => {
      signal.throwIfAborted();
      if (isError(error, 'SetupError', 'ConsentDenied')) throw error;
      return undefined;
    });
  }
}
