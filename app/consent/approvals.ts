import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import type { Agent } from '../common/agent.ts';
import { inert, inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { JsonFile } from '../store/json-file.ts';
import { type Setting, type SettingValue, settings, variableOf } from '../store/settings.ts';
import type { Question } from './prompts.ts';
import { sharedQuestions } from './shared-questions.ts';

/** The name under which the contents of the policy file are approved. */
export const POLICY_RULES = 'policy-rules';

const MAX_VALUES = 20;
const LASTS = 'A yes lasts, across restarts, until the value changes or you revoke it in Settings > Approvals.';
const schema = z.looseObject({
  approved: z.record(z.string(), z.array(z.string())).default({}),
  /** Limits that the owner has set below their defaults. */
  caps: z.record(z.string(), z.number()).optional(),
});
// An address may hold a token, so only a digest is kept.
const digestOf = (value: SettingValue) => createHash('sha256').update(String(value)).digest('hex');
const settingKeyOf = (name: string) => (name === POLICY_RULES ? 'policy' : name);

/** `stakes` says in plain words what a yes lets happen. */
type Request = Pick<Question, 'kind' | 'sentence' | 'detail'> & { stakes: string; signal: AbortSignal };

/** The values that the owner has approved, by name. Each approval ends when its setting changes in `config.json`. */
class Approvals {
  /** Moves on with every approval and withdrawal. */
  readonly changes = createStore(() => ({ count: 0 }));
  readonly #services: Services;
  readonly #file;
  /** What `config.json` held at the last look, by name. */
  readonly #seen = new Map<string, string | undefined>();
  readonly #authors = new Map<string, { agent: Agent; stored: string | undefined }>();

  constructor(services: Services) {
    this.#services = services;
    this.#file = new JsonFile(join(services.paths.config, 'approvals.json'), { schema, whenDamaged: {} });
  }

  get names(): string[] {
    return Object.keys(this.#file.read().approved);
  }

  has(name: string, value: SettingValue): boolean {
    this.review();
    return this.#file.read().approved[name]?.includes(digestOf(value)) ?? false;
  }

  /** Whether the value has yet to get the owner's yes. */
  awaits(setting: Setting, value: SettingValue): boolean {
    this.review();
    const free = setting.cap ? Number(value) <= this.capOf(setting) : value === setting.default;
    return Boolean(setting.guarded) && !free && !this.has(setting.key, value);
  }

  /** How high a limit may be without approval. */
  capOf(setting: Setting): number {
    return this.#file.read().caps?.[setting.key] ?? Number(setting.default);
  }

  /** For a limit that the owner entered in their own window. */
  setCap(setting: Setting, value: number): void {
    this.#update((draft) => {
      draft.caps = { ...draft.caps, [setting.key]: Math.min(value, Number(setting.default)) };
    });
  }

  /** For a value that the owner entered in their own window. */
  remember(name: string, value: SettingValue): void {
    if (this.has(name, value)) return;
    this.#update(({ approved }) => {
      // Commands may each bring their own value in a variable, but one policy is in force at a time.
      const others = name === POLICY_RULES ? [] : (approved[name] ?? []);
      approved[name] = [...others, digestOf(value)].slice(-MAX_VALUES);
    });
    this.#seen.set(name, this.#stored(name));
  }

  /** With no name, every approval. */
  forget(name?: string): void {
    const gone = this.names.filter((one) => name === undefined || one === name);
    if (gone.length === 0) return;
    this.#update(({ approved }) => {
      for (const one of gone) delete approved[one];
    });
  }

  /** Withdraws the approval of each setting that has changed since the last look, so that it cannot be put back unasked. */
  review(): void {
    if (this.#services.use(settings).warning()) return;
    for (const name of this.names) {
      const stored = this.#stored(name);
      const changed = this.#seen.has(name) && this.#seen.get(name) !== stored;
      // The host's own variable outranks the file, so the value in force is the same.
      if (changed && !this.#services.env[variableOf(settingKeyOf(name))]) this.forget(name);
      this.#seen.set(name, stored);
    }
  }

  /** Runs a change to `config.json`. `agent` is named in the prompt that the new value leads to. */
  changing<T>(key: string, agent: Agent | undefined, change: () => T): T {
    this.review();
    const result = change();
    this.review();
    if (agent) this.#authors.set(key, { agent: { ...agent }, stored: this.#stored(key) });
    else this.#authors.delete(key);
    return result;
  }

  /** Asks unless the value is approved already. Callers that want the same value share one prompt. */
  async require(name: string, value: SettingValue, origin: string, { stakes, signal, ...question }: Request) {
    if (this.has(name, value)) return;
    const stored = this.#stored(name);
    const author = this.#authors.get(settingKeyOf(name));
    const agent = origin === 'file' && author?.stored === stored ? author?.agent : undefined;
    const source = origin.startsWith('env:') ? `the variable ${origin.slice(4)}` : 'config.json';
    const from = agent
      ? `“${inertLine(agent.name, 60)}” set this with a command. Deny it unless you asked for that.`
      : `It comes from ${source}, which an agent or another program may have changed. Deny it unless you expect it.`;
    const asked = { ...question, agent, lasting: [stakes, from, LASTS] };
    await this.#services.use(sharedQuestions).ask(`${name} ${value}`, asked, signal);
    // A value that was replaced while the owner decided is good for the calls that waited, and no later one.
    if (this.#stored(name) === stored) this.remember(name, value);
  }

  #stored(name: string): string | undefined {
    return JSON.stringify(this.#services.use(settings).stored(settingKeyOf(name)));
  }

  #update(change: (draft: z.output<typeof schema>) => void): void {
    this.#file.update(change);
    this.changes.setState(({ count }) => ({ count: count + 1 }));
  }
}

export const approvals = (services: Services) => new Approvals(services);

/** A setting's value. One that is guarded and not the default throws `ConsentDenied` until the owner approves it. */
export async function approvedSetting<T extends SettingValue>(
  services: Services,
  setting: Setting<T>,
  signal: AbortSignal,
): Promise<T> {
  const { value, origin } = services.use(settings).lookUp(setting);
  if (!services.use(approvals).awaits(setting, value)) return value;
  const isSwitch = typeof value === 'boolean';
  await services.use(approvals).require(setting.key, value, origin, {
    kind: 'setting',
    sentence: `${isSwitch ? `Turn ${value ? 'on' : 'off'}` : 'Change'} the setting ${setting.key}?`,
    stakes: [setting.description, setting.stakes].filter(Boolean).join(' '),
    detail: isSwitch ? undefined : `New value: ${inert(String(value))}`,
    signal,
  });
  return value;
}
