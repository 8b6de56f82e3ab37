import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { isError, messageOf } from '../common/errors.ts';
import { inert, inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { JsonFile } from '../store/json-file.ts';
import { defineSetting, settings, variableOf } from '../store/settings.ts';
import { approvals, POLICY_RULES } from './approvals.ts';
import { type AppNames, isNamed } from './blocked-apps.ts';
import { riskNames, risks } from './verdict.ts';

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

const kindNames = { ...riskNames, budget: 'going past the step budget', loop: 'repeating a step without end' };

function describe(rules: Rules): string {
  const lines = Object.entries(rules).map(([id, { allow, apps }]) => {
    const what = allow === 'all' ? 'everything' : allow.map((one) => kindNames[one]).join('; ') || 'nothing';
    return `${inertLine(id)}: ${what}, in ${apps?.map((app) => inertLine(app)).join(', ') ?? 'every app'}`;
  });
  return lines.join('\n');
}

function stakesOf(rules: Rules): string {
  const allowed = Object.values(rules).flatMap(({ allow }) => (allow === 'all' ? risks : allow));
  // A control that cannot be identified, a bare Yes, a link or a command may do either.
  const vague = allowed.some((one) => ['unknown', 'confirm', 'link', 'shell'].includes(one));
  const grave = [
    (vague || allowed.includes('pay')) && 'spend your money',
    (vague || allowed.includes('delete')) && 'delete your data',
    (vague || allowed.includes('send')) && 'send messages as you',
  ].filter((harm) => harm !== false);
  const harms = grave.length > 0 ? new Intl.ListFormat('en-GB').format(grave) : 'do what is listed';
  return `Agents could ${harms} on the phones below, with no prompt. This is meant for test phones.`;
}

/** Standing answers for unattended test phones. A file that cannot be read allows nothing. */
export function policyFile(services: Services) {
  const declined = new Set<string>();
  let file: JsonFile<typeof schema> | undefined;

  function read(): { path: string; rules: Rules; problem?: string } | undefined {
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

  /** An edit withdraws the approval, so the old rules cannot be put back unasked. A file that is unreadable for now does not. */
  function load(): ReturnType<typeof read> {
    const loaded = read();
    const store = services.use(settings);
    const approved = services.use(approvals);
    approved.review();
    const isHosts = store.get(policySetting) === store.withVariables({}, () => store.get(policySetting));
    if (loaded && !loaded.problem && isHosts && !approved.has(POLICY_RULES, JSON.stringify(loaded.rules)))
      approved.forget(POLICY_RULES);
    return loaded;
  }

  /** Only whoever started the host can do without approval; an agent can set the setting too. */
  const exempt = (phoneId: string) => UNPAIRED.test(phoneId) && Boolean(services.env[variableOf(policySetting.key)]);

  /** The approval is of the rules themselves, so an edited file needs another. */
  async function approved(path: string, rules: Rules, signal: AbortSignal): Promise<boolean> {
    const value = JSON.stringify(rules);
    if (declined.has(value)) return false;
    try {
      await services.use(approvals).require(POLICY_RULES, value, services.use(settings).lookUp(policySetting).origin, {
        kind: 'policy',
        sentence: 'Let every agent act without asking you, from now on?',
        stakes: stakesOf(rules),
        detail: inert(`${describe(rules)}\nFrom the policy file ${path}`),
        signal,
      });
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
    /** The rules in words, if the owner has approved them. */
    approvedRules(): string | undefined {
      const rules = load()?.rules;
      return rules && services.use(approvals).has(POLICY_RULES, JSON.stringify(rules)) ? describe(rules) : undefined;
    },
    /** The owner has named a file themselves, so an earlier no does not keep its rules from being shown. */
    reconsider: () => declined.clear(),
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
