import { z } from 'zod';
import type { CallContext } from '../../calls/call.ts';
import { unsupported } from '../../calls/ops.ts';
import { HarnessError } from '../../common/errors.ts';
import { quoted } from '../../screen/match.ts';
import type { Reading } from '../../screen/model.ts';
import { withText } from '../../screen/shapes.ts';

export const texts = z.array(z.string().min(1).max(1000)).max(50).default([]);
export const appId = z.string().max(300).optional();
// Strict, since a misspelt condition would always pass.
export const assertions = z.strictObject({
  assert_text_present: texts,
  assert_text_absent: texts,
  assert_app_package: appId,
});

export interface Conditions {
  present: string[];
  absent: string[];
  app?: string;
}

export function conditionsOf(given: z.output<typeof assertions>): Conditions {
  return { present: given.assert_text_present, absent: given.assert_text_absent, app: given.assert_app_package };
}

function unmet(reading: Reading, { present, absent, app }: Conditions): string[] {
  const shows = (text: string) => withText(reading, text, false).length > 0;
  return [
    ...present.filter((text) => !shows(text)).map((text) => `${quoted(text)} is not on the screen`),
    ...absent.filter(shows).map((text) => `${quoted(text)} is on the screen`),
    ...(app && reading.app !== app ? [`the app in front is ${reading.app}, not ${app}`] : []),
  ];
}

/** Refuses, before anything is done, a condition that this phone could never show to hold. */
export async function checkable(context: CallContext, { app }: Conditions): Promise<void> {
  const { eyes } = await context.phone();
  if (app && !eyes.currentApp) throw unsupported(eyes, 'apps.current');
}

/** Waits for all the conditions. Gives the last reading, and each condition that it does not meet. */
export async function awaitConditions(context: CallContext, conditions: Conditions, timeoutMs: number) {
  await checkable(context, conditions);
  const { screen } = await context.phone();
  let last: { reading?: Reading; failures: string[] } = { failures: ['the screen was not read'] };
  const met = (reading: Reading) => {
    last = { reading, failures: unmet(reading, conditions) };
    return last.failures.length === 0;
  };
  await screen.until(met, { signal: context.signal, timeoutMs });
  return last;
}

export function assertionFailed(failures: string[], lead = ''): HarnessError {
  return new HarnessError('AssertionFailedError', `${lead}${failures.join('; ')}.`, { failures });
}
