import { randomUUID } from 'node:crypto';
import { createStore } from 'zustand/vanilla';
import type { Agent } from '../common/agent.ts';
import { HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { presence } from '../host/presence.ts';
import type { Bounds, Rect } from '../screen/model.ts';
import type { Confirmation } from './gate.ts';
import { reached } from './reached.ts';
import type { Risk } from './verdict.ts';

/** Agents' tools give up after a minute or two, so nothing keeps one waiting longer than this. */
export const PATIENCE_MS = 50_000;
/** A click meant for whatever was there before must not land on Allow. */
export const INERT_MS = 500;
/** Long enough for a page to reload. */
const ABSENCE_MS = 3000;
const MAX_WAITING = 20;

type PromptKind = Risk | Confirmation['kind'] | 'script' | 'budget' | 'loop';

export interface Question {
  kind: PromptKind;
  /** From our own reading of the screen: what, in which app, with the draft or price. */
  sentence: string;
  /** `name`, `task` and `step` are the agent's own claims. */
  agent?: Agent;
  phone?: { id: string; label: string };
  /** `ring` is in the units of `bounds`. */
  picture?: { jpeg: Uint8Array; bounds: Bounds; ring?: Rect };
  draft?: string;
  price?: string;
  /** A command, an address or a script's source, to be shown whole. */
  detail?: string;
  /** The owner approved the very same thing moments ago. */
  repeat?: boolean;
  /** Set when a yes is kept for good: what is at stake, where the request came from and how it ends. */
  lasting?: string[];
  /** The label of the standing grant, where one is offered. */
  grant?: string;
}

export interface Prompt extends Question {
  id: string;
  /** Milliseconds since the epoch. */
  expiresAt: number;
}

export type Choice = 'once' | 'grant' | 'deny';
export interface Answer {
  choice: Choice | 'expired' | 'nobody-attached';
  note?: string;
}

/** The questions that wait for the owner. Only the first can be allowed. */
export class Prompts {
  readonly topic = createStore<{ prompts: Prompt[] }>(() => ({ prompts: [] }));
  readonly #settlers = new Map<string, (answer: Answer) => void>();
  /** How many actions are moving the desktop's own mouse or keyboard. */
  readonly #synthetic = createStore(() => ({ running: 0 }));
  readonly #presence;
  #firstSince = 0;
  #absence: NodeJS.Timeout | undefined;

  constructor(services: Services) {
    this.#presence = services.use(presence);
    this.#presence.subscribe(() => {
      clearTimeout(this.#absence);
      if (this.#presence.attached()) return;
      this.#absence = setTimeout(() => {
        for (const settle of this.#settlers.values()) settle({ choice: 'nobody-attached' });
      }, ABSENCE_MS).unref();
    });
  }

  async ask(question: Question, signal: AbortSignal, notice?: (line: string) => void): Promise<Answer> {
    while (this.#synthetic.getState().running > 0) await reached(this.#synthetic, (now) => now.running === 0, signal);
    signal.throwIfAborted();
    if (!this.#presence.attached()) return { choice: 'nobody-attached' };
    if (this.#settlers.size >= MAX_WAITING) {
      throw new HarnessError('LimitExceeded', `${MAX_WAITING} prompts already wait for the owner. Try again later.`);
    }
    const id = randomUUID();
    let expiry: NodeJS.Timeout | undefined;
    let withdraw = () => {};
    try {
      return await new Promise<Answer>((resolve, reject) => {
        withdraw = () => reject(signal.reason);
        signal.addEventListener('abort', withdraw);
        expiry = setTimeout(() => resolve({ choice: 'expired' }), PATIENCE_MS).unref();
        this.#settlers.set(id, resolve);
        const agent = question.agent && claimsOf(question.agent);
        this.#publish([...this.#waiting, { ...question, agent, id, expiresAt: Date.now() + PATIENCE_MS }]);
        notice?.('Waiting for the owner to approve this in Phone Harness…');
      });
    } finally {
      clearTimeout(expiry);
      signal.removeEventListener('abort', withdraw);
      this.#settlers.delete(id);
      this.#publish(this.#waiting.filter((prompt) => prompt.id !== id));
    }
  }

  /** False when the answer does not count: the prompt is gone, or Allow came too soon or out of turn. */
  answer(id: string, choice: Choice, note?: string): boolean {
    const settle = this.#settlers.get(id);
    const [first] = this.#waiting;
    // Timers stand still while the computer sleeps, so the clock decides too.
    const armed = first?.id === id && Date.now() < first.expiresAt && performance.now() - this.#firstSince >= INERT_MS;
    if (!settle || (choice !== 'deny' && !armed) || (choice === 'grant' && !first?.grant)) return false;
    this.#settlers.delete(id);
    settle({ choice, note: inertLine(note ?? '', 500) || undefined });
    return true;
  }

  /** Runs input that goes through the desktop's mouse and keyboard, at a time when no popup is there to receive it. */
  async withoutPopup<T>(work: (waited: boolean) => Promise<T>, signal: AbortSignal): Promise<T> {
    const waited = this.#waiting.length > 0;
    while (this.#waiting.length > 0) await reached(this.topic, (now) => now.prompts.length === 0, signal);
    this.#synthetic.setState(({ running }) => ({ running: running + 1 }));
    try {
      return await work(waited);
    } finally {
      this.#synthetic.setState(({ running }) => ({ running: running - 1 }));
    }
  }

  get #waiting(): Prompt[] {
    return this.topic.getState().prompts;
  }

  #publish(prompts: Prompt[]): void {
    if (prompts[0]?.id !== this.#waiting[0]?.id) this.#firstSince = performance.now();
    this.topic.setState({ prompts });
  }
}

/** A copy that is safe to show, since the agent may change its task and step later. */
export function claimsOf(agent: Agent): Agent {
  return { ...agent, name: inertLine(agent.name, 60), task: inertLine(agent.task), step: inertLine(agent.step) };
}

export const prompts = (services: Services) => new Prompts(services);
