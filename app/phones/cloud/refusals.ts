import { HarnessError, isError } from '../../common/errors.ts';
import type { Reply } from './http.ts';
import { money } from './words.ts';

export const SIGN_IN = 'The owner can sign in from the app, or with `phone-harness cloud login`.';

export const heldBy = (sid = 'SID') =>
  `That phone is already running (session ${sid}). Attach with \`--session ${sid}\`; do not start a second one.`;

function explain({ status, refusal, retryAfterS }: Reply, host: string): string {
  const { code, error = 'it gave no reason', balance_cents: cents } = refusal;
  const when = retryAfterS ? `Try again in ${retryAfterS}s.` : 'Try again shortly.';
  if (status === 0) return `Could not reach ${host} (${error}). Check the internet connection and try again.`;
  if (status === 401) return `The cloud did not accept the sign-in. ${SIGN_IN}`;
  if (code === 'account_blocked') return `Rentals are blocked on this account (${error}). Contact the service.`;
  if (status === 402 || (status === 403 && (cents !== undefined || /credit|balance/i.test(`${code} ${error}`)))) {
    const have = cents === undefined ? '' : ` (${money(cents)})`;
    return `Not enough credit${have}. Add some in the dashboard, which \`phone-harness cloud open\` opens.`;
  }
  if (status === 403) return `This account is not enabled for phones yet (${error}). Ask the service for access.`;
  if (code === 'session_limit' || refusal.available_session_slots !== undefined) {
    const { active_session_count: count, session_limit: limit } = refusal;
    const used = limit === undefined ? '' : ` (${count} of ${limit})`;
    return `Session limit reached${used}. \`phone-harness cloud ls\` shows them; stop one first.`;
  }
  if (code === 'profile_running') return heldBy(refusal.session);
  if (code === 'phones_busy') return `Every phone is busy right now. ${when}`;
  if (code === 'device_unavailable') return 'That phone is yours but is off its host. Try again once it is connected.';
  if (code === 'no_such_organization') return "The key's organisation does not exist. Sign in with another key.";
  if (status === 429 || status >= 500)
    return `The cloud service is in trouble or busy (HTTP ${status}: ${error}). ${when}`;
  return `The cloud service refused (HTTP ${status}: ${error}).`;
}

export function refusalError(reply: Reply, url: string): HarnessError {
  const { status, refusal, retryAfterS } = reply;
  const data = { status, code: refusal.code ?? null, retry_after: retryAfterS ?? null };
  return new HarnessError('CloudError', explain(reply, new URL(url).host), data);
}

export const refusedWith = (error: unknown, status: number) =>
  isError(error, 'CloudError') && error.data.status === status;

/** For `catch`: a thing that the service no longer knows is undefined. */
export function unlessGone(error: unknown): undefined {
  if (!refusedWith(error, 404)) throw error;
}
