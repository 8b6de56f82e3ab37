import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, HarnessError, messageOf } from '../../common/errors.ts';
import { download } from '../../common/http-body.ts';
import { renameStubbornly } from '../../common/replace-file.ts';
import type { Services } from '../../common/services.ts';
import { downloadFolder } from './program.ts';

const WANTED = /^platform-tools\/(adb|adb\.exe|\w+\.dll|lib64\/[\w+]+\.\w+|NOTICE\.txt)$/;

export const TERMS_URL = 'https://developer.android.com/studio/terms';

const BUILDS: Record<string, { name: string; sha256: string }> = {
  darwin: { name: 'darwin', sha256: '094a1395683c509fd4d48667da0d8b5ef4d42b2abfcd29f2e8149e2f989357c7' },
  linux: { name: 'linux', sha256: '198ae156ab285fa555987219af237b31102fefe8b9d2bc274708a8d4f2865a07' },
  win32: { name: 'win', sha256: '4fe305812db074cea32903a489d061eb4454cbc90a49e8fea677f4b7af764918' },
};

export interface Release {
  url: string;
  sha256: string;
}

/** Google's platform-tools for this computer. There are none for Linux on ARM. */
export function adbDownload(_: Services): { release: Release | undefined } {
  const build = process.platform === 'linux' && process.arch !== 'x64' ? undefined : BUILDS[process.platform];
  const url = `https://dl.google.com/android/repository/platform-tools_r37.0.0-${build?.name}.zip`;
  return { release: build && { url, sha256: build.sha256 } };
}

/** Downloads, checks and unpacks adb. After any failure nothing of it is left. */
export async function downloadAdb(
  services: Services,
  release: Release,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const zip = await download('adb', release.url, signal, (received, total) => {
    if (total) onProgress(Math.min(1, received / total));
  });
  if (createHash('sha256').update(zip).digest('hex') !== release.sha256) {
    throw new HarnessError(
      'TransferError',
      "The download is not the file that Google published, so it was thrown away. A Wi-Fi sign-in page or a company's filter can cause this.",
    );
  }
  await unpack(zip, downloadFolder(services)).catch((error) => {
    throw new HarnessError(
      'StoreError',
      `adb could not be saved (${codeOf(error) ?? messageOf(error)}). Free some disk space.`,
    );
  });
}

async function unpack(zip: Buffer, folder: string): Promise<void> {
  const { unzipSync } = await import('fflate');
  await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(`${folder}-`);
  try {
    for (const [name, bytes] of Object.entries(unzipSync(zip, { filter: (file) => WANTED.test(file.name) }))) {
      await mkdir(dirname(join(staging, name)), { recursive: true });
      await writeFile(join(staging, name), bytes, { mode: 0o755 });
    }
    await rm(folder, { recursive: true, force: true });
    renameStubbornly(join(staging, 'platform-tools'), folder);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
