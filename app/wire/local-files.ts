import { mkdtemp, open, readFile, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, extname, join, resolve } from 'node:path';
import type { Caller } from '../calls/call.ts';
import { codeOf, HarnessError, isError, messageOf } from '../common/errors.ts';
import { replaceFile } from '../common/replace-file.ts';
import { expandHome, pathsFor } from '../store/paths.ts';
import { isOwnFile } from './own-folders.ts';
import { MAX_FILE_BYTES } from './protocol.ts';

const IMAGE = /^\.(png|jpe?g)$/i;
const TRACE_HEADER = /^.*"trace"\s*:\s*"phone-harness"/;

/** Whether a file may give way to one called `name`. Logs and data sets end in .jsonl too, so a trace must show it. */
async function isSameKind(target: string, name: string): Promise<boolean> {
  if (IMAGE.test(extname(name))) return IMAGE.test(extname(target));
  if (extname(target) !== extname(name)) return false;
  if (extname(name) !== '.jsonl') return true;
  const file = await open(target);
  const { buffer } = await file.read().finally(() => file.close());
  return TRACE_HEADER.test(buffer.toString());
}

/**
 * Files as the process that runs this may read and write them, with relative paths taken from `folder`.
 * A sandboxed script saves through this, so nothing that it names may be among the host's own files.
 */
export function localFiles(folder: string, own = pathsFor(process.env)): Pick<Caller, 'saveFile' | 'readFile'> {
  const locate = (path: string) => resolve(folder, expandHome(path));
  let scratch: Promise<string> | undefined;
  let saved = 0;

  async function targetOf(path: string | null | undefined, name: string): Promise<string> {
    if (!path) {
      scratch ??= mkdtemp(join(tmpdir(), 'phone-harness-'));
      return join(await scratch, ++saved === 1 ? basename(name) : `${saved}-${basename(name)}`);
    }
    const target = locate(path);
    if (isOwnFile(own, target)) {
      throw new HarnessError(
        'BadArgument',
        `${target} is among Phone Harness's own files, so nothing was saved. Choose another folder, or give no path.`,
      );
    }
    const existing = await stat(target).catch(() => undefined);
    if (existing && (!existing.isFile() || (existing.size > 0 && !(await isSameKind(target, name))))) {
      throw new HarnessError(
        'BadArgument',
        `${target} exists and is not a ${name.endsWith('.jsonl') ? 'trace' : extname(name)} file, so it was left alone. Choose another name.`,
      );
    }
    return target;
  }

  return {
    async saveFile({ path, name, bytes }) {
      try {
        const target = await targetOf(path, name);
        replaceFile(target, bytes);
        return target;
      } catch (error) {
        if (isError(error)) throw error;
        throw new HarnessError(
          'StoreError',
          `Could not save ${path ?? name} (${codeOf(error) ?? messageOf(error)}). Choose a folder that has room and that you can write to.`,
        );
      }
    },
    async readFile(path) {
      const source = locate(path);
      const found = await stat(source).catch(() => undefined);
      if (!found?.isFile()) throw new HarnessError('FileNotFound', `There is no file ${source}. Check the path.`);
      if (found.size > MAX_FILE_BYTES)
        throw new HarnessError('LimitExceeded', `${source} is larger than 45 MB, the most that can be sent.`);
      const bytes = await readFile(source).catch((error) => {
        throw new HarnessError('StoreError', `Could not read ${source} (${codeOf(error)}). Check its permissions.`);
      });
      return { name: basename(source), bytes };
    },
  };
}
