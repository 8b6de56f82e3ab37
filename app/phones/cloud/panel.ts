import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import { isError } from '../../common/errors.ts';
import { command } from '../../common/panel.ts';
import type { Services } from '../../common/services.ts';
import { meters } from '../../setup/meters.ts';
import { makeKey, watchLink } from './credentials.ts';
import { cloudPhones, infoOf } from './kind.ts';
import { endingOf, ledger, type Rental } from './ledger.ts';
import { rentals } from './rentals.ts';
import { signIn } from './sign-in.ts';
import { money } from './words.ts';

const MINUTE_MS = 60_000;

export interface CloudSession extends Pick<Rental, 'sid' | 'endsAt' | 'ended'> {
  /** The phone's id and label, as in the list of phones. */
  id: string;
  label: string;
  /** Such as `about $0.15`; undefined when it is not billed, or was not started here. */
  cost: string | undefined;
  /** Agents that name no phone get this one, or its error once it has ended. */
  attached: boolean;
}

function costOf({ startedAt, centsPerMinute }: Rental): string | undefined {
  if (startedAt === undefined || !centsPerMinute) return undefined;
  return `about ${money(centsPerMinute * (Math.floor((Date.now() - startedAt) / MINUTE_MS) + 1))}`;
}

/** It stays attached, so that an agent in the middle of a task is not moved to another phone. */
async function stopForOwner(services: Services, sid: string): Promise<void> {
  const rental = services.use(ledger).find(sid);
  const all = services.use(rentals);
  if (rental) await all.stop(all.apiOf(rental), rental.sid, services.closing);
}

/** Keeps the window's and the tray's picture of the running phones, and tidies up as each runs out. */
export function sessionsTopic(services: Services) {
  const topic = createStore<{ sessions: CloudSession[] }>(() => ({ sessions: [] }));
  const book = services.use(ledger);
  let timer: NodeJS.Timeout | undefined;

  function publish(): void {
    const { all, running, attached } = book;
    const listed = all.filter((one) => running.includes(one) || one.sid === attached);
    topic.setState({
      sessions: listed.map((one) => {
        const { id, label } = infoOf(one);
        const ended = endingOf(one);
        const cost = ended ? undefined : costOf(one);
        return { sid: one.sid, id, label, endsAt: one.endsAt, ended, cost, attached: one.sid === attached };
      }),
    });
    services.use(meters).setState({
      meters: running.map((one) => {
        const { id, label } = infoOf(one);
        return { id, label, endsAt: one.endsAt, cost: () => costOf(one), stop: () => stopForOwner(services, one.sid) };
      }),
    });
    clearTimeout(timer);
    const nextMinute = ({ startedAt = 0 }: Rental) => MINUTE_MS - ((Date.now() - startedAt) % MINUTE_MS);
    const waits = running.flatMap((one) => [nextMinute(one), (one.endsAt ?? Number.POSITIVE_INFINITY) - Date.now()]);
    if (waits.length > 0) timer = setTimeout(tick, Math.min(...waits) + 1).unref();
  }

  function tick(): void {
    try {
      const before = topic.getState().sessions.filter(({ ended }) => !ended);
      const expired = before.filter(({ sid }) => !book.running.some((one) => one.sid === sid));
      for (const { sid } of expired) services.use(rentals).forgetLink(sid);
      services.use(cloudPhones).closeEnded();
      publish();
    } catch (error) {
      // A damaged file is reported by `doctor` and by every command that needs it.
      if (!isError(error, 'StoreError')) throw error;
    }
  }

  book.onChange(publish);
  tick();
  return { ...topic, close: () => clearTimeout(timer) };
}

export const cloudPanel = (services: Services) => ({
  topics: { 'cloud.sessions': services.use(sessionsTopic) },
  commands: {
    'cloud.stop': command(z.object({ sid: z.string().min(1) }), ({ sid }) => stopForOwner(services, sid)),
    /** Agents that name no phone get the local one again. */
    'cloud.detach': command(z.object({}), () => services.use(ledger).attach(undefined)),
    'cloud.makeKey': command(z.object({ label: z.string().trim().max(100) }), async ({ label }, { signal }) =>
      makeKey(await services.use(signIn).api(signal), label, signal),
    ),
    'cloud.watchLink': command(z.object({ sid: z.string().min(1) }), async ({ sid }, { signal }) => {
      const all = services.use(rentals);
      return watchLink(await all.apiOf(await all.running(sid, signal)).session(sid, signal));
    }),
    'cloud.signedIn': command(z.object({}), () => services.use(signIn).isSetUp()),
    'cloud.signOut': command(z.object({}), (_, { signal }) => services.use(signIn).signOut(signal)),
  },
});
