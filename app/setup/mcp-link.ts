import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { JsonFile } from '../store/json-file.ts';
import { type Computer, cliOf } from './computer.ts';
import { type Link, NAME } from './link.ts';
import type { ServerEntry, ServerList } from './server-list.ts';
import { about, editText, readText } from './text-file.ts';

// These place the host's socket, and MCP clients start their servers with a bare environment.
const PASSED_ON = ['PHONE_HARNESS_HOME', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME', 'XDG_CACHE_HOME'];

/** Other tools' entries that ours took the place of, by file. */
const schema = z.looseObject({ replaced: z.record(z.string(), z.record(z.string(), z.unknown())).default({}) });

function isOurs(entry: ServerEntry | undefined): entry is ServerEntry {
  return Array.isArray(entry?.args) && String(entry.args[0]).endsWith('phone-harness.cjs');
}

/** Our entry in an agent's list of MCP servers. */
export function mcpLink(computer: Computer, path: string, list: ServerList): Link {
  const record = new JsonFile(join(computer.paths.state, 'setup.json'), { schema });

  /** What the owner added to our entry stays. */
  function wanted(old: ServerEntry = {}): ServerEntry {
    const { node, script } = cliOf(computer);
    const passed = PASSED_ON.filter((name) => computer.env[name]).map((name) => [name, computer.env[name]]);
    const env = { ...Object.fromEntries(passed), ...(old.env as object | undefined) };
    const args = [script, ...(Array.isArray(old.args) ? old.args.slice(1) : ['mcp'])];
    return { ...old, command: node, args, ...(Object.keys(env).length > 0 && { env }) };
  }

  return {
    path,
    state() {
      const entry = about(path, () => list.get(readText(path), NAME));
      if (!entry) return 'absent';
      if (!isOurs(entry)) return 'foreign';
      return isDeepStrictEqual(entry, wanted(entry)) ? 'current' : 'outdated';
    },
    add() {
      editText(path, (text) => {
        const old = list.get(text, NAME);
        if (isOurs(old)) return isDeepStrictEqual(old, wanted(old)) ? text : list.set(text, NAME, wanted(old));
        if (old) record.update(({ replaced }) => Object.assign(replaced, { [path]: old }));
        return list.set(text, NAME, wanted());
      });
    },
    remove() {
      const replaced = record.read().replaced[path];
      editText(path, (text) => (isOurs(list.get(text, NAME)) ? list.set(text, NAME, replaced) : text));
      if (replaced) record.update((draft) => delete draft.replaced[path]);
    },
  };
}
