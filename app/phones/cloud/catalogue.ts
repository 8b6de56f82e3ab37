import { z } from 'zod';
import { HarnessError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Account, Entry, Session } from './shapes.ts';
import { left, table } from './words.ts';

// A session's `phone` is sometimes an id and sometimes one of these.
const DISPLAY_NAMES = /^(your )?(iphone|phone|android( emulator)?)$/i;

/** `90s`, `15m`, `15min` or bare minutes, in seconds. */
export function parseDuration(text: string, maxMinutes: number): number {
  const [, digits, unit] = /^(\d{1,9}) ?(s|m|min)?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!digits) {
    const problem = `"${inertLine(text, 40)}" is not a length of time`;
    throw new HarnessError('BadArgument', `${problem}. Give a whole number, such as 90s, 15m, or 15 for minutes.`);
  }
  const seconds = Number(digits) * (unit === 's' ? 1 : 60);
  if (seconds >= 1 && seconds <= maxMinutes * 60) return seconds;
  throw new HarnessError(
    'BadArgument',
    `The length must be between 1 second and ${maxMinutes} minutes. The cloud.max_minutes setting is the cap.`,
  );
}

/** Whole and in any case: by id, else by label, else by platform. */
export function entriesNamed(catalogue: Entry[], name: string): Entry[] {
  const wanted = name.trim().toLowerCase();
  const by = (field: 'id' | 'label' | 'platform') =>
    catalogue.filter((entry) => entry[field]?.toLowerCase() === wanted);
  return [by('id'), by('label'), by('platform')].find((matches) => matches.length > 0) ?? [];
}

export function describeCatalogue(catalogue: Entry[]): string {
  const rows = catalogue.map((it) => ['', it.label, it.platform, it.id, it.state, it.temporary ? 'temporary' : '']);
  return table(rows) || '  (no phones)';
}

/** What two starts of the same phone have in common. No entry is the service's own choice. */
export function choiceOf(entry: Entry | undefined): string {
  if (!entry) return 'unnamed';
  if (entry.id) return `id:${entry.id}`;
  return entry.temporary ? 'temporary' : `label:${entry.label}`;
}

export function startBody(entry: Entry | undefined, seconds: number): object {
  const named = entry && { platform: entry.platform, kind: entry.kind };
  const id = entry?.id && !entry.temporary && { [entry.platform === 'ios' ? 'device_id' : 'profile_id']: entry.id };
  return { timeout_seconds: seconds, ...named, ...id };
}

/** An iPhone is covered by a subscription. */
export const isBilled = (entry: Entry, account: Account) =>
  entry.platform !== 'ios' && account.billing_mode !== 'disabled';

export const rowShape = z.object({
  label: z.string(),
  platform: z.string().nullable(),
  id: z.string().nullable(),
  state: z.string().nullable(),
  temporary: z.boolean(),
  session: z
    .object({ id: z.string(), state: z.string(), left: z.string(), expires_at: z.number().nullable() })
    .nullable(),
  targeted: z.boolean(),
  unmatched: z.literal(true).optional(),
});

function idsHeldBy({ device_id, profile_id, profile, phone }: Session): string[] {
  const ids = [device_id, profile_id, profile, DISPLAY_NAMES.test(phone ?? '') ? undefined : phone];
  return ids.filter((id): id is string => Boolean(id));
}

const isTemporary = (session: Session) =>
  idsHeldBy(session).length === 0 && !session.control && session.platform !== 'ios';

function runs(entry: Entry, session: Session): boolean {
  const ids = [entry.id, entry.device_id, entry.profile_id].filter(Boolean);
  if (ids.length > 0) return idsHeldBy(session).some((id) => ids.includes(id));
  return Boolean(entry.temporary) && isTemporary(session) && (session.platform ?? entry.platform) === entry.platform;
}

/** A row for each phone, with the session that holds it; then a row for each session that matches none. */
export function rowsOf(catalogue: Entry[], sessions: Session[], targeted?: string): z.output<typeof rowShape>[] {
  const spare = new Set(sessions);
  const take = (session: Session | undefined) => (session && spare.delete(session) ? session : undefined);
  const byId = catalogue.map((entry) => take([...spare].find((session) => runs(entry, session))));
  // An iPhone's session does not name its phone, so it is matched only where there is no other candidate.
  const held = catalogue.map((entry, index) => {
    if (byId[index] || entry.state !== 'running') return byId[index];
    const alike = (other: Entry) => other.platform === entry.platform && other.kind === entry.kind;
    const candidates = [...spare].filter(alike);
    const rivals = catalogue.filter((other) => other.state === 'running' && alike(other));
    return candidates.length === 1 && rivals.length === 1 ? take(candidates[0]) : undefined;
  });
  const row = (entry: Entry, session: Session | undefined) => ({
    label: entry.label ?? '',
    platform: entry.platform ?? null,
    id: entry.id ?? entry.device_id ?? entry.profile_id ?? null,
    state: entry.state ?? null,
    temporary: Boolean(entry.temporary),
    session: session
      ? { id: session.id, state: session.state, left: left(session.expires_at), expires_at: session.expires_at ?? null }
      : null,
    targeted: session !== undefined && session.id === targeted,
  });
  const strays = [...spare].map((session) => {
    const { device, label = 'session', platform, state } = session;
    const entry = { label: device ?? label, platform, state, temporary: isTemporary(session) };
    return { ...row(entry, session), unmatched: true as const };
  });
  return [...catalogue.map((entry, index) => row(entry, held[index])), ...strays];
}
