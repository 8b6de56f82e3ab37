import { childOf, sleep } from '../common/time.ts';
import type { PhoneEyes } from './phone.ts';

/** Waits until the phone reports a change, or for `ms` at most. */
export async function nextChange(phone: PhoneEyes, ms: number, signal: AbortSignal): Promise<void> {
  const waiting = childOf(signal);
  const unsubscribe = phone.onChange?.(() => waiting.abort());
  await sleep(ms, waiting.signal).catch(() => {});
  unsubscribe?.();
  waiting.detach();
  signal.throwIfAborted();
}
