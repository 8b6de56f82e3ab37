import { join } from 'node:path';
import { z } from 'zod';
import { HarnessError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { JsonFile } from '../../store/json-file.ts';

const MAX_ENDED = 20;

const rental = z.object({
  sid: z.string(),
  /** The service that it runs at. */
  api: z.string(),
  os: z.enum(['android', 'ios']),
  label: z.string(),
  /** The catalogue choice that started it here, and the name to start it again by. */
  choice: z.string().optional(),
  name: z.string().optional(),
  /** Milliseconds since the epoch. */
  startedAt: z.number().optional(),
  endsAt: z.number().optional(),
  centsPerMinute: z.number().optional(),
  ended: z.enum(['expired', 'stopped', 'unreachable']).optional(),
});

/** A session that this computer has started or used. Its link is a secret, and is kept apart. */
export type Rental = z.output<typeof rental>;

const schema = z.looseObject({
  attached: z.string().optional(),
  rentals: z.array(rental).default([]),
  /** The idempotency keys of starts whose answers have not come, by choice. */
  unanswered: z.record(z.string(), z.string()).default({}),
});

const pythonSchema = z.looseObject({
  session: z.object({ sid: z.string(), expires_at: z.number() }).optional().catch(undefined),
});

/** The one item with this id, or with an id that begins so. */
export function theOne<T>(items: T[], idOf: (item: T) => string, given: string): T | undefined {
  const matches = items.filter((item) => idOf(item).startsWith(given));
  return matches.find((item) => idOf(item) === given) ?? (matches.length === 1 ? matches[0] : undefined);
}

export function endingOf({ ended, endsAt }: Rental): Rental['ended'] {
  return ended ?? (endsAt !== undefined && Date.now() >= endsAt ? 'expired' : undefined);
}

export function endedError(ended: Rental): HarnessError {
  const how = { expired: 'expired', stopped: 'was stopped', unreachable: 'failed: the cloud phone is unreachable' };
  const name = inertLine(ended.name ?? '').replaceAll("'", `'\\''`);
  const word = !name || /^[\w.:+@-]+$/.test(name) ? name : `'${name}'`;
  return new HarnessError(
    'CloudPhoneError',
    `session ${ended.sid} ${how[endingOf(ended) ?? 'unreachable']}. No other phone was used in its place. ` +
      `To go on, run \`phone-harness cloud start ${word && `${word} `}--for <longer>\`. ` +
      'If the owner wants their own phone used again, run `phone-harness cloud stop`.',
    { session: ended.sid },
  );
}

/** The cloud phones known here. A damaged file is an error, since "none" would send agents to another phone. */
class Ledger {
  readonly #file;
  readonly #python;
  readonly #listeners = new Set<() => void>();

  constructor({ paths }: Services) {
    this.#file = new JsonFile(join(paths.state, 'cloud-sessions.json'), { schema });
    this.#python = new JsonFile(join(paths.state, 'cloud.json'), { schema: pythonSchema });
  }

  get all(): Rental[] {
    return this.#file.read().rentals;
  }

  get running(): Rental[] {
    return this.all.filter((one) => !endingOf(one));
  }

  /** The session that unpinned commands use, even once it has ended. It may be one that the Python tool attached. */
  get attached(): string | undefined {
    const { attached } = this.#file.read();
    if (attached) return attached;
    const { session } = this.#python.read();
    return session && session.expires_at * 1000 > Date.now() && !this.find(session.sid)?.ended
      ? session.sid
      : undefined;
  }

  /** By id, or by the start of one. */
  find(given: string): Rental | undefined {
    return theOne(this.all, ({ sid }) => sid, given) ?? theOne(this.running, ({ sid }) => sid, given);
  }

  save(one: Rental): Rental {
    this.#update((draft) => {
      const all = [...draft.rentals.filter(({ sid }) => sid !== one.sid), one];
      const old = all.filter((other) => endingOf(other) && other.sid !== draft.attached).slice(0, -MAX_ENDED);
      draft.rentals = all.filter((other) => !old.includes(other));
    });
    return one;
  }

  end(sid: string, how: NonNullable<Rental['ended']>): void {
    const one = this.find(sid);
    if (one && !one.ended) this.save({ ...one, ended: endingOf(one) ?? how });
  }

  attach(sid: string | undefined): void {
    this.#update((draft) => Object.assign(draft, { attached: sid }));
  }

  unanswered(choice: string) {
    return this.#file.read().unanswered[choice];
  }

  setUnanswered(choice: string, key: string | undefined): void {
    this.#update(({ unanswered }) => Object.assign(unanswered, { [choice]: key }));
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  #update(change: (draft: z.output<typeof schema>) => unknown): void {
    this.#file.update(change);
    for (const listener of this.#listeners) listener();
  }
}

export const ledger = (services: Services) => new Ledger(services);
