import type { Point } from '../screen/model.ts';

export interface ShellResult {
  stdout: Buffer;
  stderr: Buffer;
  exitCode: number;
}

/** Given by a phone that checks whether its content moved. */
export type Movement = { moved: boolean } | undefined;

export type Orientation = 'portrait' | 'landscape_left' | 'landscape_right';

/** Everything that can be done to a phone: each action's fields and its result. Points are already on the screen. */
export interface Actions {
  tap: [Point, undefined];
  doubleTap: [Point, undefined];
  longPress: [Point & { durationMs: number }, undefined];
  drag: [{ from: Point; to: Point; durationMs: number; steps: number }, Movement];
  /** `dx, dy` is the finger's travel, centred on the point. The content moves that far and does not fling. */
  scroll: [Point & { dx: number; dy: number; steps: number }, Movement];
  /** Two fingers move from `fromSpan` apart to `toSpan` apart. */
  pinch: [Point & { fromSpan: number; toSpan: number; durationMs: number }, undefined];
  /** Lower case, with `+` between the keys of a chord. */
  key: [{ combo: string }, undefined];
  /** Appends to the focused field. A newline is Enter and `\b` is Backspace. */
  text: [{ text: string; delayMs: number; keystrokes: boolean }, undefined];
  /** Empties the focused field. */
  clear: [object, undefined];
  home: [object, undefined];
  back: [object, undefined];
  recents: [object, undefined];
  /** `app` is what `resolveApp` gave, on a phone that has it. The result is the app's id. */
  launch: [{ app: string; fresh: boolean }, string];
  openUrl: [{ url: string }, string | null];
  openSettings: [{ section: string }, undefined];
  shell: [{ command: string; timeoutMs: number }, ShellResult];
  getClipboard: [object, string];
  setClipboard: [{ text: string }, undefined];
  pushFile: [{ filename: string; bytes: Buffer }, { content_type: string; expires_at: number | null }];
  wake: [object, Record<string, unknown>];
  rotate: [{ to: Orientation }, Record<string, unknown>];
  resetInput: [object, Record<string, unknown>];
}

export type ActionType = keyof Actions;
export type Action<T extends ActionType = ActionType> = { [K in T]: { type: K } & Actions[K][0] }[T];
export type ActionResult<T extends ActionType> = Actions[T][1];

/**
 * What a phone can do; a missing entry is `Unsupported`. On abort a handler lifts any finger or key that is down.
 * It never sends an action again once its outcome is unknown.
 */
export type Hands = {
  [T in ActionType]?: (
    action: Action<T>,
    signal: AbortSignal,
    // biome-ignore lint/suspicious/noConfusingVoidType: lets a handler with no result end without a return
  ) => Promise<undefined extends ActionResult<T> ? ActionResult<T> | void : ActionResult<T>>;
};
