import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Replaces a file in one step, or leaves the old one whole. A link is followed, and the old mode is kept unless one is
 * given. The atomic-write packages are no use here: they take a short write on a full disk for success.
 */
export function replaceFile(path: string, data: string | Uint8Array, mode?: number): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  mkdirSync(dirname(target), { recursive: true, mode: mode === 0o600 ? 0o700 : undefined });
  try {
    const rights = mode ?? (exists ? statSync(target).mode : undefined);
    writeFileSync(partial, data, { mode: rights, flush: true });
    if (rights !== undefined) chmodSync(partial, rights);
    renameSync(partial, target);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
