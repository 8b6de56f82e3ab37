import { createStore } from 'zustand/vanilla';
import type { Agent } from '../common/agent.ts';
import { HarnessError } from '../common/errors.ts';
import { registry } from '../common/registry.ts';
import type { Services } from '../common/services.ts';
import type { Action } from '../phones/actions.ts';
import type { Phone, PhoneInfo } from '../phones/phone.ts';
import { phones } from '../phones/phones.ts';
import type { Bounds, Reading } from '../screen/model.ts';
import type { Call } from './call.ts';
import type { LeaseLimits } from './leases.ts';
import { Session, type SessionOptions } from './session.ts';
import { Station } from './station.ts';

/** An action that reached a phone. It holds typed text unmasked, so mask it before it is stored or shown. */
export interface ActionEvent {
  /** Null for the owner's own input in the live view. */
  agent: Agent | null;
  phone: PhoneInfo;
  action: Action;
  result: unknown;
  /** The screen just before, where it was read. */
  reading?: Reading;
  bounds?: Bounds;
  consented: boolean;
  /** One masked line; empty for the owner's input. */
  summary: string;
}

/** An agent that holds a phone or waits for one. */
export interface AgentView extends Agent {
  session: string;
  phone: PhoneInfo;
  state: 'working' | 'idle' | 'queued';
}

/** The one way to a phone: every script, command, tool and flow opens a session here. */
export class Dispatcher {
  readonly agents = createStore<AgentView[]>(() => []);
  readonly limits: LeaseLimits = { idleMs: 30_000, waitMs: 90_000 };
  readonly #services: Services;
  readonly #calls = new Map<string, Call>();
  readonly #sessions = new Map<string, Session>();
  readonly #stations = new Map<string, Station>();
  readonly #listeners = new Set<(event: ActionEvent) => void>();
  #recorders = 0;
  #publishing: NodeJS.Timeout | undefined;

  constructor(services: Services) {
    this.#services = services;
    for (const call of services.use(registry).features.flatMap((feature) => feature.calls ?? [])) {
      for (const name of [call.name, ...(call.aliases ?? [])]) {
        if (this.#calls.has(name)) throw new Error(`Two calls are named ${name}`);
        this.#calls.set(name, call);
      }
    }
  }

  find(name: string): Call {
    const call = this.#calls.get(name);
    if (call) return call;
    throw new HarnessError(
      'BadArgument',
      `There is no call ${JSON.stringify(name)}. \`phone-harness skill\` lists them.`,
    );
  }

  /** Close it when done, or its phone stays taken until the lease lapses. */
  session(options: SessionOptions): Session {
    const session = new Session(this.#services, this, options);
    this.#sessions.set(session.id, session);
    return session;
  }

  get busy(): boolean {
    return [...this.#sessions.values()].some((session) => session.busy);
  }

  /** Follows every action, the owner's too; a recorder gets a reading with those. Returns the way to unsubscribe. */
  onAction(listener: (event: ActionEvent) => void, { recorder = false } = {}): () => void {
    this.#listeners.add(listener);
    if (recorder) this.#recorders++;
    return () => {
      if (this.#listeners.delete(listener) && recorder) this.#recorders--;
    };
  }

  /** The owner's own input. It takes no lease and needs no consent, so only the owner's door may call this. */
  async actAsOwner(phone: Phone, action: Action, signal: AbortSignal): Promise<void> {
    const station = this.stationOf(phone);
    await station.vet(action, signal);
    // A read can take seconds, so the person waits for one only while something records what they do.
    const reading = this.#recorders > 0 ? await station.screen.read({ signal }).catch(() => undefined) : undefined;
    const result = await station.perform(action, signal);
    this.announce({ agent: null, phone: phone.info, action, result, reading, consented: false, summary: '' });
  }

  /** The owner ends what one agent is doing. */
  async dismiss(session: string): Promise<void> {
    const message = 'The owner took the phone back. Ask them before you start again.';
    await this.#sessions.get(session)?.dismiss(new HarnessError('ConsentDenied', message, { reason: 'stopped' }));
  }

  async close(): Promise<void> {
    const reason = new HarnessError(
      'Cancelled',
      'Phone Harness was stopped or restarted. Look at the phone, then run the command again.',
    );
    await Promise.all([...this.#sessions.values()].map((session) => session.close(reason)));
    clearTimeout(this.#publishing);
  }

  stationOf(phone: Phone): Station {
    const screen = this.#services.use(phones).screenOf(phone);
    const station = this.#stations.get(phone.info.id) ?? new Station(phone, screen, this.limits, () => this.publish());
    this.#stations.set(phone.info.id, Object.assign(station, { phone, screen }));
    return station;
  }

  announce(event: ActionEvent): void {
    for (const listener of this.#listeners) {
      // The action has happened; a listener's fault must not make its caller think otherwise and send it again.
      try {
        listener(event);
      } catch (error) {
        console.error(error);
      }
    }
  }

  release(session: Session): void {
    for (const station of this.#stations.values()) station.lease.release(session);
  }

  forget(session: Session): void {
    this.release(session);
    this.#sessions.delete(session.id);
  }

  /** Brings `agents` up to date soon. Calls come far faster than a window can draw them. */
  publish(): void {
    this.#publishing ??= setTimeout(() => {
      this.#publishing = undefined;
      const views = [...this.#stations.values()].flatMap(({ lease, phone }) =>
        [...(lease.holder ? [lease.holder] : []), ...lease.queue].map(
          (session): AgentView => ({
            ...session.agent,
            session: session.id,
            phone: phone.info,
            state: session !== lease.holder ? 'queued' : session.busy ? 'working' : 'idle',
          }),
        ),
      );
      if (JSON.stringify(views) !== JSON.stringify(this.agents.getState())) this.agents.setState(views, true);
    }, 25).unref();
  }
}

export const dispatcher = (services: Services) => new Dispatcher(services);
