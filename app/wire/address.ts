import { readFileSync } from 'node:fs';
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
