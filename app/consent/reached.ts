import type { Topic } from '../common/panel.ts';
import { abortable } from '../common/time.ts';

/** Waits until a topic's state passes `test`; false if `timeoutMs` comes first. */
export async function reached<T>(
  topic: Topic<T>,
  test: (state: T) => boolean,
  signal: AbortSignal,
  timeoutMs?: number,
): Promise<boolean> {
  let unsubscribe = () => {};
  let timeout: NodeJS.Timeout | undefined;
  const outcome = new Promise<boolean>((resolve) => {
    const check = () => test(topic.getState()) && resolve(true);
    unsubscribe = topic.subscribe(check);
    if (timeoutMs !== undefined) timeout = setTimeout(resolve, timeoutMs, false).unref();
    check();
  });
  try {
    return await abortable(outcome, signal);
  } finally {
    unsubscribe();
    clearTimeout(timeout);
  }
}
