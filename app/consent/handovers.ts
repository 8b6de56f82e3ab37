import { randomUUID } from 'node:crypto';
import { createStore } from 'zustand/vanilla';
import type { Agent } from '../common/agent.ts';
import { inertLine } from '../common/inert.ts';
import { denial, handedOver } from './denial.ts';
import type { Sitting } from './gate.ts';
import { claimsOf, PATIENCE_MS } from './prompts.ts';
import { reached } from './reached.ts';

/** How long a hand-over, or its outcome, is kept for an agent that has stopped asking after it. */
const KEPT_MS = 5 * 60_000;

export interface Handover {
  id: string;
  phone: { id: string; label: string };
  agent: Agent;
  /** What the agent asks the person to do: its own claim. */
  reason: string;
  /** Milliseconds since the epoch. */
  since: number;
}

interface HandoverOutcome {
  done: boolean;
  note?: string;
}

/** Phones whose controls an agent has handed to the person. */
class Handovers {
  readonly topic = createStore<{ handovers: Handover[] }>(() => ({ handovers: [] }));
  readonly #kept = new Map<string, { handover: Handover; outcome?: HandoverOutcome; lapse?: NodeJS.Timeout }>();

  on(phoneId: string): Handover | undefined {
    return this.topic.getState().handovers.find(({ phone }) => phone.id === phoneId);
  }

  /** The person may be entering a secret, so no agent acts on the phone or reads it meanwhile. True if it had to wait. */
  async admit({ agent, phone, signal, notice }: Sitting): Promise<boolean> {
    const open = () => this.on(phone.info.id);
    if (!open()) return false;
    if (open()?.agent.identity === agent.identity) throw handedOver();
    notice('The owner has the controls. Waiting for them to finish…');
    if (await reached(this.topic, () => !open(), signal, PATIENCE_MS)) return true;
    throw denial('paused', 'go on');
  }

  /** The hand-over that this agent began on this phone and has not yet heard the end of. */
  begunBy(agent: Agent, phoneId: string): Handover | undefined {
    return [...this.#kept.values()]
      .map(({ handover }) => handover)
      .find((handover) => handover.phone.id === phoneId && handover.agent.identity === agent.identity);
  }

  begin(agent: Agent, { id, label }: Handover['phone'], reason: string): Handover {
    const handover = {
      id: randomUUID(),
      phone: { id, label },
      agent: claimsOf(agent),
      reason: inertLine(reason, 500),
      since: Date.now(),
    };
    this.#kept.set(handover.id, { handover });
    this.#publish();
    return handover;
  }

  /** Undefined if the person is still at it after `timeoutMs`. An outcome is given once. */
  async outcome(id: string, signal: AbortSignal, timeoutMs: number): Promise<HandoverOutcome | undefined> {
    const kept = this.#kept.get(id);
    if (!kept) return { done: false };
    clearTimeout(kept.lapse);
    kept.lapse = setTimeout(() => this.forget(id), timeoutMs + KEPT_MS).unref();
    await reached(this.topic, () => kept.outcome !== undefined || !this.#kept.has(id), signal, timeoutMs);
    if (!this.#kept.has(id)) return kept.outcome ?? { done: false };
    if (kept.outcome) this.forget(id);
    return kept.outcome;
  }

  finish(id: string, done: boolean, note?: string): Handover | undefined {
    const kept = this.#kept.get(id);
    if (!kept || kept.outcome) return undefined;
    kept.outcome = { done, note: inertLine(note ?? '', 500) || undefined };
    this.#publish();
    return kept.handover;
  }

  /** With no id, all of them. */
  forget(id?: string): void {
    for (const key of id === undefined ? [...this.#kept.keys()] : [id]) {
      clearTimeout(this.#kept.get(key)?.lapse);
      this.#kept.delete(key);
    }
    this.#publish();
  }

  #publish(): void {
    const open = [...this.#kept.values()].filter(({ outcome }) => !outcome);
    this.topic.setState({ handovers: open.map(({ handover }) => handover) });
  }
}

export const handovers = () => new Handovers();
