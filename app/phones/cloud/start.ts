import { randomBytes } from 'node:crypto';
import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { abortable, sleep } from '../../common/time.ts';
import { createTurns } from '../../common/turns.ts';
import { adbServer } from '../android/program.ts';
import type { Api } from './api.ts';
import { choiceOf, describeCatalogue, isBilled, startBody } from './catalogue.ts';
import { ledger, type Rental } from './ledger.ts';
import { heldBy, refusedWith, unlessGone } from './refusals.ts';
import { isLive, rentals } from './rentals.ts';
import { pace } from './settings.ts';
import { type Account, type Entry, type Session, sessionShape } from './shapes.ts';
import { credit, length, money, nameOf } from './words.ts';

const UNNAMED: Entry = { platform: 'android', kind: 'emulator', temporary: true };

export interface Start {
  api: Api;
  account: Account;
  /** Undefined leaves the choice to the service. */
  entry: Entry | undefined;
  seconds: number;
  signal: AbortSignal;
  tell(line: string): void;
  /** Throws unless the owner agrees to pay. */
  approve(question: { sentence: string; detail: string }): Promise<void>;
}

/** Starts of one phone take turns, so that the second finds what the first made. */
const queues = (_: Services) => new Map<string, ReturnType<typeof createTurns>>();

/** Starts a phone, or finds the one that an earlier start made, and attaches it. */
export async function startPhone(services: Services, start: Start): Promise<{ session: Session; reused: boolean }> {
  const { api, account, entry, signal, tell } = start;
  const shown = entry ?? account.unnamed ?? UNNAMED;
  // Nothing is billed for a phone that this computer could not reach.
  if (shown.kind !== 'device') await services.use(adbServer).query('host:version', signal);

  const key = `${api.address} ${account.uid} ${choiceOf(entry)}`;
  const inTurn = services.use(queues).get(key) ?? createTurns();
  services.use(queues).set(key, inTurn);
  const turn = inTurn(async () => {
    signal.throwIfAborted();
    const earlier = await reusable(services, start, key);
    return earlier
      ? { rental: earlier, reused: true }
      : { rental: await create(services, start, shown, key), reused: false };
  });
  const { rental, reused } = await abortable(turn, signal);
  if (reused) tell(`Session ${rental.sid} is that phone already; reusing it.`);
  const session = await services.use(rentals).whenReady(rental, signal, (line) => tell(`… ${line}`));
  services.use(ledger).attach(session.id);
  return { session, reused };
}

async function reusable(services: Services, { api, signal }: Start, choice: string): Promise<Rental | undefined> {
  for (const rental of services.use(ledger).running.filter((one) => one.choice === choice)) {
    const session = await api.session(rental.sid, signal).catch(unlessGone);
    if (isLive(session)) return services.use(rentals).note(api, session);
    services.use(rentals).lose(rental.sid);
  }
  return undefined;
}

async function create(services: Services, start: Start, shown: Entry, choice: string): Promise<Rental> {
  const { api, account, entry, seconds, signal, tell } = start;
  const book = services.use(ledger);
  const label = inertLine(shown.label ?? (shown.platform === 'ios' ? 'iPhone' : 'Temporary phone'), 60);
  const centsPerMinute = isBilled(shown, account) ? account.price_cents_per_minute : undefined;
  const note = (session: Session) => {
    const facts = { label, choice, name: entry?.id ?? entry?.label, startedAt: Date.now(), centsPerMinute };
    const rental = services.use(rentals).note(api, session, facts);
    book.setUnanswered(choice, undefined);
    return rental;
  };
  const madeBy = (key: string) =>
    api.request('GET', `/sessions/requests/${key}`, sessionShape.partial(), services.closing).then((found) => {
      return found.id && !found.cleanup_complete
        ? { ...found, id: found.id, state: found.state ?? 'provisioning' }
        : null;
    }, unlessGone);

  const earlier = book.unanswered(choice);
  const found = earlier && (await madeBy(earlier));
  if (found && isLive(found)) return note(found);

  if (shown.id && shown.id === account.profile?.id) await waitOutSave(services, start);
  await mentionAttached(services, start);
  if (isBilled(shown, account)) await start.approve(bill(label, seconds, account));
  signal.throwIfAborted();

  // A start that the service has not seen may still be on its way, so its key is used again.
  const key = earlier && found === undefined ? earlier : randomBytes(16).toString('hex');
  book.setUnanswered(choice, key);
  tell(`Starting ${label}…`);
  try {
    // It is seen through even if the caller goes away, so that the tray knows of a phone that is being billed.
    const options = { json: startBody(entry, seconds), headers: { 'idempotency-key': key } };
    return note(await api.request('POST', '/sessions', sessionShape, services.closing, options));
  } catch (error) {
    if (!isError(error, 'CloudError')) throw error;
    const { status, code } = error.data;
    if (status === 0 || (Number(status) >= 500 && !code)) {
      const made = await madeBy(key).catch(() => undefined);
      if (made) return note(made);
      const advice =
        'The phone may have started. Run the same command again: it will find that one, not start another.';
      throw new HarnessError('CloudError', `${error.message} ${advice}`, error.data);
    }
    book.setUnanswered(choice, undefined);
    if (!refusedWith(error, 400)) throw error;
    throw new HarnessError('CloudError', `${error.message}\n${describeCatalogue(account.available)}`, error.data);
  }
}

function bill(label: string, seconds: number, account: Account): { sentence: string; detail: string } {
  const price = account.price_cents_per_minute;
  const cost =
    price === undefined
      ? 'The service did not say what it costs'
      : `It costs ${money(price)} a minute, up to ${money(price * Math.ceil(seconds / 60))}`;
  return {
    sentence: `Start the cloud phone “${label}” for ${length(seconds)}? ${cost}.`,
    detail: `Account: ${nameOf(account)}\nCredit: ${credit(account)}`,
  };
}

/** The saved Android takes a while to store after its last session. */
async function waitOutSave(services: Services, { api, signal, tell }: Start): Promise<void> {
  const { saveMs, savePollMs } = services.use(pace);
  const end = Date.now() + saveMs;
  for (let first = true; Date.now() < end; first = false) {
    const { state, session: holder } = (await api.me(signal)).profile ?? {};
    if (state !== 'saving' && state !== 'running') return;
    const held =
      state === 'running' && holder && (await api.session(encodeURIComponent(holder), signal).catch(unlessGone));
    if (held && isLive(held)) throw new HarnessError('CloudError', heldBy(held.id), { code: 'profile_running' });
    if (first) tell('The phone is still being saved from its last session…');
    await sleep(savePollMs, signal);
  }
  throw new HarnessError('CloudError', 'The phone is still being saved from its last session. Try again shortly.');
}

async function mentionAttached(services: Services, { api, signal, tell }: Start): Promise<void> {
  const { attached, running } = services.use(ledger);
  const previous = running.find(({ sid, api: address }) => sid === attached && address === api.address);
  if (previous && isLive(await api.session(previous.sid, signal).catch(() => undefined))) {
    tell(`Session ${previous.sid} stays up. \`--session ${previous.sid}\` targets it.`);
  }
}
