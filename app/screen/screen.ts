import type { ActionType } from '../phones/actions.ts';
import type { Frame, Point, Reading } from './model.ts';

export interface ReadOptions {
  signal: AbortSignal;
  /** `fill` (the default) uses OCR where the tree is missing or blank; `never` is the tree alone; `only` is OCR alone. */
  pixels?: 'fill' | 'never' | 'only';
  /** The longest that it waits for a moving screen to come to rest. */
  restMs?: number;
  /** The reading is to be shown and not aimed with, so it need not wait out a transition once the tree is final. */
  glance?: boolean;
}

export interface WaitOptions {
  signal: AbortSignal;
  timeoutMs: number;
}

/** Everything that is read from one phone. There is one for each phone, shared by agents, the gate and the live view. */
export interface Screen {
  /** The newest reading, however old. For display only. */
  readonly last: Reading | undefined;
  /** A fresh reading of the screen at rest, or an earlier one proven unchanged. Secret values are already removed. */
  read(options: ReadOptions): Promise<Reading>;
  capture(signal: AbortSignal): Promise<Frame>;
  /** Reads at once and after each change until `test` gives a truthy value; undefined at the timeout. */
  until<T>(test: (reading: Reading) => T | undefined | null | false, options: WaitOptions): Promise<T | undefined>;
  /** The same for a question that needs no reading, such as which app is in front. */
  poll<T>(ask: () => Promise<T | undefined | null | false>, options: WaitOptions): Promise<T | undefined>;
  /** True once the screen has come to rest; false at the timeout. */
  settle(options: WaitOptions & { quietMs?: number }): Promise<boolean>;
  /** The dispatcher calls this after every action, so that the next read allows for the phone's reaction. */
  touched(action?: ActionType, target?: { point?: Point; app?: string }): void;
  /** Milliseconds since the last action. */
  readonly sinceTouchMs: number;
  close(): void;
}
