import { Worker } from 'node:worker_threads';
import { HarnessError, toErrorRecord } from '../common/errors.ts';
import { builtEntry } from '../common/package-files.ts';
import { decode, encode } from '../wire/codec.ts';
import type { CallRequest, ScriptOutcome, ScriptRequest } from '../wire/protocol.ts';
import type { FromSandbox, ToSandbox } from './messages.ts';

const MAX_RUNNING = 64;
const MAX_WARM = 2;
const WARM_FOR_MS = 120_000;

/** All that a script can reach. */
export interface ScriptPorts {
  call(request: CallRequest): Promise<unknown>;
  write(stream: 'stdout' | 'stderr', text: string): void;
}

/** Threads that run scripts. One that ends cleanly stays warm for the next; any other is thrown away. */
class Sandboxes {
  readonly #warm = new Map<Worker, NodeJS.Timeout>();
  readonly #loading = new WeakMap<Worker, Promise<unknown>>();
  #running = 0;

  /** Starts a thread ahead of the first script. */
  warmUp(): void {
    if (this.#warm.size === 0) this.#keep(this.#spawn());
  }

  async run(script: ScriptRequest, signal: AbortSignal, ports: ScriptPorts): Promise<ScriptOutcome> {
    signal.throwIfAborted();
    if (this.#running >= MAX_RUNNING)
      throw new HarnessError('LimitExceeded', `${MAX_RUNNING} scripts are running already. Wait for one to end.`);
    const [warm] = this.#warm.keys();
    const worker = warm ?? this.#spawn();
    clearTimeout(this.#warm.get(worker));
    this.#warm.delete(worker);
    this.#running++;
    let reusable = false;
    try {
      const ended = await converse(worker, script, signal, ports);
      reusable = ended.reusable;
      return ended.outcome;
    } finally {
      this.#running--;
      if (reusable && this.#warm.size < MAX_WARM) this.#keep(worker);
      else this.#drop(worker);
    }
  }

  close(): void {
    for (const worker of this.#warm.keys()) this.#drop(worker);
  }

  #spawn(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: 256, stackSizeMb: 16 };
    const worker = new Worker(builtEntry('sandbox.worker'), { resourceLimits, execArgv: [] });
    this.#loading.set(worker, new Promise((resolve) => worker.once('message', resolve)));
    return worker.on('error', console.error).on('exit', () => this.#drop(worker));
  }

  #keep(worker: Worker): void {
    this.#warm.set(worker, setTimeout(() => this.#drop(worker), WARM_FOR_MS).unref());
  }

  #drop(worker: Worker): void {
    clearTimeout(this.#warm.get(worker));
    this.#warm.delete(worker);
    // A thread that is ended while it loads its modules leaves their files open.
    void this.#loading.get(worker)?.then(() => worker.terminate());
  }
}

async function converse(worker: Worker, script: ScriptRequest, signal: AbortSignal, ports: ScriptPorts) {
  const callbacks = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  const post = (message: ToSandbox) => worker.postMessage(message);
  let over = false;
  let lastCallback = 0;

  const borrow =
    (fn: number) =>
    (...args: unknown[]) =>
      new Promise((resolve, reject) => {
        if (over) throw new HarnessError('Cancelled', 'The script has ended.');
        callbacks.set(++lastCallback, { resolve, reject });
        post({ type: 'callback', id: lastCallback, fn, json: encode(args) });
      });

  async function serve(id: number, json: string): Promise<void> {
    let reply: object;
    try {
      reply = { result: await ports.call(decode(json, { borrow }) as CallRequest) };
    } catch (error) {
      reply = { error: toErrorRecord(error) };
    }
    if (!over) post({ type: 'reply', id, json: encode(reply) });
  }

  const done = new AbortController();
  try {
    return await new Promise<Extract<FromSandbox, { type: 'end' }>>((resolve, reject) => {
      const onMessage = (message: FromSandbox) => {
        if (message.type === 'end') resolve(message);
        else if (message.type === 'write') ports.write(message.stream, message.text);
        else if (message.type === 'call') void serve(message.id, message.json);
        else if (message.type === 'returned') {
          const waiting = callbacks.get(message.id);
          callbacks.delete(message.id);
          if (message.json === undefined) waiting?.reject(new HarnessError('Cancelled', 'The callback threw.'));
          else waiting?.resolve((decode(message.json) as unknown[])[0]);
        }
      };
      const onExit = () =>
        reject(new HarnessError('LimitExceeded', 'The script ran out of memory or stack. Make it hold less at once.'));
      worker.on('message', onMessage).on('exit', onExit);
      done.signal.addEventListener('abort', () => worker.off('message', onMessage).off('exit', onExit));
      signal.addEventListener('abort', () => reject(signal.reason), { signal: done.signal });
      post({ type: 'run', script });
    });
  } finally {
    over = true;
    done.abort();
    for (const { reject } of callbacks.values()) reject(new HarnessError('Cancelled', 'The script has ended.'));
  }
}

export const sandboxes = () => new Sandboxes();
