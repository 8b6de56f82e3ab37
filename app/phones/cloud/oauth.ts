import { z } from 'zod';
import { HarnessError } from '../../common/errors.ts';
import { sleep } from '../../common/time.ts';
import { exchange, parsed, type Reply, secureUrl } from './http.ts';
import { refusalError } from './refusals.ts';

const TIMEOUT_MS = 30_000;
const SLOW_DOWN_S = 5;

export interface Client {
  issuer: string;
  clientId: string;
}

export interface Tokens {
  access: string;
  refresh?: string;
  /** Milliseconds since the epoch. */
  expiresAt: number;
}

const grant = z.object({
  device_code: z.string(),
  user_code: z.string(),
  verification_uri: z.string(),
  verification_uri_complete: z.string().nullish(),
  interval: z.number().catch(5),
  expires_in: z.number().catch(600),
});

const issued = z.object({
  access_token: z.string().min(1),
  refresh_token: z.string().nullish(),
  expires_in: z.number().catch(3600),
});

function post(client: Client, path: string, fields: Record<string, string>, signal: AbortSignal): Promise<Reply> {
  const body = new URLSearchParams({ client_id: client.clientId, ...fields });
  return exchange({ method: 'POST', url: `${client.issuer}/oauth/${path}`, body, timeoutMs: TIMEOUT_MS }, signal);
}

function tokensIn(reply: Reply, earlierRefresh?: string): Tokens {
  const { access_token, refresh_token, expires_in } = parsed(issued, reply.body);
  return { access: access_token, refresh: refresh_token || earlierRefresh, expiresAt: Date.now() + expires_in * 1000 };
}

const passing = ({ status }: Reply) => status === 0 || status === 429 || status >= 500;
const failed = (what: string) => new HarnessError('CloudError', `${what} Sign in again when you are ready.`);

/** RFC 8628. `show` gets the page and the code that the person needs. */
export async function deviceFlow(
  client: Client,
  show: (approval: { page: string; code: string; link: string }) => Promise<void>,
  signal: AbortSignal,
): Promise<Tokens> {
  const begun = await post(client, 'device_authorization', { scope: 'openid profile email offline_access' }, signal);
  if (passing(begun)) throw refusalError(begun, client.issuer);
  if (!begun.ok) throw failed(`Sign-in did not start (${begun.refusal.error ?? begun.status}). Check the client id.`);
  const { device_code, user_code, verification_uri, verification_uri_complete, ...timing } = parsed(grant, begun.body);
  const page = secureUrl(verification_uri, 'The sign-in page');
  await show({ page, code: user_code, link: secureUrl(verification_uri_complete || page, 'The sign-in page') });

  const fields = { device_code, grant_type: 'urn:ietf:params:oauth:grant-type:device_code' };
  for (const end = Date.now() + timing.expires_in * 1000; Date.now() < end; ) {
    await sleep(timing.interval * 1000, signal);
    const reply = await post(client, 'token', fields, signal);
    if (reply.ok) return tokensIn(reply);
    const { error } = reply.refusal;
    if (error === 'slow_down') timing.interval += SLOW_DOWN_S;
    else if (error === 'access_denied') throw failed('Sign-in was denied.');
    else if (error !== 'authorization_pending' && !passing(reply)) throw failed(`Sign-in failed (${error}).`);
  }
  throw failed('Sign-in timed out.');
}

/** Undefined when the sign-in is no longer good. An outage is an error, and signs nobody out. */
export async function refreshed(client: Client, { refresh }: Tokens, signal: AbortSignal): Promise<Tokens | undefined> {
  if (!refresh) return undefined;
  const reply = await post(client, 'token', { grant_type: 'refresh_token', refresh_token: refresh }, signal);
  if (passing(reply)) throw refusalError(reply, client.issuer);
  return reply.ok ? tokensIn(reply, refresh) : undefined;
}

export async function revoke(client: Client, { access, refresh }: Tokens, signal: AbortSignal): Promise<void> {
  for (const [token_type_hint, token] of Object.entries({ refresh_token: refresh, access_token: access })) {
    if (token) await post(client, 'token/revoke', { token, token_type_hint }, signal);
  }
}
