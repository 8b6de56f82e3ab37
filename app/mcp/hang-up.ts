import { AsyncLocalStorage } from 'node:async_hooks';
import type { ServerResponse } from 'node:http';
import { HarnessError } from '../common/errors.ts';
import { childOf } from '../common/time.ts';

const hangUps = new AsyncLocalStorage<AbortSignal>();

/** Handles a Streamable HTTP request. No stream can be resumed, so once its response drops nobody can hear the result. */
export function watchingHangUp<T>(response: ServerResponse, handle: () => T): T {
  const hangUp = new AbortController();
  response.once('close', () => hangUp.abort(new HarnessError('Cancelled', 'The client went away.')));
  return hangUps.run(hangUp.signal, handle);
}

/** Runs work with a signal that also aborts if the request that asked for it is dropped. */
export function untilHangUp<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const life = childOf(signal, hangUps.getStore());
  return work(life.signal).finally(life.detach);
}
