import { existsSync } from 'node:fs';
import { HarnessError } from '../app/common/errors.ts';

/** Windows comes with a `python` that only points to the Microsoft Store, and exits with this. */
export const STORE_STUB_EXIT = 9009;

/** Without developer tools, this only opens a dialog that offers to install them. */
const APPLE_SHIM = '/usr/bin/python3';
const DEVELOPER_TOOLS = [
  '/var/db/xcode_select_link',
  '/Applications/Xcode.app',
  '/Library/Developer/CommandLineTools/usr/bin/python3',
];
/** An agent that was opened from the Dock has none of these on its PATH. */
const MAC_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin'];

/** The commands that may start Python 3, best first. */
export function pythonsToTry(env: NodeJS.ProcessEnv, platform = process.platform, exists = existsSync): string[][] {
  if (env.PHONE_HARNESS_PYTHON) return [[env.PHONE_HARNESS_PYTHON]];
  if (platform === 'win32') return [['py', '-3'], ['python'], ['python3']];
  if (platform !== 'darwin') return [['python3'], ['python']];
  const found = [...(env.PATH ?? '').split(':').filter(Boolean), ...MAC_FOLDERS]
    .map((folder) => `${folder}/python3`)
    .filter((path) => exists(path) && (path !== APPLE_SHIM || DEVELOPER_TOOLS.some(exists)));
  return [...found, 'python'].map((program) => [program]);
}

export function noPython(): HarnessError {
  return new HarnessError(
    'SetupError',
    'This script is Python, and no python3 was found. Install Python 3, or write it in TypeScript: start it with a `//` line, as `phone-harness skill` shows.',
  );
}
