import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathsFor } from '../store/paths.ts';

/** Starts the app with its tray and no window. */
export const QUIET = '--quiet-start';
/** Opens Settings and looks for an update. */
export const CHECK_FOR_UPDATE = '--check-for-update';

/** Where the packaged app notes its executable at each launch, so that it is found wherever it was put. */
export function desktopRecordPath(env: NodeJS.ProcessEnv): string {
  return join(pathsFor(env).state, 'desktop-app.json');
}

function recordedExecutable(env: NodeJS.ProcessEnv): string | undefined {
  try {
    const { executable } = JSON.parse(readFileSync(desktopRecordPath(env), 'utf8'));
    return typeof executable === 'string' && existsSync(executable) ? executable : undefined;
  } catch {
    return undefined;
  }
}

/** How to start the desktop app; undefined when it has never run for this user, is gone, or would have no display. */
export function installedDesktopApp(
  env: NodeJS.ProcessEnv,
  flag = QUIET,
  platform = process.platform,
): { command: string; args: string[] } | undefined {
  const executable = recordedExecutable(env);
  if (!executable || (platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY)) return undefined;
  if (platform !== 'darwin') return { command: executable, args: [flag] };
  // Through Launch Services, or macOS would look up the terminal's permissions and not the app's.
  // Without -n, `open` drops the arguments when the app is already running.
  return { command: '/usr/bin/open', args: ['-g', '-n', '-a', join(executable, '..', '..', '..'), '--args', flag] };
}
