import { AsyncLocalStorage } from 'node:async_hooks';
import { join } from 'node:path';
import { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { JsonFile } from './json-file.ts';

export type SettingValue = string | number | boolean;

export interface Setting<T extends SettingValue = SettingValue> {
  /** Dotted, as in `android.adb`. */
  key: string;
  description: string;
  default: T;
  choices?: readonly T[];
  /** A variable that is checked before the usual `PHONE_HARNESS_<KEY>`. */
  variable?: string;
  /** It names a program or an address, or loosens a guard: read it with `approvedSetting`. */
  guarded?: boolean;
  /** With `guarded`: it is an upper limit, so only raising it needs approval. */
  cap?: boolean;
  /** What a guarded value can do, for the prompt, where the description does not say. */
  stakes?: string;
}

type Widened<T> = T extends string ? string : T extends number ? number : boolean;

export function defineSetting<T extends SettingValue>(setting: Setting<T>): Setting<Widened<T>> {
  return setting as unknown as Setting<Widened<T>>;
}

export function variableOf(key: string): string {
  return `PHONE_HARNESS_${key.toUpperCase().replaceAll('.', '_')}`;
}

/** Text as the setting's type; undefined when it is not one. */
export function coerce<T extends SettingValue>(setting: Setting<T>, raw: unknown): T | undefined {
  if (raw === undefined || raw === null || typeof raw === 'object') return undefined;
  const text = String(raw).trim();
  if (typeof setting.default === 'boolean') return /^(1|true|yes|on)$/i.test(text) as T;
  if (typeof setting.default === 'number')
    return text && Number.isFinite(Number(text)) ? (Number(text) as T) : undefined;
  return text as T;
}

type Nest = Record<string, unknown>;
const isNest = (value: unknown): value is Nest => typeof value === 'object' && value !== null && !Array.isArray(value);

/** `config.json`, with dotted keys nested. The calling command's variables outrank it, and the host's own outrank those. */
export class Settings {
  readonly file;
  readonly #env: NodeJS.ProcessEnv;
  readonly #callerEnv = new AsyncLocalStorage<NodeJS.ProcessEnv>();

  constructor({ paths, env }: Pick<Services, 'paths' | 'env'>) {
    this.#env = env;
    this.file = new JsonFile(join(paths.config, 'config.json'), { schema: z.looseObject({}), whenDamaged: {} });
  }

  /** Runs `work` with a caller's variables in force, so that they last no longer than its command. */
  withVariables<T>(variables: NodeJS.ProcessEnv, work: () => T): T {
    return this.#callerEnv.run(variables, work);
  }

  /** Whether this runs as part of an agent's call, and not for the owner's window. */
  get inCall(): boolean {
    return this.#callerEnv.getStore() !== undefined;
  }

  get<T extends SettingValue>(setting: Setting<T>): T {
    return this.lookUp(setting).value;
  }

  /** The value, and where it came from: `default`, `file` or `env:NAME`. */
  lookUp<T extends SettingValue>(setting: Setting<T>): { value: T; origin: string } {
    const read = (name: string) => this.#env[name] || this.#callerEnv.getStore()?.[name];
    const name = [setting.variable, variableOf(setting.key)].find((candidate) => candidate && read(candidate));
    const value = coerce(setting, name ? read(name) : this.stored(setting.key));
    if (value === undefined) return { value: setting.default, origin: 'default' };
    return { value, origin: name ? `env:${name}` : 'file' };
  }

  /** What to tell a caller while the file is damaged. */
  warning(): string | undefined {
    this.file.read();
    return this.file.damage && `Using default settings. ${this.file.damage}`;
  }

  stored(key: string): unknown {
    let at: unknown = this.file.read();
    for (const part of key.split('.')) at = isNest(at) && Object.hasOwn(at, part) ? at[part] : undefined;
    return at;
  }

  /** Undefined removes the key. */
  set(key: string, value: unknown): void {
    if (!/^[a-z][\w-]*(\.[a-z][\w-]*){0,7}$/i.test(key) || key === 'version') {
      throw new HarnessError(
        'BadArgument',
        `${JSON.stringify(key)} is not a setting's name. \`phone-harness config\` lists them.`,
      );
    }
    const parts = key.split('.');
    const last = parts.pop() as string;
    this.file.update((draft) => {
      let at: Nest = draft;
      for (const part of parts) {
        if (!Object.hasOwn(at, part) || !isNest(at[part])) {
          if (value === undefined) return;
          at[part] = {};
        }
        at = at[part] as Nest;
      }
      at[last] = value;
    });
  }
}

export const settings = (services: Services) => new Settings(services);
