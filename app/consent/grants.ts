import { randomUUID } from 'node:crypto';
import { createStore } from 'zustand/vanilla';
import type { Agent } from '../common/agent.ts';
import { inertLine } from '../common/inert.ts';

export const GRANT_IDLE_MS = 10 * 60_000;

export interface Grant {
  id: string;
  /** Such as `Sending and posting in Messages on Pixel 8`. */
  label: string;
  identity: string;
  agentName: string;
  /** Milliseconds since the epoch. Each use moves it on. */
  lapsesAt: number;
}

/** Standing grants. They are held in memory alone, so none outlives the host. */
export class Grants {
  readonly topic = createStore<{ grants: Grant[] }>(() => ({ grants: [] }));
  readonly #held = new Map<string, { grant: Grant; lapse: NodeJS.Timeout }>();

  /** `scope` is everything that must be the same for the grant to apply, the agent aside. */
  give(agent: Agent, scope: string[], label: string): void {
    const { identity, name } = agent;
    this.#hold(keyOf(agent, scope), { id: randomUUID(), label, identity, agentName: inertLine(name, 60) });
  }

  use(agent: Agent, scope: string[]): boolean {
    const key = keyOf(agent, scope);
    const grant = this.#held.get(key)?.grant;
    // Timers stand still while the computer sleeps; the clock does not.
    if (!grant || grant.lapsesAt <= Date.now()) return false;
    this.#hold(key, grant);
    return true;
  }

  /** With no id, all of them. */
  revoke(id?: string): void {
    for (const [key, { grant, lapse }] of this.#held) {
      if (id !== undefined && grant.id !== id) continue;
      clearTimeout(lapse);
      this.#held.delete(key);
    }
    this.#publish();
  }

  #hold(key: string, grant: Omit<Grant, 'lapsesAt'>): void {
    clearTimeout(this.#held.get(key)?.lapse);
    const lapse = setTimeout(() => this.revoke(grant.id), GRANT_IDLE_MS).unref();
    this.#held.set(key, { grant: { ...grant, lapsesAt: Date.now() + GRANT_IDLE_MS }, lapse });
    this.#publish();
  }

  #publish(): void {
    this.topic.setState({ grants: [...this.#held.values()].map(({ grant }) => grant) });
  }
}

const keyOf = (agent: Agent, scope: string[]) => JSON.stringify([agent.identity, ...scope]);

export const grants = () => new Grants();
