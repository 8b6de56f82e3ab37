import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { computerOf } from './computer.ts';
import { QUIET } from './desktop-app.ts';
import { editText } from './text-file.ts';

export interface LoginItem {
  enabled(): boolean;
  set(enabled: boolean): void;
}

/** Launch at login on Linux, where Electron has no call for it: an XDG autostart entry. */
export function autostart(env: NodeJS.ProcessEnv, executable: string): LoginItem {
  const config = env.XDG_CONFIG_HOME || join(computerOf(env).home, '.config');
  const path = join(config, 'autostart', 'phone-harness.desktop');
  // The Desktop Entry Specification escapes twice: once for the argument, and once for the string that holds it.
  const quoted = executable.replace(/["`$\\]/g, '\\$&').replace(/[\\%]/g, '$&$&');
  const entry = `[Desktop Entry]\nType=Application\nName=Phone Harness\nExec="${quoted}" ${QUIET}\n`;
  return {
    enabled: () => existsSync(path),
    set: (enabled) => (enabled ? editText(path, () => entry) : rmSync(path, { force: true })),
  };
}
