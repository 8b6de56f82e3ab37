import { abortable } from '../common/time.ts';

/** A caller that is suspended or stuck must not keep its phone from the owner, or the host from stopping. */
export function whileAlive<Given extends unknown[], Answer>(
  signal: AbortSignal,
  ask: (...given: Given) => Promise<Answer>,
): (...given: Given) => Promise<Answer> {
  return async (...given) => {
    signal.throwIfAborted();
    return abortable(Promise.resolve(ask(...given)), signal);
  };
}

/** A call's arguments. What it hands to a callback reaches the agent as a result does, so it is masked as one. */
export function guardCallbacks(args: unknown, signal: AbortSignal, redact: <T>(value: T) => T) {
  const guarded = Object.entries(args ?? {}).map(([name, value]) => [
    name,
    typeof value === 'function' ? whileAlive(signal, (...given: unknown[]) => value(...redact(given))) : value,
  ]);
  return Object.fromEntries(guarded);
}
