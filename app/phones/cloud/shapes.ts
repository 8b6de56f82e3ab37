import { z } from 'zod';

// The service leaves fields out and sends nulls freely. A field of an unexpected type counts as missing.
const text = z.string().optional().catch(undefined);
const number = z.number().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);
const maybe = <T extends z.ZodType>(shape: T) => shape.optional().catch(undefined);
/** An id, which some replies wrap in an object. */
const reference = maybe(z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]));

const entry = z.object({
  platform: text,
  kind: text,
  label: text,
  id: text,
  device_id: text,
  profile_id: text,
  state: text,
  temporary: flag,
});

export const profileShape = z.object({ id: text, state: text, session: text, saved_at: number });

export const accountShape = z.object({
  uid: text,
  email: text,
  balance_cents: number,
  price_cents_per_minute: number,
  billing_mode: text,
  can_rent: flag,
  rent_blocked_reason: text,
  active_session_count: number,
  session_limit: number,
  profile: maybe(profileShape),
  unnamed: maybe(entry),
  available: z.array(entry).catch([]),
});

export const adbShape = z.object({
  host: z.string().regex(/^[\w.-]+$/),
  port: z.coerce.number().int().min(1).max(65_535),
  code: z.string().min(1),
});

export const controlShape = z.object({ url: z.string().min(1), token: z.string().min(1) });

/** All of a session that may be shown. */
export const publicSessionShape = z.object({
  id: z.string().regex(/^\w[\w.-]*$/),
  state: z.string(),
  error: text,
  progress: maybe(z.object({ phase: text, queue_position: number })),
  platform: text,
  kind: text,
  device: text,
  label: text,
  profile: reference,
  profile_id: reference,
  device_id: reference,
  phone: reference,
  expires_at: number,
  billing_mode: text,
  startup: maybe(z.object({ startup: text })),
});

export const sessionShape = publicSessionShape.extend({
  watch_url: text,
  adb: maybe(adbShape),
  control: maybe(controlShape),
  cleanup_complete: flag,
});

export const keyShape = z.object({ key_hash: z.string(), hint: text, created: number, label: text });

export const historyShape = z.object({
  sid: text,
  ended: number,
  usage_minutes: number,
  cost_cents: number,
  end_reason: text,
});

export const refusalShape = z
  .object({
    error: text,
    code: text,
    session: text,
    unsupported: flag,
    balance_cents: number,
    active_session_count: number,
    session_limit: number,
    available_session_slots: number,
    retry_after_seconds: number,
  })
  .catch({});

export type Entry = z.output<typeof entry>;
export type Account = z.output<typeof accountShape>;
export type Session = z.output<typeof sessionShape>;
export type Refusal = z.output<typeof refusalShape>;
