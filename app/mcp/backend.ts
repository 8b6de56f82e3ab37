import type { CallerIo } from '../calls/session.ts';
import type { ScriptOutcome, ScriptRequest } from '../wire/protocol.ts';

export interface Output {
  stdout(text: string): void;
  stderr(text: string): void;
}

/** One MCP client's session with the host: over the agent socket for stdio, or in the host's own process for HTTP. */
export interface Backend {
  call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<unknown>;
  typescript(script: ScriptRequest, signal: AbortSignal): Promise<ScriptOutcome>;
  /** Missing over HTTP. */
  python?(
    script: { source: string; timeoutSeconds: number },
    output: Output,
    signal: AbortSignal,
  ): Promise<ScriptOutcome>;
  /** Aborts when the host goes away. */
  readonly closed: AbortSignal;
  close(): void;
}

export interface Door {
  workspace: string;
  files: Pick<CallerIo, 'saveFile' | 'readFile'>;
  open(clientName: string, io: CallerIo): Promise<Backend>;
}
