import type { ErrorRecord } from './errors.ts';

/**
 * The UI bridge. Under Electron these are structured-clone messages through `window.phoneHarness`;
 * under `serve` they are MessagePack over a WebSocket.
 */
export type ToHost =
  | { type: 'command' | 'stream'; id: number; name: string; args: unknown }
  | { type: 'topic'; id: number; name: string }
  /** The window has taken a stream's item and wants the next. */
  | { type: 'more'; id: number }
  | { type: 'cancel'; id: number };

export type ToWindow =
  /** A topic's state or a stream's item. */
  | { type: 'item'; id: number; value: unknown }
  /** A command's result, or the end of a stream. */
  | { type: 'done'; id: number; value: unknown }
  | { type: 'error'; id: number; error: ErrorRecord };

/** What the preload exposes as `window.phoneHarness`. */
export interface DesktopBridge {
  send(message: ToHost): void;
  onMessage(listener: (message: ToWindow) => void): void;
}
