import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Paths } from '../common/services.ts';

export function runFolder(paths: Paths): string {
  return join(paths.state, 'run');
}

export function hostLog(paths: Paths): string {
  return join(paths.state, 'host.log');
}

/** Holds the socket's path or the pipe's name. The host writes it, readable by its user alone. */
export function addressFile(paths: Paths): string {
  return join(runFolder(paths), 'host.address');
}

/** Where the last host listened; undefined before the first. */
export function readAddress(paths: Paths): string | undefined {
  try {
    return readFileSync(addressFile(paths), 'utf8') || undefined;
  } catch {
    return undefined;
  }
}

/** Every Windows pipe of ours is this, its host's process id, a dash and a random part. */
export const PIPE_PREFIX = '\\\\.\\pipe\\phone-harness-';

/**
 * Once a host has gone, another user can take its pipe's name, or its place in /tmp. Such a stranger could ask a caller
 * for its files, so a pipe counts only while its process lives and is ours to signal, and a socket only if it is ours.
 */
export function isStillOurs(paths: Paths, address: string): boolean {
  try {
    return address.startsWith(PIPE_PREFIX)
      ? process.kill(Number(/^(\d+)-/.exec(address.slice(PIPE_PREFIX.length))?.[1]), 0)
      : statSync(address).uid === statSync(addressFile(paths)).uid;
  } catch {
    return false;
  }
}
