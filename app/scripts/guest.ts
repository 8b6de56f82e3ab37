// Runs inside QuickJS before each script, and gives it its globals. It can reach nothing but `bridge`.
import type { Signature } from '../calls/manifest.ts';
import { type ErrorRecord, errorNames, HarnessError } from '../common/errors.ts';
import { decode, encode } from '../wire/codec.ts';
import { bindHelpers, type Send, withCallbacks } from './binding.ts';
import { format } from './format.ts';
import type { FromGuest, ToGuest } from './messages.ts';
import { isHandled, reportUnhandled, runAsync, ScriptPromise } from './rejections.ts';

declare const bridge: {
  signatures: string;
  post(json: string): void;
  toBase64(bytes: ArrayBufferLike): string;
  fromBase64(text: string): ArrayBuffer;
};

const post = (message: FromGuest) => bridge.post(JSON.stringify(message));
const base64 = {
  write: (bytes: Uint8Array) => bridge.toBase64(bytes.slice().buffer),
  read: (text: string) => new Uint8Array(bridge.fromBase64(text)),
};

const replies = new Map<number, (json: string) => void>();
const timers = new Map<number, () => void>();
const lent = new Map<number, (...args: unknown[]) => unknown>();
/** The last action asked of each phone. Later calls wait for it, so a forgotten `await` cannot reorder steps. */
const lastAction = new Map<string, Promise<unknown>>();
let lastId = 0;
let inCallback = 0;
let pending = 0;
let bodyEnded = false;

function fail(error: unknown): void {
  const { name, message, stack = '' } = error instanceof Error ? error : { name: 'Error', message: format([error]) };
  post({ type: 'failed', name, message, stack });
}

/** Runs each time the script has gone as far as it can. */
function endIfIdle(): void {
  const idle = pending === 0 && timers.size === 0;
  reportUnhandled(fail, { final: idle });
  if (bodyEnded && idle) post({ type: 'exit', code: 0 });
}

const send: Send = ({ name, acts }, args, selector) => {
  const { stack } = new Error();
  const phone = selector?.id ?? '';
  const before = inCallback > 0 ? undefined : lastAction.get(phone);

  async function run(guarded: Record<string, unknown>): Promise<unknown> {
    const own: number[] = [];
    const lend = (fn: (...given: unknown[]) => unknown) => {
      own.push(++lastId);
      lent.set(lastId, fn);
      return lastId;
    };
    const json = encode({ name, args: guarded, selector }, { lend, base64 });
    await before;
    const id = ++lastId;
    const reply = await new Promise<string>((resolve) => {
      replies.set(id, resolve);
      post({ type: 'call', id, json });
    });
    for (const fn of own) lent.delete(fn);
    const { result, error } = decode(reply, { base64 }) as { result?: unknown; error?: ErrorRecord };
    if (error) throw Object.assign(new HarnessError(error.name, error.message, error.data), error.data, { stack });
    return result;
  }

  pending++;
  const work = withCallbacks(args, run);
  const promise = new ScriptPromise((resolve, reject) => work.then(resolve, reject));
  const settled = work.catch((error) => isHandled(promise) || fail(error));
  if (acts && inCallback === 0) lastAction.set(phone, settled);
  void settled.then(() => pending--);
  return promise;
};

async function callBack(id: number, fn: number, json: string): Promise<void> {
  inCallback++;
  try {
    const value = await lent.get(fn)?.(...(decode(json, { base64 }) as unknown[]));
    post({ type: 'returned', id, json: encode([value], { base64 }) });
  } catch {
    post({ type: 'returned', id });
  } finally {
    inCallback--;
  }
}

function receive(json: string): void {
  const message: ToGuest = JSON.parse(json);
  if (message.type === 'callback') return void callBack(message.id, message.fn, message.json);
  const table = message.type === 'reply' ? replies : timers;
  const run = table.get(message.id);
  table.delete(message.id);
  try {
    run?.(message.type === 'reply' ? message.json : '');
  } catch (error) {
    fail(error);
  }
}

const print = (...values: unknown[]) => post({ type: 'write', stream: 'stdout', text: `${format(values)}\n` });
const warn = (...values: unknown[]) => post({ type: 'write', stream: 'stderr', text: format(values) });

/** Anything but a whole number is a message to fail with, as in Python. */
function exit(code: unknown = 0): void {
  const known = typeof code === 'number' && code === (code & 255);
  if (!Number.isInteger(code)) warn(code);
  if (code === 0) reportUnhandled(fail, { final: true });
  post({ type: 'exit', code: known ? code : 1 });
}

/** `error instanceof ConsentDenied`, for each name that a call can fail with. */
const errorClasses = Object.keys(errorNames).map((name) => [
  name,
  { [Symbol.hasInstance]: (error: Error | null) => error?.name === name },
]);

const api = {
  ...bindHelpers(JSON.parse(bridge.signatures) as Signature[], send),
  ...Object.fromEntries(errorClasses),
  print,
  exit,
};

Object.assign(globalThis, api, {
  Promise: ScriptPromise,
  __runAsync: runAsync,
  console: { log: print, info: print, debug: print, table: print, dir: print, warn, error: warn },
  setTimeout(run: (...args: unknown[]) => void, ms = 0, ...args: unknown[]) {
    timers.set(++lastId, () => run(...args));
    post({ type: 'timer', id: lastId, ms: Number(ms) });
    return lastId;
  },
  clearTimeout: (id: number) => void timers.delete(id),
});

/** What the thread drives the script with. */
Object.assign(bridge, {
  names: Object.keys(api).join(),
  receive,
  endIfIdle,
  async start(json: string) {
    const [helpers, filename] = JSON.parse(json) as [boolean, string];
    try {
      const load = (name: string) => import(name);
      if (helpers) Object.assign(globalThis, await load('agent_helpers.ts'));
      await load(filename);
      bodyEnded = true;
    } catch (error) {
      fail(error);
    }
  },
});
