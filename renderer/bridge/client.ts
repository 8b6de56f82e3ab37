import type { ToWindow } from '../../app/common/bridge-messages.ts';
import { fromErrorRecord, HarnessError } from '../../app/common/errors.ts';
import type { Commands, Streams, Topics } from '../../app/host/owner-api.ts';
import { openTransport, useConnection } from './transport.ts';

interface Request {
  item?(value: never): unknown;
  resolve(value: never): void;
  reject(error: unknown): void;
}

const requests = new Map<number, Request>();
let lastId = 0;

const send = openTransport((message: ToWindow) => {
  const request = requests.get(message.id);
  if (message.type === 'item') return void request?.item?.(message.value as never);
  requests.delete(message.id);
  if (message.type === 'done') request?.resolve(message.value as never);
  else request?.reject(fromErrorRecord(message.error));
});

useConnection.subscribe((connection) => {
  if (connection === 'open') return;
  const error = new HarnessError('SetupError', 'Phone Harness went away before it answered. Try again.');
  for (const request of requests.values()) request.reject(error);
  requests.clear();
});

/** After a cancel, the request never settles. */
function begin(request: Request, signal?: AbortSignal): number {
  const id = ++lastId;
  requests.set(id, request);
  signal?.addEventListener('abort', () => requests.delete(id) && send({ type: 'cancel', id }));
  return id;
}

export function command<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name]['args'],
  signal?: AbortSignal,
): Promise<Commands[Name]['result']> {
  return new Promise((resolve, reject) =>
    send({ type: 'command', id: begin({ resolve, reject }, signal), name, args }),
  );
}

/** Gives a topic's state now and after each change. */
export function follow<Name extends keyof Topics>(
  name: Name,
  signal: AbortSignal,
  item: (state: Topics[Name]) => void,
): Promise<void> {
  return new Promise((resolve, reject) => send({ type: 'topic', id: begin({ item, resolve, reject }, signal), name }));
}

/** The host makes the next item only when `take` has finished with the last. If `take` throws, so does this. */
export function stream<Name extends keyof Streams>(
  name: Name,
  args: Streams[Name]['args'],
  signal: AbortSignal,
  take: (item: Streams[Name]['item']) => unknown,
): Promise<void> {
  return new Promise((resolve, reject) => {
    async function item(value: Streams[Name]['item']) {
      try {
        await take(value);
        send({ type: 'more', id });
      } catch (error) {
        if (requests.delete(id)) send({ type: 'cancel', id });
        reject(error);
      }
    }
    const id = begin({ item, resolve, reject }, signal);
    send({ type: 'stream', id, name, args });
  });
}
