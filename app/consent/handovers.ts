import { randomUUID } from 'node:crypto';
import { createStore } from 'zustand/vanilla';
import type { Agent } from '../common/agent.ts';
import { HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { maskForStorage } from '../screen/secret-text.ts';
import { cutShort, handedOver } from './denial.ts';
import type { Sitting } from './gate.ts';
import { handoverFile } from './handover-file.ts';
import { claimsOf, PATIENCE_MS } from './prompts.ts';
import { reached } from './reached.ts';

/** How long an outcome is kept for an agent that has stopped asking after it. */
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

interface Kept {
  handover: Handover;
  /** The signal of the call that began it. One from an earlier host has none, and any agent may take it up. */
  askedBy?: AbortSignal;
  outcome?: HandoverOutcome;
  replaced?: boolean;
  lapse?: NodeJS.Timeout;
}

const asShown = (reason: string) => inertLine(reason, 500);

function stillTheirs(): HarnessError {
  const message =
    'The owner was handed this phone and has not pressed Done. Ask them to press it in Phone Harness (`phone-harness open`), then try again.';
  return new HarnessError('ConsentDenied', message, { reason: 'paused' });
}

/** Phones whose controls an agent has handed to the person. */
class Handovers {
  readonly topic = createStore<{ handovers: Handover[] }>(() => ({ handovers: [] }));
  readonly #kept = new Map<string, Kept>();
  readonly #file;

  constructor(services: Services) {
    this.#file = handoverFile(services);
    const open = this.#file.load();
    for (const handover of open) this.#kept.set(handover.id, { handover });
    this.topic.setState({ handovers: open });
  }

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
    throw stillTheirs();
  }

  /** Cuts a running call short when its phone is handed over, unless by that very call, as a flow's replay does. */
  watch({ phone, signal }: Sitting, abort: (reason: unknown) => void): () => void {
    const shutsOut = ({ handover, outcome, askedBy }: Kept) =>
      handover.phone.id === phone.info.id && !outcome && askedBy !== signal;
    const check = () => [...this.#kept.values()].some(shutsOut) && abort(cutShort());
    check();
    return this.topic.subscribe(check);
  }

  /** The hand-over that this agent began on this phone for this reason, and has not yet heard the end of. */
  resume(agent: Agent, phoneId: string, reason: string, askedBy: AbortSignal): Handover | undefined {
    const kept = this.#keptFor(agent, phoneId);
    if (kept?.handover.reason !== (kept?.askedBy ? asShown(reason) : maskForStorage(asShown(reason)))) return undefined;
    if (!kept.askedBy) {
      kept.askedBy = askedBy;
      kept.handover = { ...kept.handover, agent: claimsOf(agent), reason: asShown(reason) };
      this.#publish();
    }
    return kept.handover;
  }

  /** An agent that acts again has stopped waiting, so an outcome that it never fetched answers no later request. */
  movedOn(agent: Agent, phoneId: string): void {
    const kept = this.#keptFor(agent, phoneId);
    if (kept?.outcome) this.forget(kept.handover.id);
  }

  /** It takes the place of the agent's earlier request in one step, so that the phone is never free between them. */
  begin(agent: Agent, { id, label }: Handover['phone'], reason: string, askedBy: AbortSignal): Handover {
    const earlier = this.#keptFor(agent, id);
    if (earlier) {
      earlier.replaced = true;
      this.#drop(earlier.handover.id);
    }
    const handover = {
      id: randomUUID(),
      phone: { id, label },
      agent: claimsOf(agent),
      reason: asShown(reason),
      since: Date.now(),
    };
    this.#kept.set(handover.id, { handover, askedBy });
    this.#publish();
    return handover;
  }

  /** Undefined if the person is still at it after `timeoutMs`. An outcome is given once. */
  async outcome(id: string, signal: AbortSignal, timeoutMs: number): Promise<HandoverOutcome | undefined> {
    const kept = this.#kept.get(id);
    if (!kept) return { done: false };
    await reached(this.topic, () => kept.outcome !== undefined || !this.#kept.has(id), signal, timeoutMs);
    if (kept.replaced && !kept.outcome)
      throw new HarnessError('Cancelled', 'A later ask_human with another reason took the place of this one.');
    if (!this.#kept.has(id)) return kept.outcome ?? { done: false };
    if (kept.outcome) this.forget(id);
    return kept.outcome;
  }

  finish(id: string, done: boolean, note?: string): Handover | undefined {
    const kept = this.#kept.get(id);
    if (!kept || kept.outcome) return undefined;
    kept.outcome = { done, note: inertLine(note ?? '', 500) || undefined };
    kept.lapse = setTimeout(() => this.forget(id), KEPT_MS).unref();
    this.#publish();
    return kept.handover;
  }

  /** With no id, all of them. */
  forget(id?: string): void {
    for (const key of id === undefined ? [...this.#kept.keys()] : [id]) this.#drop(key);
    this.#publish();
  }

  #keptFor({ identity }: Agent, phoneId: string): Kept | undefined {
    const here = [...this.#kept.values()].filter(({ handover }) => handover.phone.id === phoneId);
    return here.find(({ handover }) => handover.agent.identity === identity) ?? here.find(({ askedBy }) => !askedBy);
  }

  #drop(id: string): void {
    clearTimeout(this.#kept.get(id)?.lapse);
    this.#kept.delete(id);
  }

  #publish(): void {
    const open = [...this.#kept.values()].filter(({ outcome }) => !outcome);
    this.topic.setState({ handovers: open.map(({ handover }) => handover) });
    this.#file.save(this.topic.getState().handovers);
  }
}

export const handovers = (services: Services) => new Handovers(services);
