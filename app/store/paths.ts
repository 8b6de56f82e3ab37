import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Paths } from '../common/services.ts';

/** The same folders on every system, and the same as the Python `phone-harness` uses. */
export function pathsFor(env: NodeJS.ProcessEnv): Paths {
  const root = (name: string, xdg: string | undefined, fallback: string) =>
    env.PHONE_HARNESS_HOME
      ? resolve(env.PHONE_HARNESS_HOME, name)
      : resolve(xdg || join(homedir(), fallback), 'phone-harness');
  return {
    config: root('config', env.XDG_CONFIG_HOME, '.config'),
    state: root('state', env.XDG_STATE_HOME, '.local/state'),
    cache: root('cache', env.XDG_CACHE_HOME, '.cache'),
  };
}

/** A path with a leading `~` made the home folder. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());
