import type { ScriptOutcome, ScriptRequest } from '../wire/protocol.ts';

export type ToSandbox =
  | { type: 'run'; script: ScriptRequest }
  | { type: 'reply'; id: number; json: string }
  | { type: 'callback'; id: number; fn: number; json: string };

export type FromSandbox =
  | { type: 'loaded' }
  | { type: 'call'; id: number; json: string }
  /** `json` is a list of one value; it is missing when the callback threw. */
  | { type: 'returned'; id: number; json?: string }
  | { type: 'write'; stream: 'stdout' | 'stderr'; text: string }
  | { type: 'end'; outcome: ScriptOutcome; reusable: boolean };

/** What the code inside QuickJS sends its thread. */
export type FromGuest =
  | Exclude<FromSandbox, { type: 'loaded' | 'end' }>
  | { type: 'timer'; id: number; ms: number }
  | { type: 'exit'; code: number }
  | { type: 'failed'; name: string; message: string; stack: string };

export type ToGuest = Exclude<ToSandbox, { type: 'run' }> | { type: 'timer'; id: number };
