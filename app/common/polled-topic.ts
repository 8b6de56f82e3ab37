import { createStore } from 'zustand/vanilla';
import type { Topic } from './panel.ts';
import { sleep } from './time.ts';

/** A topic that is looked up again and again, but only while a window follows it. */
export function polledTopic<T>(initial: T, everyMs: number, look: (signal: AbortSignal) => Promise<T>): Topic<T> {
  const store = createStore<T>(() => initial);
  let followers = 0;
  let polling = new AbortController();

  async function poll(signal: AbortSignal): Promise<void> {
    for (;;) {
      try {
        const next = await look(signal);
        signal.throwIfAborted();
        if (JSON.stringify(next) !== JSON.stringify(store.getState())) store.setState(next, true);
      } catch (error) {
        if (!signal.aborted) console.error(error);
      }
      await sleep(everyMs, signal);
    }
  }

  return {
    getState: store.getState,
    subscribe(listener) {
      const unsubscribe = store.subscribe(listener);
      if (followers++ === 0) {
        polling = new AbortController();
        poll(polling.signal).catch(() => {});
      }
      return () => {
        unsubscribe();
        if (--followers === 0) polling.abort();
      };
    },
  };
}
