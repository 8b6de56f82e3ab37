import { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import { inert } from '../common/inert.ts';
import { registry } from '../common/registry.ts';
import type { Services } from '../common/services.ts';
import { managed } from '../consent/managing.ts';
import { approvals } from '../consent/services.ts';
import { phones, platformSetting } from '../phones/phones.ts';
import { coerce, type Setting, type SettingValue, settings } from '../store/settings.ts';
import { runFolder } from '../wire/address.ts';
import { type CallContext, defineCall } from './call.ts';

export function allSettings(services: Services): Setting[] {
  return services.use(registry).features.flatMap((feature) => feature.settings ?? []);
}

function settingOf(services: Services, key: string): Setting | undefined {
  return allSettings(services).find((setting) => setting.key === key);
}

/** Checks a value and stores it. A key that we do not know is kept as it is, for the Python tool's sake. */
export function storeSetting(services: Services, key: string, raw: SettingValue): SettingValue {
  const clash = allSettings(services).find(
    (other) => other.key.startsWith(`${key}.`) || key.startsWith(`${other.key}.`),
  );
  if (clash)
    throw new HarnessError(
      'BadArgument',
      `${key} is not a setting, and would replace ${clash.key}. \`phone-harness config\` lists them.`,
    );
  const setting = settingOf(services, key);
  const value = setting ? coerce(setting, raw) : raw;
  const refuse = (expected: string) =>
    new HarnessError('BadArgument', `${key} takes ${expected}, not ${JSON.stringify(raw)}.`);
  if (value === undefined) throw refuse('a number');
  if (typeof value === 'boolean' && !/^(1|true|yes|on|0|false|no|off)$/i.test(String(raw).trim()))
    throw refuse('true or false');
  if (setting?.choices && !setting.choices.includes(value)) throw refuse(`one of ${setting.choices.join(', ')}`);
  if (setting === platformSetting) services.use(phones).kindOf(String(value));
  services.use(settings).set(key, value);
  return value;
}

function storeOf({ services, caller }: CallContext) {
  const store = services.use(settings);
  const warning = store.warning();
  if (warning) caller.notice(warning);
  return store;
}

const key = z.string().min(1).max(200);
const entry = z.object({ key: z.string(), value: z.unknown(), origin: z.string() });

const list = defineCall({
  name: 'config_list',
  description: 'Lists the settings, each with its value and where that came from.',
  args: z.object({}),
  result: z.array(entry.extend({ description: z.string() })),
  effect: 'manage',
  helper: false,
  cli: {
    verb: 'config',
    text: (rows) =>
      rows.map((row) => `${row.key.padEnd(26)} ${JSON.stringify(row.value).padEnd(12)} (${row.origin})`).join('\n'),
  },
  async run(context) {
    const store = storeOf(context);
    return allSettings(context.services).map((setting) => ({
      key: setting.key,
      ...store.lookUp(setting),
      description: setting.description,
    }));
  },
});

const get = defineCall({
  name: 'config_get',
  description: 'Prints one setting.',
  args: z.object({ key }),
  result: entry,
  effect: 'manage',
  helper: false,
  cli: {
    verb: 'config get',
    positional: ['key'],
    text: ({ key, value }) => (value === null ? `${key}: unset` : JSON.stringify(value)),
    exitCode: ({ value }) => (value === null ? 1 : 0),
  },
  async run(context, { key }) {
    const setting = settingOf(context.services, key);
    const store = storeOf(context);
    return { key, ...(setting ? store.lookUp(setting) : { value: store.stored(key) ?? null, origin: 'file' }) };
  },
});

const set = defineCall({
  name: 'config_set',
  description: 'Stores a setting. One that names a program or an address takes effect once the owner approves it.',
  args: z.object({ key, value: z.string().max(10_000) }),
  result: entry,
  effect: 'manage',
  helper: false,
  cli: {
    verb: 'config set',
    positional: ['key', 'value'],
    text: ({ key, value }) => `${key} = ${JSON.stringify(value)}`,
  },
  async run(context, { key, value }) {
    const { services, caller } = context;
    const setting = settingOf(services, key);
    // Text may be an address with a token in it, so the log gets none.
    const shown = setting && typeof setting.default !== 'string' ? ` to ${coerce(setting, value) ?? 'no number'}` : '';
    const store = () => services.use(approvals).changing(key, caller.agent, () => storeSetting(services, key, value));
    const stored = await managed(context, `change the setting ${key}${shown}`, store, `New value: ${inert(value)}`);
    if (!setting)
      caller.notice(`${key} was stored, but Phone Harness has no such setting. \`phone-harness config\` lists them.`);
    return { key, value: stored, origin: 'file' };
  },
});

const unset = defineCall({
  name: 'config_unset',
  description: 'Puts a setting back to its default.',
  args: z.object({ key }),
  result: z.object({ key: z.string() }),
  effect: 'manage',
  helper: false,
  cli: { verb: 'config unset', positional: ['key'], text: ({ key }) => `${key} unset` },
  async run(context, { key }) {
    const { services, caller } = context;
    await managed(context, `put the setting ${key} back to its default`, () =>
      services.use(approvals).changing(key, caller.agent, () => services.use(settings).set(key, undefined)),
    );
    return { key };
  },
});

const path = defineCall({
  name: 'config_path',
  description: 'Prints where the settings file and the other stored things are.',
  args: z.object({}),
  result: z.record(z.string(), z.string()),
  effect: 'manage',
  helper: false,
  cli: {
    verb: 'config path',
    text: (paths) =>
      Object.entries(paths)
        .map(([name, at]) => `${name.padEnd(8)} ${at}`)
        .join('\n'),
  },
  run: async ({ services }) => ({
    ...services.paths,
    config: services.use(settings).file.path,
    run: runFolder(services.paths),
  }),
});

export const configCalls = [list, get, set, unset, path];
