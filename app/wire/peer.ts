import type { Duplex } from 'node:stream';
import { type ErrorRecord, fromErrorRecord, HarnessError, toErrorRecord } from '../common/errors.ts';
import { decode, encode } from './codec.ts';

const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

/** One line of the agent socket. Either end may send any of these. */
interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: ErrorRecord;
  /** Cancels the request with this id. */
  cancel?: number;
}

export type Handler = (method: string, params: unknown, signal: AbortSignal) => unknown;

const tooLarge = () => new HarnessError('LimitExceeded', 'A message is larger than 64 MB. Send less at once.');

/** Requests in both directions over one stream, as lines of JSON. A function in a request can be called back. */
export class Peer {
  /** Aborts when the stream closes. */
  readonly closed: AbortSignal;
  readonly #stream: Duplex;
  readonly #handle: Handler;
  readonly #sent = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  readonly #serving = new Map<number, AbortController>();
  readonly #lent = new Map<number, (...args: unknown[]) => unknown>();
  #nextId = 1;
  #chunks: Buffer[] = [];
  #size = 0;

  constructor(stream: Duplex, handle: Handler, lost: () => HarnessError) {
    this.#stream = stream;
    this.#handle = handle;
    const closed = new AbortController();
    this.closed = closed.signal;
    stream.on('data', (chunk: Buffer) => this.#read(chunk));
    stream.on('error', () => {});
    stream.on('close', () => {
      closed.abort(lost());
      for (const { reject } of this.#sent.values()) reject(closed.signal.reason);
      for (const serving of this.#serving.values()) serving.abort(closed.signal.reason);
    });
  }

  /** On abort the far end is told, and its own answer still settles the promise, once it has tidied up. */
  async request(method: string, params?: unknown, signal?: AbortSignal): Promise<unknown> {
    this.closed.throwIfAborted();
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const lent: number[] = [];
    const cancel = () => this.#send({ cancel: id });
    signal?.addEventListener('abort', cancel, { once: true });
    try {
      return await new Promise((resolve, reject) => {
        this.#sent.set(id, { resolve, reject });
        this.#send({ id, method, params }, lent);
      });
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#sent.delete(id);
      for (const fn of lent) this.#lent.delete(fn);
    }
  }

  notify(method: string, params: unknown): void {
    this.#send({ method, params });
  }

  #send(message: Message, lent: number[] = []): void {
    const line = encode(message, {
      lend: (fn) => {
        this.#lent.set(this.#nextId, fn);
        lent.push(this.#nextId);
        return this.#nextId++;
      },
    });
    if (line.length > MAX_MESSAGE_BYTES) throw tooLarge();
    if (this.#stream.writable) this.#stream.write(`${line}\n`);
  }

  #read(chunk: Buffer): void {
    let rest = chunk;
    while (this.#stream.writable) {
      const end = rest.indexOf(10);
      this.#chunks.push(end < 0 ? rest : rest.subarray(0, end));
      this.#size += end < 0 ? rest.length : end;
      if (this.#size > MAX_MESSAGE_BYTES) this.#refuse(tooLarge());
      else if (end < 0) return;
      else this.#receive(this.#takeLine());
      rest = rest.subarray(end + 1);
    }
  }

  #takeLine(): string {
    const line = Buffer.concat(this.#chunks).toString();
    this.#chunks = [];
    this.#size = 0;
    return line;
  }

  /** A broken line has no id to answer, so its error goes out bare and the connection ends. */
  #refuse(error: HarnessError): void {
    this.#chunks = [];
    this.#stream.end(`${encode({ error: toErrorRecord(error) })}\n`, () => this.#stream.destroy());
  }

  #receive(line: string): void {
    if (!line.trim()) return;
    let message: Message;
    try {
      message = {
        ...(decode(line, {
          borrow:
            (fn) =>
            (...args) =>
              this.#callBack(fn, args),
        }) as Message),
      };
    } catch {
      this.#refuse(new HarnessError('BadArgument', 'A message is not JSON, or is nested too deeply.'));
      return;
    }
    if (typeof message.method === 'string') void this.#serve(message.method, message);
    else if (message.cancel !== undefined) {
      this.#serving.get(message.cancel)?.abort(new HarnessError('Cancelled', 'The caller cancelled the call.'));
    } else if (message.error) {
      const failed = message.id === undefined ? [...this.#sent.values()] : [this.#sent.get(message.id)];
      for (const request of failed) request?.reject(fromErrorRecord(message.error));
    } else if (message.id !== undefined) this.#sent.get(message.id)?.resolve(message.result);
  }

  #callBack(fn: number, args: unknown[]): Promise<unknown> {
    return this.request('callback', { fn, args });
  }

  async #serve(method: string, { id, params }: Message): Promise<void> {
    const serving = new AbortController();
    if (id !== undefined) this.#serving.set(id, serving);
    try {
      const result = await (method === 'callback'
        ? this.#runLent(params)
        : this.#handle(method, params, serving.signal));
      if (id !== undefined) this.#send({ id, result });
    } catch (error) {
      if (id !== undefined) this.#send({ id, error: toErrorRecord(error) });
    } finally {
      if (id !== undefined) this.#serving.delete(id);
    }
  }

  #runLent(params: unknown): unknown {
    const { fn, args } = params as { fn: number; args: unknown[] };
    const lent = this.#lent.get(fn);
    if (!lent) throw new HarnessError('Cancelled', 'The call that lent this function has ended.');
    return lent(...args);
  }
}
