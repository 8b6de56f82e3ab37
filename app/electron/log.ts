import { statSync, writeFileSync } from 'node:fs';
import { format } from 'node:util';

const MAX_BYTES = 1024 * 1024;

/** An app opened from the desktop has no terminal, so its errors go to the file that `doctor` names. */
export function keepLog(path: string): void {
  const print = console.error;
  console.error = (...parts: unknown[]) => {
    if (process.stderr.isTTY) print(...parts);
    try {
      const flag = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES ? 'w' : 'a';
      writeFileSync(path, `${new Date().toISOString()} ${format(...parts)}\n`, { flag, mode: 0o600 });
    } catch {
      // There is nowhere left to say so.
    }
  };
  // Electron's own handler is a modal box, which would freeze the host and every prompt with it.
  process.on('uncaughtException', (error) => console.error(error));
}
