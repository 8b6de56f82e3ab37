import { isError, messageOf } from '../../../common/errors.ts';
import type { Services } from '../../../common/services.ts';
import { abortable, childOf } from '../../../common/time.ts';
import { createTurns } from '../../../common/turns.ts';
import type { Tree } from '../../../screen/model.ts';
import { settings } from '../../../store/settings.ts';
import type { Phone } from '../../phone.ts';
import type { AdbLink } from '../link.ts';
import { type Ending, ReaderConnection } from './connection.ts';
import { buildOf, launch } from './dex.ts';
import { readerRecords, readerSetting, timeoutMsOf } from './records.ts';
import { shows, treeOf } from './trees.ts';

const RETRY_AFTER_MS = { failed: 30 * 60_000, busy: 60_000 };

/** Decides when one phone's reader runs. Android allows one automation client, so it and a stock dump take turns. */
export class Supervisor {
  readonly #stock: Phone;
  readonly #link: AdbLink;
  readonly #services: Services;
  readonly #onChange: () => void;
  readonly #closing;
  #connection: ReaderConnection | undefined;
  #trusted = false;
  #build: Promise<string | undefined> | undefined;
  readonly #inTurn = createTurns();
  #starting: Promise<ReaderConnection | undefined> | undefined;
  #whyNot = '';

  constructor(stock: Phone, link: AdbLink, services: Services, onChange: () => void) {
    this.#stock = stock;
    this.#link = link;
    this.#services = services;
    this.#onChange = onChange;
    this.#closing = childOf(services.closing);
  }

  /** The reader, if it is running now. */
  get running(): ReaderConnection | undefined {
    return this.#trusted && this.#connection?.usable ? this.#connection : undefined;
  }

  /** Why `start` last gave no reader. */
  get whyNot(): string {
    return this.#whyNot;
  }

  /** The reader, started if need be; undefined when stock commands have to serve. */
  async start(signal: AbortSignal): Promise<ReaderConnection | undefined> {
    if (!this.#services.use(settings).get(readerSetting)) {
      await this.#connection?.retire();
      return this.#unavailable('the android.reader setting is off');
    }
    if (this.running) return this.running;
    this.#starting ??= this.#inTurn(() => this.#start(this.#closing.signal)).finally(() => {
      this.#starting = undefined;
    });
    return abortable(this.#starting, signal);
  }

  /** Runs something that needs the automation connection for itself. */
  without<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const turn = this.#inTurn(async () => {
      await this.#connection?.retire();
      signal.throwIfAborted();
      return work();
    });
    return abortable(turn, signal);
  }

  /** Whether any of our code may run on the phone. */
  async allowed(signal: AbortSignal): Promise<boolean> {
    return this.#services.use(settings).get(readerSetting) && Boolean(await abortable(this.#knownBuild(), signal));
  }

  /** Leaves the phone to stock commands for a while. */
  async giveUp(reason: string): Promise<void> {
    this.#remember(await this.#knownBuild(), { kind: 'failed', reason });
    await this.#connection?.retire();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#closing.detach();
    await this.#connection?.end({ kind: 'stopped' });
  }

  #knownBuild(): Promise<string | undefined> {
    this.#build ??= buildOf(this.#link, this.#closing.signal).catch((error) => {
      this.#build = undefined;
      throw error;
    });
    return this.#build;
  }

  async #start(signal: AbortSignal): Promise<ReaderConnection | undefined> {
    await this.#connection?.ended;
    const records = this.#services.use(readerRecords);
    const build = await this.#knownBuild();
    if (!build) return this.#unavailable('it needs Android 8 or later');
    const dropped = records.drops().find((drop) => drop.phone === this.#stock.info.id && drop.build === build);
    if (dropped) return this.#unavailable(dropped.reason);

    this.#trusted = false;
    try {
      this.#trusted = records.isProven(build)
        ? Boolean(await this.#connect(build, signal))
        : await this.#connectAndCheck(build, signal);
    } catch (error) {
      if (!isError(error) || error.data.state !== 'locked') throw error;
      return this.#unavailable('the phone is locked');
    }
    return this.running;
  }

  /** Compares the reader's first tree with a stock dump; twice if they differ, since the screen may have moved on. */
  async #connectAndCheck(build: string, signal: AbortSignal, earlier?: Tree): Promise<boolean> {
    const expected = await this.#stock.tree?.(signal).catch((error) => {
      if (!isError(error, 'TreeUnavailable')) throw error;
    });
    const connection = await this.#connect(build, signal);
    if (!connection) return false;
    // On a screen that a stock dump cannot read, the check waits for a later start.
    if (!expected && !earlier) return true;
    if (expected && (await this.#agrees(connection, expected, signal))) {
      this.#services.use(readerRecords).prove(this.#stock.info.id, build);
      return true;
    }
    if ((await connection.end({ kind: 'stopped' })).kind !== 'stopped') return false;
    if (!earlier) return this.#connectAndCheck(build, signal, expected ?? undefined);
    const still = expected && shows(expected, earlier) && shows(earlier, expected);
    if (still) this.#remember(build, { kind: 'failed', reason: "its tree differed from the phone's own dump" }, true);
    else this.#remember(build, { kind: 'busy', reason: 'the screen kept changing while its first tree was checked' });
    return false;
  }

  async #agrees(connection: ReaderConnection, expected: Tree, signal: AbortSignal): Promise<boolean> {
    const reply = await connection.ask({ op: 'tree' }, signal);
    try {
      return reply !== undefined && shows(treeOf(reply, this.#link.serial), expected);
    } catch (error) {
      if (isError(error, 'TreeUnavailable')) return false;
      throw error;
    }
  }

  async #connect(build: string, signal: AbortSignal): Promise<ReaderConnection | undefined> {
    const socket = await launch(this.#link, 'serve', signal).catch((error) => {
      if (!isError(error, 'TransferError')) throw error;
      this.#remember(build, { kind: 'busy', reason: messageOf(error) });
    });
    if (!socket) return undefined;
    const connection = new ReaderConnection(socket, this.#link, timeoutMsOf(this.#services), this.#onChange);
    this.#connection = connection;
    void connection.ended.then((ending) => this.#remember(build, ending));
    if (signal.aborted) void connection.end({ kind: 'stopped' });
    if (await connection.ready) return connection;
    await connection.ended;
    return undefined;
  }

  #remember(build: string | undefined, ending: Ending, lasting = false): void {
    // The phone may come back with a new system.
    if (ending.kind === 'unplugged') this.#build = undefined;
    if (!build || !('reason' in ending)) return;
    const { id, label } = this.#stock.info;
    const until = lasting ? null : Date.now() + RETRY_AFTER_MS[ending.kind];
    this.#services.use(readerRecords).drop({ phone: id, label, build, reason: ending.reason, until });
    this.#whyNot = ending.reason;
  }

  #unavailable(reason: string): undefined {
    this.#whyNot = reason;
  }
}
