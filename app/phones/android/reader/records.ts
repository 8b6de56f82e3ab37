import { join } from 'node:path';
import { z } from 'zod';
import type { Services } from '../../../common/services.ts';
import { JsonFile } from '../../../store/json-file.ts';
import { defineSetting, settings } from '../../../store/settings.ts';

export const readerSetting = defineSetting({
  key: 'android.reader',
  description: 'Use the on-phone reader for fast reads, pinch and any text. Off, only stock adb commands are used.',
  default: true,
});

export const readerTimeoutSetting = defineSetting({
  key: 'android.reader_timeout',
  description: 'Seconds that the reader may take to start or answer before stock commands take over.',
  default: 15,
});

export function timeoutMsOf(services: Services): number {
  return Math.min(600, Math.max(1, services.use(settings).get(readerTimeoutSetting))) * 1000;
}

const MAX_REMEMBERED = 100;

const drop = z.object({
  phone: z.string(),
  label: z.string(),
  build: z.string(),
  reason: z.string(),
  /** Null lasts until the phone's system or the reader is updated. */
  until: z.number().nullable(),
});

type Drop = z.output<typeof drop>;

const schema = z.looseObject({ proven: z.array(z.string()).default([]), drops: z.array(drop).default([]) });

/** The builds on which the reader has proved itself, and the phones on which it has failed. */
export function readerRecords({ paths }: Services) {
  const file = new JsonFile(join(paths.state, 'android-reader.json'), { schema, whenDamaged: {} });
  // What the disk would not take still holds while the host runs.
  let unsaved: z.output<typeof schema> | undefined;
  const read = () => unsaved ?? file.read();
  const drops = () => read().drops.filter(({ until }) => until === null || until > Date.now());
  const save = (change: Partial<z.output<typeof schema>>) => {
    unsaved = { ...read(), ...change };
    try {
      file.update((draft) => Object.assign(draft, unsaved));
      unsaved = undefined;
    } catch (error) {
      console.error(error);
    }
  };
  const others = (phone: string) => drops().filter((other) => other.phone !== phone);
  return {
    drops,
    isProven: (build: string) => read().proven.includes(build),
    prove: (phone: string, build: string) =>
      save({ proven: [...read().proven, build].slice(-MAX_REMEMBERED), drops: others(phone) }),
    drop: (entry: Drop) => save({ drops: [...others(entry.phone), entry].slice(-MAX_REMEMBERED) }),
    forgetDrops: () => save({ drops: [] }),
  };
}
