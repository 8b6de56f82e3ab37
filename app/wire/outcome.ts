import { type ErrorRecord, HarnessError } from '../common/errors.ts';
import { inert } from '../common/inert.ts';
import type { ChildController } from '../common/time.ts';
import type { ScriptOutcome } from './protocol.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, denied: 3 } as const;

function timedOut(seconds: number): HarnessError {
  return new HarnessError(
    'ActionTimeoutError',
    `The script was stopped after ${seconds} s. Make it shorter, or give it a longer timeout.`,
  );
}

const MAX_TIMER_MS = 2 ** 31 - 1;

/** Aborts a script at its timeout, if it has one. Clear the timer when the script ends. */
export function abortAtTimeout(life: ChildController, seconds: number | undefined): NodeJS.Timeout | undefined {
  return seconds ? setTimeout(() => life.abort(timedOut(seconds)), Math.min(seconds * 1000, MAX_TIMER_MS)) : undefined;
}

/** `where` is the script's own lines, if the error has a place. */
export function failureReport(
  { name, message }: { name: string; message: string } | ErrorRecord,
  where = '',
): ScriptOutcome {
  return {
    exitCode: name === 'ConsentDenied' ? EXIT.denied : EXIT.failed,
    report: inert(`${name}: ${message}\n${where}`),
  };
}

/** A failed script says what it had already done, so that an agent does not do it twice. */
export function withActions(outcome: ScriptOutcome, done: string[]): ScriptOutcome {
  if (outcome.exitCode === EXIT.done || done.length === 0) return outcome;
  const lines = done.map((line) => `  - ${inert(line)}\n`).join('');
  return { ...outcome, report: `${outcome.report}Already done on the phone, so do not repeat it blindly:\n${lines}` };
}
