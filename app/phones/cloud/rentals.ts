import { z } from 'zod';
import { HarnessError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { sleep } from '../../common/time.ts';
import { secrets } from '../../store/secrets.ts';
import type { Api } from './api.ts';
import { secureUrl, withoutSecrets } from './http.ts';
import { endedError, endingOf, ledger, type Rental, theOne } from './ledger.ts';
import { unlessGone } from './refusals.ts';
import { pace } from './settings.ts';
import { adbShape, type controlShape, type Session } from './shapes.ts';
import { signIn } from './sign-in.ts';

export type Link = { adb: z.output<typeof adbShape> } | { control: z.output<typeof controlShape> };

export const isLive = (session: Session | undefined): session is Session =>
  session?.state === 'ready' || session?.state === 'provisioning';

const secretOf = (sid: string) => `cloud.link.${sid}`;

/** The life of each session: finding it, waiting for it, its link, and its end. */
class Rentals {
  readonly #services: Services;
  readonly #ledger;
  /** A key from a command's environment is never stored, yet the tray must be able to stop what it started. */
  readonly #apis = new Map<string, Api>();

  constructor(services: Services) {
    this.#services = services;
    this.#ledger = services.use(ledger);
  }

  apiOf(rental: Rental): Api {
    const account = this.#services.use(signIn);
    const remembered = account.variableKey(rental.api) ? undefined : this.#apis.get(rental.sid);
    return remembered ?? account.apiAt(rental.api);
  }

  /** Notes a session, keeping what is known of it already. */
  note(api: Api, session: Session, more: Partial<Rental> = {}): Rental {
    this.#apis.set(session.id, api);
    const os = session.control || session.platform === 'ios' ? 'ios' : 'android';
    const known = this.#ledger.all.find(({ sid }) => sid === session.id);
    return this.#ledger.save({
      label: inertLine(session.label ?? (os === 'ios' ? 'iPhone' : 'Android'), 60),
      ...known,
      ...more,
      sid: session.id,
      api: api.address,
      os,
      endsAt: session.expires_at ? session.expires_at * 1000 : known?.endsAt,
      ended: undefined,
      ...(session.billing_mode === 'disabled' && { centsPerMinute: undefined }),
    });
  }

  /** Asks the service which running session an id, or the start of one, means. */
  async lookUp(given: string, signal: AbortSignal): Promise<{ api: Api; session: Session }> {
    const known = this.#ledger.find(given);
    const api = known ? this.apiOf(known) : await this.#services.use(signIn).api(signal);
    const sessions = await api.sessions(signal);
    const session = theOne(sessions, ({ id }) => id, given);
    if (session) return { api, session };
    if (known) throw this.lose(known.sid);
    const count = sessions.filter(({ id }) => id.startsWith(given)).length;
    throw new HarnessError(
      'CloudPhoneError',
      `'${inertLine(given, 60)}' matches ${count} running sessions. \`phone-harness cloud ls\` shows them.`,
    );
  }

  /** A session that is running, or the error that says how it ended. */
  async running(given: string, signal: AbortSignal): Promise<Rental> {
    const known = this.#ledger.find(given);
    if (known && endingOf(known)) throw endedError(known);
    if (known) return known;
    const { api, session } = await this.lookUp(given, signal);
    const rental = this.note(api, session);
    if (session.state === 'ready') await this.#keepLink(api, session, signal);
    return rental;
  }

  async link(rental: Rental, signal: AbortSignal): Promise<Link> {
    const saved = await this.#services.use(secrets).get(secretOf(rental.sid));
    return saved ? JSON.parse(saved) : this.freshLink(rental, signal);
  }

  /** The link as the service gives it now. This is also how a session is found to have ended. */
  async freshLink(rental: Rental, signal: AbortSignal): Promise<Link> {
    const api = this.apiOf(rental);
    const session = await api.session(rental.sid, signal).catch(unlessGone);
    if (!isLive(session)) throw this.lose(rental.sid);
    if (session.state === 'ready') return this.#keepLink(api, session, signal);
    throw new HarnessError('PhoneNotReady', 'The cloud phone is still starting. Try again in a moment.', {
      state: 'provisioning',
    });
  }

  /** Only a start of our own is given back when it takes too long. */
  async whenReady(rental: Rental, signal: AbortSignal, tell: (line: string) => void): Promise<Session> {
    const { readyMs, readyPollMs } = this.#services.use(pace);
    const api = this.apiOf(rental);
    let told = '';
    for (const end = Date.now() + readyMs; Date.now() < end; await sleep(readyPollMs, signal)) {
      const session = await api.session(rental.sid, signal).catch(unlessGone);
      if (!session || session.state === 'error' || session.state === 'closing') {
        this.lose(rental.sid);
        const cause = withoutSecrets(session?.error ?? 'its session ended');
        throw new HarnessError('CloudPhoneError', `The phone did not start: ${cause}. Try again.`);
      }
      if (session.state === 'ready') {
        this.note(api, session);
        await this.#keepLink(api, session, signal);
        return session;
      }
      const { phase = 'provisioning', queue_position: place } = session.progress ?? {};
      const line = inertLine(phase) + (place ? `, position ${place} in the queue` : '');
      if (line !== told) tell(line);
      told = line;
    }
    if (rental.choice) await this.stop(api, rental.sid, signal);
    const outcome = rental.choice ? 'was ended, so that it costs no more' : 'is still starting';
    throw new HarnessError('CloudPhoneError', `The phone was not ready in time. Session ${rental.sid} ${outcome}.`);
  }

  /** False if it had gone already. */
  async stop(api: Api, sid: string, signal: AbortSignal): Promise<boolean> {
    const reply = await api
      .request(
        'DELETE',
        `/sessions/${sid}`,
        z.unknown().transform(() => true),
        signal,
      )
      .catch(unlessGone);
    this.#ledger.end(sid, 'stopped');
    this.forgetLink(sid);
    return Boolean(reply);
  }

  /** Records that the service no longer runs it, and gives the error that says so. */
  lose(sid: string): HarnessError {
    this.#ledger.end(sid, 'unreachable');
    this.forgetLink(sid);
    return endedError(this.#ledger.find(sid) as Rental);
  }

  forgetLink(sid: string): void {
    this.#services.use(secrets).delete(secretOf(sid));
  }

  async #keepLink(api: Api, { id, control, adb }: Session, signal: AbortSignal): Promise<Link> {
    const link: Link = control
      ? { control: { ...control, url: secureUrl(control.url, "The phone's link").replace(/\/+$/, '') } }
      : { adb: adb ?? (await api.request('POST', `/sessions/${id}/adb`, adbShape, signal)) };
    await this.#services.use(secrets).set(secretOf(id), JSON.stringify(link));
    return link;
  }
}

export const rentals = (services: Services) => new Rentals(services);
