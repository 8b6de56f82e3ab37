import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';

/** The agent's own folder, where the Python tool keeps it. `PHONE_HARNESS_HOME` does not move it. */
export function workspaceOf(env: NodeJS.ProcessEnv): string {
  if (env.PH_AGENT_WORKSPACE !== undefined)
    return resolve(env.PH_AGENT_WORKSPACE.replace(/^~(?=$|[\\/])/, () => homedir()));
  const dotted = join(homedir(), '.phone-harness');
  if (existsSync(join(dotted, 'agent-workspace')) || !existsSync(join(dotted, '.git')))
    return join(dotted, 'agent-workspace');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'phone-harness', 'agent-workspace');
}

/** Fills in unset variables from the workspace's `.env`. */
export function loadWorkspaceVariables(env: NodeJS.ProcessEnv): void {
  const file = join(workspaceOf(env), '.env');
  if (!existsSync(file)) return;
  for (const [name, value] of Object.entries(parseEnv(new TextDecoder().decode(readFileSync(file)))))
    env[name] ??= value;
}

/** A copy of the environment with no keys, tokens or secrets in it. */
export function withoutSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/_(API_KEY|TOKEN|SECRET)$/i.test(name)));
}
