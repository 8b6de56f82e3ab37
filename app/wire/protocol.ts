import type { Agent } from '../common/agent.ts';
import type { PhoneSelector } from '../phones/phone.ts';

/** Opens a session. It is the first request on a connection, unless that is `join`, `status`, `open` or `quit`. */
export interface Hello {
  version: string;
  name: string;
  via: Exclude<Agent['via'], 'flow' | 'mcp-http'>;
  /** From an earlier welcome, to carry on as the same agent. */
  token?: string;
  selector: PhoneSelector;
  variables: Record<string, string>;
}

/** `replaced` means that the host is out of date and is stopping: start a new one. */
export type Welcome = { replaced: true } | { replaced?: false; token: string; joinKey: string };

export interface CallRequest {
  name: string;
  args?: Record<string, unknown>;
  selector?: PhoneSelector;
}

export interface CommandOutcome {
  result: unknown;
  text: string;
  exitCode: number;
}

export interface ScriptRequest {
  source: string;
  filename: string;
  /** The text of the workspace's `agent_helpers.ts`. */
  helpers?: string;
  timeoutSeconds?: number;
}

export interface ScriptOutcome {
  exitCode: number;
  /** What went wrong and at which of the script's lines. Empty on success. */
  report: string;
}

/** What an agent can ask of the host. Nothing here answers a prompt or changes the policy. */
export interface AgentMethods {
  hello: [Hello, Welcome];
  /** Shares another connection's session, as a Python process shares its shim's. */
  join: [{ key: string }, undefined];
  call: [CallRequest, unknown];
  /** A call whose result also comes as text for a terminal. */
  command: [CallRequest, CommandOutcome];
  script: [ScriptRequest, ScriptOutcome];
  /** Brackets a script that runs in the caller's own interpreter. `end` gives the actions that it did. */
  begin: [{ source: string }, undefined];
  end: [undefined, string[]];
  /** Never answered, but fails with the reason once that script is interrupted. */
  interruption: [undefined, undefined];
  open: [undefined, undefined];
  quit: [undefined, true];
  status: [
    undefined,
    { version: string; kind: 'desktop' | 'headless'; pid: number; onDemand: boolean; attached: boolean },
  ];
}

export const MAX_SCRIPT_BYTES = 1024 * 1024;
export const MAX_FILE_BYTES = 45 * 1024 * 1024;

/** The variables that choose a phone. They belong to each command, never to the host. */
export const SELECTOR_VARIABLES = {
  platform: 'PHONE_HARNESS_PLATFORM',
  serial: 'ANDROID_SERIAL',
  session: 'PHONE_HARNESS_SESSION',
} as const;

export function selectorOf(env: NodeJS.ProcessEnv): PhoneSelector {
  return Object.fromEntries(
    Object.entries(SELECTOR_VARIABLES).flatMap(([key, name]) => (env[name] ? [[key, env[name]]] : [])),
  );
}
