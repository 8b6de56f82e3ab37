import { z } from 'zod';
import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { exchange, parsed, patiently, type Reply } from './http.ts';
import type { Rental } from './ledger.ts';
import { rentals } from './rentals.ts';
import { pace } from './settings.ts';
import type { controlShape } from './shapes.ts';

type Grant = z.output<typeof controlShape>;

const TYPE_PREFIXES = /^((phone_harness\.cloud\.)?(RuntimeError|CloudPhoneError|Unsupported): )+/;
const READS = /^(screen\.|session\.state$|apps\.(current|list)$|tree$)/;

export const isAsleep = (state: string) => state === 'locked' || state === 'standby';

/** A phone that takes ops over HTTPS. Reads are repeated through a passing fault; an action never is. */
export class ControlLink {
  readonly #services: Services;
  readonly #rental: Rental;
  #grant: Grant;

  constructor(services: Services, rental: Rental, grant: Grant) {
    this.#services = services;
    this.#rental = rental;
    this.#grant = grant;
  }

  /** The rest of the address is a credential. */
  get host(): string {
    return new URL(this.#grant.url).host;
  }

  async ops(signal: AbortSignal): Promise<Set<string>> {
    const reply = await this.#send(undefined, 0, signal);
    if (!reply.ok) throw await this.#failure(reply, true, signal);
    return new Set(parsed(z.object({ ops: z.array(z.string()) }), reply.body).ops);
  }

  /** `moreMs` is what the op needs beyond the usual minute. */
  async op<T>(op: string, kw: object, shape: z.ZodType<T>, signal: AbortSignal, moreMs = 0): Promise<T> {
    const reply = await this.#send({ op, kw }, moreMs, signal);
    if (reply.ok) return parsed(z.object({ result: shape }), reply.body).result as T;
    // The gateway may drop the code that says why.
    const bare = reply.status === 409 && !reply.refusal.code && op !== 'session.state';
    const state = bare ? await this.op('session.state', {}, z.string(), signal).catch(() => '') : '';
    if (reply.refusal.code === 'locked' || isAsleep(state)) {
      const message = 'The cloud phone is locked or in StandBy, and nothing was done. Call wake(), then look again.';
      throw new HarnessError('PhoneNotReady', message, { state: state || 'locked' });
    }
    throw await this.#failure(reply, READS.test(op), signal);
  }

  async #send(json: { op: string; kw: object } | undefined, moreMs: number, signal: AbortSignal): Promise<Reply> {
    const { opMs, retryMs } = this.#services.use(pace);
    const attempt = ({ url, token }: Grant) => {
      const target = json ? { method: 'POST', url: `${url}/op` } : { method: 'GET', url: `${url}/ops` };
      const request = { ...target, bearer: token, json, timeoutMs: opMs + moreMs };
      return !json || READS.test(json.op) ? patiently(request, retryMs, signal) : exchange(request, signal);
    };
    const used = this.#grant;
    const reply = await attempt(used);
    if (reply.status !== 404) return reply;
    // The session has ended, which throws here, or only its grant has. Either way nothing was done.
    const link = await this.#services.use(rentals).freshLink(this.#rental, signal);
    if (!('control' in link) || (link.control.url === used.url && link.control.token === used.token)) return reply;
    this.#grant = link.control;
    return attempt(this.#grant);
  }

  async #failure({ status, refusal, retryAfterS }: Reply, read: boolean, signal: AbortSignal): Promise<HarnessError> {
    const said = refusal.error?.replace(TYPE_PREFIXES, '') || `HTTP ${status}`;
    if (refusal.unsupported) return new HarnessError('Unsupported', said);
    if (refusal.error?.includes('CloudPhoneError: ')) return new HarnessError('CloudPhoneError', said);
    if (retryAfterS !== undefined) {
      return new HarnessError('PhoneBusy', `The cloud phone is busy (${said}). Try again in ${retryAfterS}s.`);
    }
    const answered = status !== 0 && status !== 404 && (status < 500 || TYPE_PREFIXES.test(refusal.error ?? ''));
    if (answered) return new HarnessError('PhoneError', said);
    const gone = await this.#services
      .use(rentals)
      .freshLink(this.#rental, signal)
      .catch((error) => error);
    if (gone instanceof HarnessError && gone.name === 'CloudPhoneError') return gone;
    const next = read
      ? 'Try again; `phone-harness cloud` shows whether it is running.'
      : 'The action may or may not have happened and was not sent again: look at the screen first.';
    return new HarnessError('CloudPhoneError', `The cloud phone did not answer (${said}). ${next}`);
  }
}
