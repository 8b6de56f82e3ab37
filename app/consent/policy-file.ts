import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { isError, messageOf } from '../common/errors.ts';
import { inert } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { JsonFile } from '../store/json-file.ts';
import { defineSetting, settings, variableOf } from '../store/settings.ts';
import { approvals } from './approvals.ts';
import { type AppNames, isNamed } from './blocked-apps.ts';
import { risks } from './verdict.ts';

export const policySetting = defineSetting({
  key: 'policy',
  description: 'A file that says what agents may do unasked on the test phones that it names.',
  default: '',
  guarded: true,
});

const kind = z.enum([...risks, 'budget', 'loop']);
// Strict, since a misspelt `apps` would widen a rule to every app.
const rule = z.strictObject({
  allow: z.union([z.literal('all'), z.array(kind)]),
  apps: z.array(z.string().min(1)).optional(),
});
const schema = z.strictObject({ version: z.literal(1).optional(), phones: z.record(z.string(), rule) });

type Rules = z.output<typeof schema>['phones'];

/** Phones that nobody paired and that hold nobody's life. */
const UNPAIRED = /^(demo(:.*)?|android:emulator-\d+)$/;

/** Standing answers for unattended test phones. A file that cannot be read allows nothing. */
export function policyFile(services: Services) {
  const declined = new Set<string>();
  let file: JsonFile<typeof schema> | undefined;

  function load(): { path: string; rules: Rules; problem?: string } | undefined {
    const named = services.use(settings).get(policySetting);
    if (!named) return undefined;
    const path = resolve(named);
    if (file?.path !== path) file = new JsonFile(path, { schema });
    try {
      if (!existsSync(path)) throw new Error(`${path} does not exist.`);
      return { path, rules: file.read().phones };
    } catch (error) {
      return { path, rules: {}, problem: `The policy file allows nothing. ${messageOf(error)}` };
    }
  }

  /** Only whoever started the host can do without approval; an agent can set the setting too. */
  const exempt = (phoneId: string) => UNPAIRED.test(phoneId) && Boolean(services.env[variableOf(policySetting.key)]);

  /** The approval is of the rules themselves, so an edited file needs another. */
  async function approved(path: string, rules: Rules, signal: AbortSignal): Promise<boolean> {
    const value = JSON.stringify(rules);
    if (declined.has(value)) return false;
    const lines = Object.entries(rules).map(
      ([id, { allow, apps }]) => `${id}: ${[allow].flat().join(', ')} in ${apps?.join(', ') ?? 'every app'}`,
    );
    const sentence = `Let agents act without asking you, as the policy file ${path} says?`;
    try {
      const question = { kind: 'policy', sentence, detail: inert(lines.join('\n')), signal } as const;
      await services.use(approvals).require('policy-rules', value, question);
      return true;
    } catch (error) {
      if (!isError(error, 'ConsentDenied') || signal.aborted) throw error;
      if (error.data.reason === 'denied') declined.add(value);
      if (error.data.reason === 'expired') throw error;
      return false;
    }
  }

  return {
    load,
    async allows(
      phoneId: string,
      asked: z.output<typeof kind>[],
      app: AppNames,
      signal: AbortSignal,
    ): Promise<boolean> {
      const loaded = load();
      const own = loaded && Object.hasOwn(loaded.rules, phoneId) ? loaded.rules[phoneId] : undefined;
      if (!loaded || !own || (own.allow !== 'all' && !asked.every((one) => own.allow.includes(one)))) return false;
      if (own.apps && !own.apps.some((name) => isNamed(app, name))) return false;
      return exempt(phoneId) || approved(loaded.path, loaded.rules, signal);
    },
    /** Asks for the approval now, while somebody is there, so that the phones can be left alone afterwards. */
    async seekApproval(): Promise<void> {
      const loaded = load();
      if (loaded && !Object.keys(loaded.rules).every(exempt))
        await approved(loaded.path, loaded.rules, services.closing);
    },
  };
}
