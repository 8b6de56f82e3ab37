import type { Agent } from '../common/agent.ts';
import type { Action } from '../phones/actions.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import type { Reading } from '../screen/model.ts';
import type { Screen } from '../screen/screen.ts';

/** An agent at work on a phone. */
export interface Sitting {
  agent: Agent;
  phone: PhoneEyes;
  screen: Screen;
  signal: AbortSignal;
  /** Tells the agent that it is waiting for the owner. */
  notice(line: string): void;
}

/** What an agent's calls may see of a phone. */
export interface Veiled {
  eyes: PhoneEyes;
  screen: Screen;
}

export interface ActionRequest extends Sitting {
  action: Action;
  /** Taken by the same call just now, with no action since. */
  reading?: Reading;
  neverAsk?: boolean;
}

/** An action that reached the phone. */
export interface Passed<T> {
  result: T;
  /** Whether it was one that needs consent, however that was given. Such an action is never repeated for the agent. */
  consented: boolean;
  /** The reading that it was judged on, if it needed one. */
  reading?: Reading;
  /** One masked line, such as `Tap "Send" in Messages`. */
  summary: string;
}

/** A question for the owner about something off the screen. */
export interface Confirmation {
  agent?: Agent;
  kind: 'setting' | 'billing' | 'wipe' | 'pairing' | 'policy' | 'update' | 'download' | 'practice';
  sentence: string;
  detail?: string;
  signal: AbortSignal;
  notice?(line: string): void;
}

/** The `reason` in the data of every `ConsentDenied`. */
export type DenialReason =
  'denied' | 'expired' | 'nobody-attached' | 'refused' | 'stopped' | 'paused' | 'screen-changed' | 'needs-consent';

/** Consent as the dispatcher sees it. A no is always a thrown `ConsentDenied`. Nothing here can say yes. */
export interface Gate {
  /** Runs before each call on a phone. Throws while stopped, and waits while paused. */
  admit(sitting: Sitting): Promise<void>;
  /** Aborts an admitted call if its phone is handed to the person. Returns the way to stop watching. */
  watch(sitting: Sitting, abort: (reason: unknown) => void): () => void;
  /** The phone and its screen for an agent's calls: they refuse to show a blocked app. The same objects each time. */
  veil(sitting: Sitting): Veiled;
  /** Aborts when the owner presses Stop. A new one takes its place on Resume. */
  readonly stopped: AbortSignal;
  /** Asks first in the mode that wants every script approved. */
  beforeScript(script: {
    agent: Agent;
    source(): string;
    signal: AbortSignal;
    notice(line: string): void;
  }): Promise<void>;
  /** Judges, asks if need be, looks again, calls `perform` and records the outcome. Pause aborts the signal. */
  pass<T>(request: ActionRequest, perform: (signal: AbortSignal) => Promise<T>): Promise<Passed<T>>;
  confirm(question: Confirmation): Promise<void>;
  /** Masks what must not reach an agent in a result or an error message. Other values pass through unchanged. */
  redact<T>(value: T): T;
}
