import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { codeOf, HarnessError } from '../app/common/errors.ts';
import { builtEntry } from '../app/common/package-files.ts';
import type { Paths } from '../app/common/services.ts';
import { sleep } from '../app/common/time.ts';
import { installedDesktopApp } from '../app/setup/desktop-app.ts';
import { hostLog } from '../app/wire/address.ts';
import { dial } from '../app/wire/dial.ts';
import { withoutSecrets } from './workspace.ts';

const MAX_LOG_BYTES = 1024 * 1024;
const DESKTOP_WAIT_MS = 10_000;
const HEADLESS_WAIT_MS = 60_000;
const LOOK_EVERY_MS = 5;

/** The host outlives this command, so it gets none of the command's settings or secrets. */
function hostEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(withoutSecrets(env)).filter(
    ([name]) => !/^(PHONE_HARNESS_|PH_|NODE_OPTIONS$|ELECTRON_RUN_AS_NODE$)/.test(name),
  );
  return {
    ...Object.fromEntries(kept),
    ...(env.PHONE_HARNESS_HOME && { PHONE_HARNESS_HOME: resolve(env.PHONE_HARNESS_HOME) }),
  };
}

function openLog(paths: Paths): number {
  try {
    mkdirSync(paths.state, { recursive: true, mode: 0o700 });
    const size = statSync(hostLog(paths), { throwIfNoEntry: false })?.size ?? 0;
    return openSync(hostLog(paths), size > MAX_LOG_BYTES ? 'w' : 'a', 0o600);
  } catch (error) {
    throw new HarnessError(
      'SetupError',
      `Cannot write in ${paths.state} (${codeOf(error)}). Make it writable, or set PHONE_HARNESS_HOME.`,
    );
  }
}

/** Whether a host is listening before the time is up or the program fails. */
async function start(
  command: string,
  args: string[],
  paths: Paths,
  env: NodeJS.ProcessEnv,
  waitMs: number,
): Promise<boolean> {
  const log = openLog(paths);
  const child = spawn(command, args, {
    env: hostEnvironment(env),
    cwd: homedir(),
    detached: true,
    // Windows would apply this to the desktop app's first window, which may be a consent prompt.
    windowsHide: command === process.execPath,
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  let deadline = Date.now() + waitMs;
  child.on('error', () => {
    deadline = 0;
  });
  child.on('exit', (code) => {
    if (code !== 0) deadline = 0;
  });
  child.unref();
  for (; Date.now() < deadline; await sleep(LOOK_EVERY_MS)) {
    const line = await dial(paths);
    line?.socket.destroy();
    if (line) return true;
  }
  return false;
}

/** Starts the desktop app if it is installed and can run here; otherwise a headless host. */
export async function launchHost(paths: Paths, env: NodeJS.ProcessEnv): Promise<void> {
  const desktop = installedDesktopApp(env);
  if (desktop && (await start(desktop.command, desktop.args, paths, env, DESKTOP_WAIT_MS))) return;
  if (await start(process.execPath, [builtEntry('daemon')], paths, env, HEADLESS_WAIT_MS)) return;
  const said = readFileSync(hostLog(paths), 'utf8').trim().split('\n').at(-1);
  const clue = said
    ? `The last line of ${hostLog(paths)} is: ${said}`
    : 'It logged nothing, so the disk may be full. Run `phone-harness serve` to see why.';
  throw new HarnessError('SetupError', `Phone Harness did not start. ${clue}`);
}
