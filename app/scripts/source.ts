import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../common/decode-text.ts';
import { codeOf, HarnessError, isError } from '../common/errors.ts';
import { MAX_SCRIPT_BYTES } from '../wire/protocol.ts';

export type Language = 'python' | 'typescript';

/** A script as text with plain newlines, from a file or, for `-`, from standard input. */
export async function readSource(path: string): Promise<string> {
  const label = path === '-' ? 'The script' : path;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_SCRIPT_BYTES)
        throw new HarnessError('LimitExceeded', `${label} is larger than 1 MB. Split it up.`);
      chunks.push(chunk);
    }
    const text = decodeText(Buffer.concat(chunks));
    if (text.includes('\0')) throw new TypeError('not text');
    return text.replace(/\r\n?/g, '\n');
  } catch (error) {
    if (isError(error)) throw error;
    if (error instanceof TypeError)
      throw new HarnessError('SetupError', `${label} is not UTF-8 text. Save it as UTF-8.`);
    throw new HarnessError('FileNotFound', `Cannot read ${label} (${codeOf(error)}). Check the path.`);
  }
}

/** A file goes by its extension; a piped script is Python unless its first non-blank line starts with `//`. */
export function languageOf(path: string, source: string): Language {
  if (path === '-') return source.trimStart().startsWith('//') ? 'typescript' : 'python';
  if (/\.py$/i.test(path)) return 'python';
  if (/\.m?[jt]s$/i.test(path)) return 'typescript';
  throw new HarnessError('BadArgument', `Cannot tell the language of ${path}. Give it the ending .ts, .js or .py.`);
}

export async function readHelpers(workspace: string): Promise<string | undefined> {
  const file = join(workspace, 'agent_helpers.ts');
  return existsSync(file) ? readSource(file) : undefined;
}
