import type { z } from 'zod';
import { codeOf, HarnessError, isError } from '../../common/errors.ts';
import { responseText } from '../../common/http-body.ts';
import { inertLine } from '../../common/inert.ts';
import { sleep, withDeadline } from '../../common/time.ts';
import { version } from '../../common/version.ts';
import { type Refusal, refusalShape } from './shapes.ts';

const READ_ATTEMPTS = 3;
/** A longer `Retry-After` is passed on to the caller. */
const MAX_WAIT_S = 10;

export interface Request {
  method: string;
  url: string;
  bearer?: string;
  headers?: Record<string, string>;
  json?: object;
  body?: Uint8Array<ArrayBuffer> | URLSearchParams;
  timeoutMs: number;
}

export interface Reply {
  /** Zero when no answer came; the request may still have been carried out. */
  status: number;
  ok: boolean;
  body: unknown;
  /** `error` is safe to show. */
  refusal: Refusal;
  retryAfterS?: number;
}

/** An address that secrets may be sent to, or a link that may be opened. */
export function secureUrl(text: string, what: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const loopback = /^(127\.\d+\.\d+\.\d+|localhost|\[::1\])$/.test(url?.hostname ?? '');
  if (url && !url.username && (url.protocol === 'https:' || (url.protocol === 'http:' && loopback))) return text;
  throw new HarnessError('CloudError', `${what} is not an https address, so it was not used.`);
}

/** A service's words may quote the request, with its token or its signed link. */
export function withoutSecrets(text: string, ...secrets: (string | undefined)[]): string {
  const known = secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, '…') : rest), text);
  return inertLine(known.slice(0, 2000).replace(/(https?:\/\/[^\s/?#]+)[^\s"']*|\bpck_\S+/g, '$1…'), 300);
}

/** One request. It follows no redirect, since that would take the secrets to an address that nobody approved. */
export async function exchange(request: Request, signal: AbortSignal): Promise<Reply> {
  const { method, url, bearer, json, body, timeoutMs } = request;
  const headers = {
    'user-agent': `phone-harness-app/${version}`,
    ...(!(body instanceof Uint8Array) && { accept: 'application/json' }),
    ...(bearer && { authorization: `Bearer ${bearer}` }),
    ...(json && { 'content-type': 'application/json' }),
    ...request.headers,
  };
  const late = new Error(`no answer within ${Math.round(timeoutMs / 1000)} s`);
  const send = async (deadline: AbortSignal): Promise<Reply> => {
    const sent = json ? JSON.stringify(json) : body;
    const response = await fetch(url, { method, headers, body: sent, redirect: 'manual', signal: deadline });
    const answer = jsonOf(await responseText(response, 'The cloud'));
    const refusal = response.ok ? {} : refusalShape.parse(answer);
    const path = new URL(url).pathname.replace(/\/ops?$/, '');
    refusal.error &&= withoutSecrets(refusal.error, bearer, /\/ops?$/.test(url) && path.length > 1 ? path : undefined);
    const header = Number.parseInt(response.headers.get('retry-after') ?? '', 10);
    const retryAfterS = header >= 0 ? header : refusal.retry_after_seconds;
    return { status: response.status, ok: response.ok, body: answer, refusal, retryAfterS };
  };
  return withDeadline(signal, timeoutMs, () => late, send).catch((error) => {
    signal.throwIfAborted();
    if (isError(error)) throw error;
    const cause = error === late ? late.message : (codeOf(error.cause) ?? 'the connection failed');
    return { status: 0, ok: false, body: undefined, refusal: { error: cause } };
  });
}

/** For a request that changes nothing, and so can be repeated through a passing fault. */
export async function patiently(request: Request, retryMs: number, signal: AbortSignal): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    const reply = await exchange(request, signal);
    const { status, retryAfterS } = reply;
    const passing = status === 0 || status >= 500 || status === 429 || retryAfterS !== undefined;
    if (reply.ok || !passing || attempt === READ_ATTEMPTS || (retryAfterS ?? 0) > MAX_WAIT_S) return reply;
    await sleep(retryAfterS === undefined ? retryMs * attempt : retryAfterS * 1000, signal);
  }
}

export function parsed<T>(shape: z.ZodType<T>, body: unknown): T {
  const result = shape.safeParse(body);
  if (result.success) return result.data;
  throw new HarnessError(
    'CloudError',
    'The cloud sent an answer that cannot be read, so the request may or may not have been carried out. ' +
      'Check that no Wi-Fi sign-in page is in the way.',
    { status: 0 },
  );
}

/** An empty body is `{}`, and one that is not JSON is undefined. */
function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text.trim() || '{}');
  } catch {
    return undefined;
  }
}
