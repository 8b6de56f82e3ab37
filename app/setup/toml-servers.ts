import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import type { ServerEntry, ServerList } from './server-list.ts';
import { lineEndOf } from './text-file.ts';

const KEY = 'mcp_servers';

function read(text: string): { servers: Record<string, ServerEntry | undefined>; rest: object } {
  try {
    const { [KEY]: servers = {}, ...rest } = structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }));
    return { servers: servers as Record<string, ServerEntry>, rest };
  } catch (error) {
    throw error instanceof TomlError ? new Error(`its TOML is damaged at line ${error.line}`) : error;
  }
}

/** Drops the entry's tables and their keys. Comments stay, since one may introduce the next table. */
function withoutTables(text: string, name: string): string {
  const header = new RegExp(`^\\s*\\[\\s*["']?${KEY}["']?\\s*\\.\\s*["']?${name}["']?\\s*[.\\]]`);
  const kept: string[] = [];
  let inside = false;
  for (const line of text.split(/(?<=\n)/)) {
    if (/^\s*\[/.test(line)) inside = header.test(line);
    if (!inside || /^\s*(#|$)/.test(line)) kept.push(line);
    else if (header.test(line) && kept.at(-1)?.trim() === '') kept.pop();
  }
  return kept.join('');
}

function means(text: string, expected: ReturnType<typeof read>): boolean {
  try {
    return isDeepStrictEqual(read(text), expected);
  } catch {
    return false;
  }
}

/** `[mcp_servers.NAME]` in a TOML file. Lines are edited to keep the comments, and the result is parsed as proof. */
export const tomlServers: ServerList = {
  get: (text, name) => read(text).servers[name],
  set(text, name, entry) {
    const expected = read(text);
    if (entry) expected.servers = { ...expected.servers, [name]: entry };
    else if (!expected.servers[name]) return text;
    else delete expected.servers[name];

    let changed = withoutTables(text, name);
    if (entry) {
      const gap = changed === '' ? '' : changed.endsWith('\n') ? '\n' : '\n\n';
      changed += `${gap}${stringify({ [KEY]: { [name]: entry } }).trim()}\n`.replaceAll('\n', lineEndOf(text));
    }
    if (!means(changed, expected)) throw new Error(`its servers are not written as [${KEY}.NAME] tables`);
    return changed;
  },
};
