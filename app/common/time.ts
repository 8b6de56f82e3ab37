import { setTimeout as timer } from 'node:timers/promises';

/** Rejects with the signal's own reason, so that a Stop or a timeout keeps its message. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await timer(Math.max(0, ms), undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** Stops waiting when the signal aborts. The work itself goes on. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = () => reject(signal.reason);
    if (signal.aborted) onAbort();
    else signal.addEventListener('abort', onAbort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}

/**
 * Runs `work` with a signal that follows `parent` and also aborts after `ms` with `reason()`.
 * AbortSignal.any is avoided throughout: on Node 20 it leaks on a long-lived parent and can lose a timeout to GC.
 */
export async function withDeadline<T>(
  parent: AbortSignal | undefined,
  ms: number,
  reason: () => Error,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const child = childOf(parent);
  const timeout = setTimeout(() => child.abort(reason()), ms);
  try {
    return await work(child.signal);
  } finally {
    clearTimeout(timeout);
    child.detach();
  }
}

export interface ChildController {
  readonly signal: AbortSignal;
  abort(reason?: unknown): void;
  /** Stops following the parents. Call it when the work is over. */
  detach(): void;
}

/** A controller that aborts when any of its parents does. */
export function childOf(...parents: (AbortSignal | undefined)[]): ChildController {
  const controller = new AbortController();
  const follow = () => controller.abort(parents.find((parent) => parent?.aborted)?.reason);
  for (const parent of parents) {
    if (parent?.aborted) follow();
    parent?.addEventListener('abort', follow, { once: true });
  }
  return {
    signal: controller.signal,
    abort: (reason) => controller.abort(reason),
    detach() {
      for (const parent of parents) parent?.removeEventListener('abort', follow);
    },
  };
}
