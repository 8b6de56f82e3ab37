import { z } from 'zod';
import type { CallContext } from '../../calls/call.ts';
import { HarnessError } from '../../common/errors.ts';
import { refusal } from '../../consent/denial.ts';
import { approvedSetting } from '../../consent/services.ts';
import type { Api } from './api.ts';
import { secureUrl } from './http.ts';
import { printCredentialsSetting } from './settings.ts';
import type { Session } from './shapes.ts';

export async function makeKey(api: Api, label: string, signal: AbortSignal): Promise<string> {
  const json = { label: label || null };
  return (await api.request('POST', '/me/keys', z.object({ key: z.string() }), signal, { json })).key;
}

export function watchLink({ watch_url }: Session): string {
  if (watch_url) return secureUrl(watch_url, "The live view's link");
  throw new HarnessError('CloudError', 'This session has no page of its own. `phone-harness open` shows the phone.');
}

/** Whoever holds a credential gets past the gate, so no command gives one out unless the owner has chosen that. */
export async function insistOnPrinting({ services, signal }: CallContext, what: string): Promise<void> {
  if (await approvedSetting(services, printCredentialsSetting, signal)) return;
  throw refusal(
    `print ${what}`,
    `The owner gets it in Phone Harness, under Settings > Cloud. For a script of their own, they can turn on ${printCredentialsSetting.key} under Settings > Advanced.`,
  );
}
