import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import type { Server } from 'node:net';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { codeOf, HarnessError, isError, messageOf } from '../common/errors.ts';
import type { Paths } from '../common/services.ts';
import { writePrivate } from '../store/json-file.ts';
import { addressFile, PIPE_PREFIX, readAddress, runFolder } from '../wire/address.ts';
import { askHost, quitHost } from '../wire/dial.ts';
import type { AgentMethods } from '../wire/protocol.ts';

// sun_path holds 104 bytes on macOS and 108 on Linux.
const MAX_SOCKET_PATH_BYTES = 100;

export type HostStatus = AgentMethods['status'][1];

function privateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stat = lstatSync(folder);
  if (!stat.isDirectory() || stat.uid !== process.getuid?.()) {
    throw new HarnessError(
      'SetupError',
      `${folder} is not a folder of your own. Remove it, or set PHONE_HARNESS_HOME.`,
    );
  }
  chmodSync(folder, 0o700);
}

function freshAddress(paths: Paths): string {
  // A pipe's default rights let only its user write to it. A new name each time stops another user taking it first.
  if (process.platform === 'win32') return `${PIPE_PREFIX}${process.pid}-${randomBytes(16).toString('hex')}`;
  let socket = join(runFolder(paths), 'host.sock');
  if (Buffer.byteLength(socket) > MAX_SOCKET_PATH_BYTES) {
    const name = createHash('sha256').update(socket).digest('hex').slice(0, 16);
    socket = `/tmp/phone-harness-${process.getuid?.()}/${name}.sock`;
  }
  privateFolder(dirname(socket));
  rmSync(socket, { force: true });
  return socket;
}

/**
 * Makes `server` the one host for these paths. A running host stays unless `outranks` says that this one replaces it.
 * The lock is held only while claiming, so a host that is killed leaves nothing to wait for.
 */
export async function claimSocket(
  server: Server,
  paths: Paths,
  outranks: (running: HostStatus) => boolean,
): Promise<void> {
  try {
    mkdirSync(runFolder(paths), { recursive: true, mode: 0o700 });
    const unlock = await lock(runFolder(paths), {
      stale: 5000,
      retries: { retries: 600, factor: 1, minTimeout: 25 },
      onCompromised: () => {},
    });
    try {
      const running = await askHost(paths, 'status');
      if (running && !outranks(running)) {
        const message = `Phone Harness is already running (process ${running.pid}). \`phone-harness open\` shows it, and \`phone-harness quit\` stops it.`;
        throw new HarnessError('SetupError', message, { running: true });
      }
      await quitHost(paths);
      const address = freshAddress(paths);
      await once(server.listen({ path: address, backlog: 512 }), 'listening');
      if (process.platform !== 'win32') chmodSync(address, 0o600);
      if (readAddress(paths) !== address) writePrivate(addressFile(paths), address);
    } finally {
      await unlock().catch(() => {});
    }
  } catch (error) {
    server.close();
    if (isError(error)) throw error;
    const cause = codeOf(error) ?? messageOf(error);
    throw new HarnessError(
      'SetupError',
      `Cannot start in ${runFolder(paths)} (${cause}). Make it writable, or set PHONE_HARNESS_HOME.`,
    );
  }
}
