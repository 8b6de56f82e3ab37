import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import { renameStubbornly } from '../../common/replace-file.ts';
import type { Services } from '../../common/services.ts';
import { JsonFile } from '../../store/json-file.ts';
import type { Identity } from './identity.ts';

const SEEN_RECENTLY_MS = 60_000;

const text = z.string().nullish();
const entrySchema = z.looseObject({
  serial: text,
  /** Only for a phone that shares its serial with others, as emulators do. */
  adb_id: text,
  model: text,
  paired: text,
  last_seen: text,
  last_host: text,
});
const sectionSchema = z.looseObject({
  primary: z.string().nullable().default(null),
  phones: z.record(z.string(), entrySchema).default({}),
});
const fileSchema = z.looseObject({ android: sectionSchema.prefault({}) });

export type Remembered = z.output<typeof entrySchema> & { name: string; key: string; primary: boolean };

/** Whether an entry, which the Python tool may have written, is that phone. */
function isPhone(entry: Remembered, identity: Identity): boolean {
  return entry.key === identity.key || entry.key === identity.serial;
}

export function checkName(name: string): void {
  if (/^[\p{L}\p{N}][\p{L}\p{N} ._'-]{0,63}$/u.test(name)) return;
  throw new HarnessError(
    'BadArgument',
    `"${inertLine(name)}" cannot name a phone. Use up to 64 letters, digits and dashes.`,
  );
}

/** The Android part of `devices.json`, in the form that the Python `phone-harness` reads and writes. */
class RememberedPhones {
  readonly file;

  constructor({ paths }: Services) {
    this.file = new JsonFile(join(paths.state, 'devices.json'), { schema: fileSchema, whenDamaged: {} });
    const older = join(paths.config, 'android.json');
    if (!existsSync(older) || this.all().length > 0) return;
    const source = new JsonFile(older, { schema: sectionSchema, whenDamaged: {} });
    const { version: _, ...section } = source.read();
    // A damaged one stays where it is, and is taken up once it has been mended.
    if (source.damage) return;
    this.#change((android) => Object.assign(android, section));
    renameStubbornly(older, `${older}.migrated`);
  }

  all(): Remembered[] {
    const { phones, primary } = this.file.read().android;
    return Object.entries(phones).map(([name, entry]) => ({
      ...entry,
      name,
      key: entry.adb_id || entry.serial || name,
      primary: name === primary,
    }));
  }

  get primary(): Remembered | undefined {
    return this.all().find((entry) => entry.primary);
  }

  named(name: string): Remembered {
    const all = this.all();
    const entry = all.find((other) => other.name === name);
    if (entry) return entry;
    const known = all.map((other) => other.name).join(', ') || 'none';
    throw new HarnessError('BadArgument', `No phone is named "${inertLine(name)}". The known phones are: ${known}.`);
  }

  /** Notes that a phone was seen. A full disk must not keep it from being used. */
  seen(identity: Identity, host: string | undefined): void {
    try {
      this.remember(identity, { host });
    } catch (error) {
      if (!isError(error, 'StoreError')) throw error;
    }
  }

  /** Stores a phone, and gives its name. `claim` makes it the primary if there is none. */
  remember(identity: Identity, options: { host?: string; name?: string; claim?: boolean }): string {
    const known = this.all().find((entry) => isPhone(entry, identity));
    const { host = known?.last_host, claim } = options;
    const name =
      known && (options.name ?? known.name) === known.name
        ? known.name
        : this.#freeName(options.name ?? slug(identity.model));
    const recent = Date.now() - Date.parse(known?.last_seen ?? '') < SEEN_RECENTLY_MS;
    if (recent && name === known?.name && host === known.last_host && !claim) return name;
    const now = new Date().toISOString().replace(/\.\d+/, '');
    const primary = known?.primary || (claim && !this.primary);
    const { serial, key, model } = identity;
    this.#change((android) => {
      const entry = known
        ? android.phones[known.name]
        : { serial, model, paired: now, ...(key !== serial && { adb_id: key }) };
      if (known && name !== known.name) delete android.phones[known.name];
      android.phones[name] = { ...entry, last_seen: now, last_host: host };
      if (primary) android.primary = name;
    });
    return name;
  }

  use(name: string): void {
    this.named(name);
    this.#change((android) => {
      android.primary = name;
    });
  }

  forget(name: string): void {
    const { primary } = this.named(name);
    this.#change((android) => {
      delete android.phones[name];
      if (primary) android.primary = Object.keys(android.phones)[0] ?? null;
    });
  }

  #freeName(base: string): string {
    const taken = new Set(this.all().map(({ name }) => name));
    let name = base;
    for (let suffix = 2; taken.has(name); suffix++) name = `${base}-${suffix}`;
    return name;
  }

  #change(change: (android: z.output<typeof sectionSchema>) => void): void {
    this.file.update(({ android }) => change(android));
  }
}

function slug(model: string): string {
  return (model.toLowerCase().match(/[a-z0-9]+/g) ?? ['android']).join('-');
}

export const remembered = (services: Services) => new RememberedPhones(services);
