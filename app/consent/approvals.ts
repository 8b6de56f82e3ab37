import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { inert } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { abortable } from '../common/time.ts';
import { JsonFile } from '../store/json-file.ts';
import { type Setting, type SettingValue, settings } from '../store/settings.ts';
import { confirm } from './confirm.ts';
import type { Confirmation } from './gate.ts';

const MAX_VALUES = 20;
const schema = z.looseObject({ approved: z.record(z.string(), z.array(z.string())).default({}) });
// An address may hold a token, so only a digest is kept.
const digestOf = (value: SettingValue) => createHash('sha256').update(String(value)).digest('hex');

/** The values that the owner has approved, by name. */
export function approvals(services: Services) {
  const file = new JsonFile(join(services.paths.config, 'approvals.json'), { schema, whenDamaged: {} });
  const asking = new Map<string, Promise<void>>();
  const has = (name: string, value: SettingValue) => file.read().approved[name]?.includes(digestOf(value)) ?? false;
  const remember = (name: string, value: SettingValue) => {
    if (has(name, value)) return;
    file.update(({ approved }) => {
      approved[name] = [...(approved[name] ?? []), digestOf(value)].slice(-MAX_VALUES);
    });
  };
  return {
    has,
    /** For a value that the owner entered in their own window. */
    remember,
    /** For a value that the owner has replaced, so that an agent cannot put it back unasked. */
    forget(name: string): void {
      if (file.read().approved[name]) file.update(({ approved }) => void delete approved[name]);
    },
    /** Asks unless the value is approved already. Callers that want the same value share one prompt. */
    async require(name: string, value: SettingValue, question: Confirmation): Promise<void> {
      if (has(name, value)) return;
      const key = `${name} ${value}`;
      const asked =
        asking.get(key) ??
        confirm(services, { ...question, signal: services.closing })
          .then(() => remember(name, value))
          .finally(() => asking.delete(key));
      asking.set(key, asked);
      await abortable(asked, question.signal);
    },
  };
}

/** A setting's value. One that is guarded and not the default throws `ConsentDenied` until the owner approves it. */
export async function approvedSetting<T extends SettingValue>(
  services: Services,
  setting: Setting<T>,
  signal: AbortSignal,
): Promise<T> {
  const { value, origin } = services.use(settings).lookUp(setting);
  if (!setting.guarded || value === setting.default) return value;
  const source = origin === 'file' ? 'config.json' : origin.replace('env:', '');
  await services.use(approvals).require(setting.key, value, {
    kind: 'setting',
    sentence: `Use the value that ${source} gives for the setting ${setting.key}?`,
    detail: `${inert(String(value))}\n\n${setting.description}`,
    signal,
  });
  return value;
}
