import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { codeOf, HarnessError, isError, messageOf } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { replaceFile } from '../common/replace-file.ts';

const MAX_BYTES = 4 * 1024 * 1024;
const BOM = '\ufeff';

const CAUSES: Record<string, string> = {
  EACCES: 'it is read-only, or belongs to another user',
  EPERM: 'it is read-only, or open in another program',
  EROFS: 'it is on a read-only disk',
  ENOSPC: 'the disk is full',
  EISDIR: 'it is a folder',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not saved as UTF-8',
};

/** Runs `work` on someone else's file, and turns any failure into one message that names the file. */
export function about<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (isError(error)) throw error;
    const cause = CAUSES[codeOf(error) ?? ''] ?? inertLine(messageOf(error));
    throw new HarnessError('SetupError', `${path} was left as it is, because ${cause}. Put that right and try again.`);
  }
}

function load(path: string): { bom: string; text: string } {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) return { bom: '', text: '' };
  if (size > MAX_BYTES) throw new Error('it is larger than 4 MB');
  const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  return text.startsWith(BOM) ? { bom: BOM, text: text.slice(1) } : { bom: '', text };
}

/** A file's text without its BOM. A missing file is empty. */
export function readText(path: string): string {
  return about(path, () => load(path).text);
}

/** Changes a file in one step, keeping its BOM, its mode and any link that leads to it. */
export function editText(path: string, change: (text: string) => string): void {
  about(path, () => {
    const { bom, text } = load(path);
    const changed = change(text);
    if (changed === text) return;
    // Replacing by rename would get round a read-only mode.
    if (existsSync(path)) accessSync(path, constants.W_OK);
    replaceFile(path, bom + changed);
  });
}

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
