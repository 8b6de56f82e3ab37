import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HarnessError } from '../../../common/errors.ts';
import { download } from '../../../common/http-body.ts';
import { packageFile } from '../../../common/package-files.ts';
import type { Services } from '../../../common/services.ts';
import { approvedSetting } from '../../../consent/services.ts';
import { writePrivate } from '../../../store/json-file.ts';
import { defineSetting } from '../../../store/settings.ts';
import { scrcpyServer } from './release.ts';

export const serverSetting = defineSetting({
  key: 'android.scrcpy_server',
  description: `A copy of scrcpy-server ${scrcpyServer.version}, which runs on the phone for video and the clipboard.`,
  default: '',
  guarded: true,
  stakes: 'That file can see and control your phone.',
});

const downloadPath = ({ paths }: Services) => join(paths.cache, `scrcpy-server-v${scrcpyServer.version}`);

/** The copy that the setting names; without one, the packaged or the downloaded copy. */
export function findServer(services: Services, named: string): string | undefined {
  const paths = named ? [named] : [packageFile('native', 'android', 'scrcpy-server'), downloadPath(services)];
  return paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** Only a copy that the owner has approved by name may differ from the release. */
export async function readServer(services: Services, signal: AbortSignal): Promise<Buffer> {
  const named = await approvedSetting(services, serverSetting, signal);
  const path = findServer(services, named);
  if (!path) {
    throw new HarnessError(
      'Unsupported',
      'Video and the clipboard need scrcpy-server, which is missing. `phone-harness doctor android` says how to get it.',
    );
  }
  const bytes = await readFile(path);
  return named ? bytes : verified(bytes, path);
}

export async function downloadServer(services: Services, signal: AbortSignal): Promise<void> {
  const bytes = await download('scrcpy-server', scrcpyServer.url, signal);
  writePrivate(downloadPath(services), verified(bytes, scrcpyServer.url));
}

function verified(bytes: Buffer, source: string): Buffer {
  if (createHash('sha256').update(bytes).digest('hex') === scrcpyServer.sha256) return bytes;
  throw new HarnessError(
    'SetupError',
    `${source} is not the published scrcpy-server ${scrcpyServer.version}, so it was not used. Get it again.`,
  );
}
