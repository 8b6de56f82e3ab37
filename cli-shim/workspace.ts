import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { decodeText } from '../app/common/decode-text.ts';
import { codeOf, HarnessError } from '../app/common/errors.ts';
import { expandHome } from '../app/store/paths.ts';

/** The agent's own folder, where the Python tool keeps it. `PHONE_HARNESS_HOME` does not move it. */
export function workspaceOf(env: NodeJS.ProcessEnv): string {
  if (env.PH_AGENT_WORKSPACE !== undefined) return resolve(expandHome(env.PH_AGENT_WORKSPACE));
  const dotted = join(homedir(), '.phone-harness');
  if (existsSync(join(dotted, 'agent-workspace')) || !existsSync(join(dotted, '.git')))
    return join(dotted, 'agent-workspace');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'phone-harness', 'agent-workspace');
}

/** Fills in unset variables from the workspace's `.env`. */
export function loadWorkspaceVariables(env: NodeJS.ProcessEnv): void {
  const file = join(workspaceOf(env), '.env');
  // A folder of that name is a Python virtual environment.
  if (!existsSync(file) || !statSync(file).isFile()) return;
  try {
    for (const [name, value] of Object.entries(parseEnv(decodeText(readFileSync(file))))) env[name] ??= value;
  } catch (error) {
    throw new HarnessError('SetupError', `Cannot read ${file} (${codeOf(error)}). Make it readable UTF-8 text.`);
  }
}

/** A copy of the environment with no keys, tokens or secrets in it. */
export function withoutSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/_(API_KEY|TOKEN|SECRET)$/i.test(name)));
}
