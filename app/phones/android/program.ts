import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { HarnessError, messageOf } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { abortable } from '../../common/time.ts';
import { approvals, approvedSetting } from '../../consent/services.ts';
import { settings } from '../../store/settings.ts';
import { AdbServer, serverAddress } from './server.ts';
import { adbSetting } from './settings.ts';

const START_TIMEOUT_MS = 20_000;

/** Where the one-click download is unpacked. */
export function downloadFolder({ paths }: Services): string {
  return join(paths.state, 'platform-tools');
}

/** The path of the adb program. By default that is the setting's, which the owner may not have approved yet. */
export async function findAdb(services: Services, name = services.use(settings).get(adbSetting)) {
  const { env } = services;
  const { default: which } = await import('which');
  const home = env.HOME ?? homedir();
  const defaultSdks: Record<string, string> = {
    darwin: join(home, 'Library/Android/sdk'),
    win32: join(env.LOCALAPPDATA ?? home, 'Android/Sdk'),
  };
  const sdks = [env.ANDROID_HOME, env.ANDROID_SDK_ROOT, defaultSdks[process.platform] ?? join(home, 'Android/Sdk')];
  const folders = [
    downloadFolder(services),
    ...sdks.map((sdk) => sdk && join(sdk, 'platform-tools')),
    // An app that is opened from the Finder does not get the shell's PATH.
    ...(process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : []),
    env.PATH ?? env.Path,
  ];
  const path = folders.filter(Boolean).join(delimiter);
  return which(name, { path, nothrow: true });
}

export function installHint(platform: NodeJS.Platform = process.platform): string {
  const commands: Record<string, string> = {
    darwin: 'brew install android-platform-tools',
    win32: 'winget install Google.PlatformTools',
  };
  const command = commands[platform] ?? 'sudo apt install adb';
  return `Run \`phone-harness open\` and add an Android phone to download it, or run \`${command}\`.`;
}

/** Whether adb can be started without a question for the owner. */
export function startsUnasked(services: Services): boolean {
  const name = services.use(settings).get(adbSetting);
  return name === adbSetting.default || services.use(approvals).has(adbSetting.key, name);
}

function noAdb(message: string): HarnessError {
  return new HarnessError('SetupError', message, { state: 'no-adb', detail: message });
}

async function startServer(services: Services, socket: string): Promise<void> {
  // The setting can change at any moment, so what runs is the value that was approved and not a second reading of it.
  const program =
    (await findAdb(services)) &&
    (await findAdb(services, await approvedSetting(services, adbSetting, services.closing)));
  if (!program) {
    const named = services.use(settings).get(adbSetting);
    throw noAdb(
      named === adbSetting.default
        ? `adb, which talks to Android phones, is not installed. ${installHint()}`
        : `There is no adb program at ${inertLine(named)}. Correct or unset android.adb and PHONE_HARNESS_ADB.`,
    );
  }
  const options = { env: services.env, timeout: START_TIMEOUT_MS, windowsHide: true };
  await promisify(execFile)(program, ['-L', socket, 'start-server'], options).catch((error) => {
    throw noAdb(`adb did not start (${inertLine(messageOf(error), 300)}). Run \`phone-harness doctor android\`.`);
  });
}

/** The adb server that this host uses. One on this computer is started when it is needed and not running. */
export function adbServer(services: Services): AdbServer {
  const address = serverAddress(services.env);
  let starting: Promise<void> | undefined;
  return new AdbServer(address, (signal) => {
    const socket = 'path' in address ? `localfilesystem:${address.path}` : `tcp:${address.port}`;
    starting ??= startServer(services, socket).finally(() => {
      starting = undefined;
    });
    return abortable(starting, signal);
  });
}
