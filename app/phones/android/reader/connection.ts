import type { Socket } from 'node:net';
import { HarnessError, isError } from '../../../common/errors.ts';
import { inertLine } from '../../../common/inert.ts';
import { abortable } from '../../../common/time.ts';
import type { AdbLink } from '../link.ts';
import { type Message, messagesIn, type Reply, type Request, type State } from './protocol.ts';

/** The reader speaks twice a second, so a longer silence leaves its last word in doubt. */
const FRESH_MS = 1500;
const WIND_DOWN_MS = 1500;
const KILL_MS = 5000;

/** Why a reader is gone. Only after `idle` is it certain that an unanswered request never ran. */
export type Ending = { kind: 'idle' | 'stopped' | 'unplugged' } | { kind: 'failed' | 'busy'; reason: string };

/** Gives the reader time to lift its fingers. */
async function briefly(work: Promise<unknown>): Promise<void> {
  await abortable(work, AbortSignal.timeout(WIND_DOWN_MS)).catch(() => {});
}

/** One run of the reader on the phone. */
export class ReaderConnection {
  /** True once the reader takes requests; false if it ends first. */
  readonly ready: Promise<boolean>;
  /** Settles once the phone is free for another automation client. */
  readonly ended: Promise<Ending>;
  /** What it last said of the phone, however long ago. Set once it is ready. */
  lastState!: State;
  readonly #socket: Socket;
  readonly #link: AdbLink;
  readonly #timeoutMs: number;
  readonly #onChange: () => void;
  readonly #drained: Promise<void>;
  readonly #waiting = new Map<number, (reply: Reply | undefined) => void>();
  readonly #answers = new Set<Promise<unknown>>();
  #settleReady!: (ready: boolean) => void;
  #settleEnded!: (ending: Promise<Ending>) => void;
  #over = false;
  #retiring = false;
  #exited = false;
  #pid: number | undefined;
  #lastId = 0;
  #heardAt = Number.NEGATIVE_INFINITY;

  constructor(socket: Socket, link: AdbLink, timeoutMs: number, onChange: () => void) {
    this.#socket = socket.setNoDelay().on('error', () => {});
    this.#link = link;
    this.#timeoutMs = timeoutMs;
    this.#onChange = onChange;
    this.ended = new Promise((resolve) => {
      this.#settleEnded = resolve;
    });
    this.ready = this.#watch(
      new Promise((resolve) => {
        this.#settleReady = resolve;
      }),
      timeoutMs,
      'start',
    );
    this.#drained = this.#listen();
  }

  get usable(): boolean {
    return !this.#over && !this.#retiring;
  }

  /** The phone's state, while the reader is known to be keeping it up to date. */
  get state(): State | undefined {
    return this.usable && performance.now() - this.#heardAt < FRESH_MS ? this.lastState : undefined;
  }

  /** Undefined when the reader ended without answering; `ended` says why. `busyMs` is the work's own length. */
  async ask(request: Request, signal: AbortSignal, busyMs = 0): Promise<Reply | undefined> {
    signal.throwIfAborted();
    if (this.#over) return undefined;
    const id = ++this.#lastId;
    const reply = new Promise<Reply | undefined>((resolve) => this.#waiting.set(id, resolve));
    // Requests queue on the phone, so this one's time starts when those before it are done.
    const answer = Promise.all(this.#answers).then(() => this.#watch(reply, this.#timeoutMs + busyMs, 'answer'));
    this.#answers.add(answer);
    void answer.then(() => this.#answers.delete(answer));
    this.#send({ id, ...request });
    try {
      return await abortable(reply, signal);
    } catch (error) {
      if ('unlocked' in request) {
        this.#send({ id, op: 'cancel' });
        await briefly(reply);
      }
      throw error;
    }
  }

  /** Ends the reader once it has answered what it was asked. */
  async retire(): Promise<void> {
    this.#retiring = true;
    await Promise.all(this.#answers);
    await this.end({ kind: 'stopped' });
  }

  /** Ends the reader now. The first reason given is the one that counts. */
  end(ending: Ending): Promise<Ending> {
    if (!this.#over) {
      this.#over = true;
      this.#settleEnded(this.#shutDown(ending));
      this.#settleReady(false);
      for (const resolve of this.#waiting.values()) resolve(undefined);
      this.#onChange();
    }
    return this.ended;
  }

  async #shutDown(ending: Ending): Promise<Ending> {
    this.#send({ op: 'quit' });
    await briefly(this.#drained);
    // A phone that cannot be reached explains a silence, and the reader is not to blame for it.
    const reachable = this.#exited || (!this.#socket.destroyed && (await this.#kill()));
    this.#socket.destroy();
    return ending.kind === 'failed' && !reachable ? { kind: 'unplugged' } : ending;
  }

  #kill(): Promise<boolean> {
    const command = this.#pid ? `kill -9 ${this.#pid}` : 'true';
    return this.#link.shell(command, new AbortController().signal, KILL_MS).then(Boolean, () => false);
  }

  async #watch<T>(work: Promise<T>, ms: number, what: string): Promise<T> {
    const reason = `it did not ${what} within ${Math.round(ms / 100) / 10} s`;
    const timer = setTimeout(() => this.end({ kind: 'failed', reason }), ms);
    return work.finally(() => clearTimeout(timer));
  }

  async #listen(): Promise<void> {
    try {
      for await (const message of messagesIn(this.#socket.iterator({ destroyOnReturn: false }))) {
        if ('exit' in message) {
          this.#exited = true;
          void this.end({ kind: 'failed', reason: `it ended with exit code ${message.exit}` });
        } else if (!this.#over) this.#receive(message);
      }
    } catch (error) {
      if (isError(error)) return void this.end({ kind: 'failed', reason: error.message });
    }
    this.#socket.destroy();
    void this.end({ kind: 'unplugged' });
  }

  #receive(message: Message): void {
    const { event, error, state, id } = message;
    if (event === 'idle') return void this.end({ kind: 'idle' });
    if (event === 'failed' || error === 'crashed' || !state) {
      const reason = inertLine(message.message ?? 'it left out the state of the phone', 300);
      return void this.end({ kind: error === 'busy' ? 'busy' : 'failed', reason });
    }
    const changed = JSON.stringify(state) !== JSON.stringify(this.lastState);
    this.lastState = state;
    this.#heardAt = performance.now();
    if (changed) this.#onChange();
    if (event === 'ready') {
      this.#pid = message.pid;
      this.#settleReady(true);
    }
    if (id === undefined) return;
    this.#waiting.get(id)?.({ ...message, state });
    this.#waiting.delete(id);
  }

  #send(request: object): void {
    if (this.#socket.writable) this.#socket.write(`${JSON.stringify(request)}\n`);
  }
}

/** The error for an action that was handed to a reader which then ended. */
export function outcomeUnknown(ending: Ending): HarnessError {
  const unknown = 'so the action may or may not have happened. It was not sent again: look at the screen first.';
  return 'reason' in ending
    ? new HarnessError('PhoneError', `The reader on the phone failed (${ending.reason}), ${unknown}`)
    : new HarnessError('DeviceDisconnectedError', `The connection to the phone was lost, ${unknown}`);
}
