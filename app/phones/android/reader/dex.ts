import { createHash, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { packageFile } from '../../../common/package-files.ts';
import type { AdbLink } from '../link.ts';

const OLDEST_API = 26;

const readDex = () => readFile(packageFile('native', 'android', 'reader.dex'));

/** Names the pairing of this phone's system with this reader; undefined when the system is too old for it. */
export async function buildOf(link: AdbLink, signal: AbortSignal): Promise<string | undefined> {
  const output = await link.run('getprop ro.build.version.sdk; getprop ro.build.fingerprint', signal);
  const [api, fingerprint] = output.trim().split(/\r?\n/);
  if (!(Number(api) >= OLDEST_API)) return undefined;
  const dex = createHash('sha256').update(await readDex());
  return `${fingerprint} ${dex.digest('hex').slice(0, 12)}`;
}

/** Starts the reader, which deletes its own file. With `apps` it lists the apps' labels and ends. */
export async function launch(link: AdbLink, mode: 'serve' | 'apps', signal: AbortSignal): Promise<Socket> {
  const path = `/data/local/tmp/phone-harness-${randomBytes(6).toString('hex')}.dex`;
  await link.push(await readDex(), path, signal, 0o444);
  const reader = `CLASSPATH=${path} app_process / dev.phoneharness.Reader${mode === 'apps' ? ' apps' : ''}`;
  // Ignoring the hang-up lets it lift its fingers first. The last line tells a crash from a lost connection.
  return link.open(`exec:trap "" HUP; ${reader} 2>/dev/null; echo "exit $?"`, signal);
}
