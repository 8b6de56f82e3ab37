import type { z } from 'zod';
import type { StoreApi } from 'zustand/vanilla';

/** State that the owner's windows follow. A zustand store is one; replace its state, never mutate it. */
export interface Topic<T = unknown> {
  getState: StoreApi<T>['getState'];
  subscribe(listener: () => void): () => void;
}

/** The window that a request came from. Under `serve` the one page is all of them. */
export type WindowRole = 'main' | 'consent' | 'popover' | 'page';

export interface OwnerContext {
  /** Aborts when the window goes away or cancels. */
  signal: AbortSignal;
  role: WindowRole;
}

export interface Command<Args extends z.ZodType = z.ZodType, Result = unknown> {
  args: Args;
  run(args: z.output<Args>, context: OwnerContext): Result | Promise<Result>;
}

export interface Stream<Args extends z.ZodType = z.ZodType, Item = unknown> {
  args: Args;
  /** The next item is pulled only when the window has taken the last. */
  run(args: z.output<Args>, context: OwnerContext): AsyncIterable<Item>;
}

/** One feature's part of the owner's door. No agent can reach it. Names are `feature.thing`, unique across panels. */
export interface Panel {
  topics?: Record<string, Topic>;
  commands?: Record<string, Command>;
  streams?: Record<string, Stream>;
}

export function command<Args extends z.ZodType, Result>(
  args: Args,
  run: Command<Args, Result>['run'],
): Command<Args, Result> {
  return { args, run };
}

export function stream<Args extends z.ZodType, Item>(args: Args, run: Stream<Args, Item>['run']): Stream<Args, Item> {
  return { args, run };
}
