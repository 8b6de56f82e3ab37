import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Paths } from '../app/common/services.ts';
import { runFolder } from '../app/wire/address.ts';

const MAX_REMEMBERED = 100;
const KNOWN_AGENTS = {
  CLAUDECODE: 'Claude Code',
  CODEX_THREAD_ID: 'Codex',
  CODEX_SANDBOX: 'Codex',
  CURSOR_AGENT: 'Cursor',
  GEMINI_CLI: 'Gemini CLI',
};
const CONVERSATION_VARIABLES = [
  'CLAUDE_CODE_SESSION_ID',
  'CODEX_THREAD_ID',
  'TERM_SESSION_ID',
  'WT_SESSION',
  'TMUX_PANE',
];

export function agentName(env: NodeJS.ProcessEnv): string {
  return (
    env.PH_CLIENT || Object.entries(KNOWN_AGENTS).find(([variable]) => env[variable])?.[1] || 'A command-line agent'
  );
}

/**
 * Where an agent's token waits between its commands, so that a standing grant outlasts one script.
 * Losing the file costs one more prompt, so no failure here is an error.
 */
export function tokenStore(paths: Paths, env: NodeJS.ProcessEnv) {
  const file = join(runFolder(paths), 'agents.json');
  const key = JSON.stringify([agentName(env), process.cwd(), ...CONVERSATION_VARIABLES.map((name) => env[name])]);
  const load = (): Map<string, string> => {
    try {
      return new Map(JSON.parse(readFileSync(file, 'utf8')));
    } catch {
      return new Map();
    }
  };
  return {
    read: () => load().get(key),
    write(token: string): void {
      try {
        writeFileSync(file, JSON.stringify([...load().set(key, token)].slice(-MAX_REMEMBERED)), { mode: 0o600 });
      } catch {}
    },
  };
}
