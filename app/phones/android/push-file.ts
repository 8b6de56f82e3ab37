import { createHash } from 'node:crypto';
import { HarnessError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Action, ActionResult } from '../actions.ts';
import { type AdbLink, sh } from './link.ts';

const FOLDER = '/sdcard/Download';
const MAX_NAME_BYTES = 255;

/** Puts a file in Downloads, where pickers and galleries find it. A different file of that name is never replaced. */
export async function pushFile(
  link: AdbLink,
  { filename, bytes }: Action<'pushFile'>,
  signal: AbortSignal,
): Promise<ActionResult<'pushFile'>> {
  const name = inertLine(filename);
  if (/^\.*$|[\p{Cc}"*/:<>?\\|]/u.test(filename) || Buffer.byteLength(filename) > MAX_NAME_BYTES) {
    throw new HarnessError('BadArgument', `Android cannot store a file named "${name}". Rename it and try again.`);
  }
  const path = `${FOLDER}/${filename}`;
  const existing = await link.shell(sh`sha1sum ${path}`, signal);
  if (existing.exitCode !== 0) await link.push(bytes, path, signal);
  else if (!existing.stdout.includes(createHash('sha1').update(bytes).digest('hex'))) {
    throw new HarnessError('TransferError', `The phone's Downloads already has another "${name}". Rename yours.`);
  }
  const uri = `file://${FOLDER}/${encodeURIComponent(filename)}`;
  await link.shell(sh`am broadcast -a android.intent.action.MEDIA_SCANNER_SCAN_FILE -d ${uri}`, signal);
  const { lookup } = await import('mrmime');
  return { content_type: lookup(filename) ?? 'application/octet-stream', expires_at: null };
}
