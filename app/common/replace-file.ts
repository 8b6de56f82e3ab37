import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';

/** A rename that tries again for a while: Windows refuses one while any program has the file open. */
export function renameStubbornly(from: string, to: string): void {
  stubborn.retry.renameSync({ timeout: 2000 })(from, to);
}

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
    renameStubbornly(partial, target);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

/** Removes what `replaceFile` left in a folder when its process was killed. Such a file may hold an old secret. */
export function removePartials(folder: string): void {
  try {
    for (const name of readdirSync(folder)) if (/\.\d+\.partial$/.test(name)) rmSync(join(folder, name));
  } catch {
    // A folder that is missing or read-only has nothing that can be removed.
  }
}
