import { inert, mapStrings } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { maskPrivate, type PrivateKind } from '../screen/masking.ts';
import type { Screen } from '../screen/screen.ts';
import { confirm } from './confirm.ts';
import { controls } from './controls.ts';
import type { ActionRequest, Confirmation, Gate, Passed, Sitting, Veiled } from './gate.ts';
import { givingWay, NotBegun } from './give-way.ts';
import { grants } from './grants.ts';
import { handovers } from './handovers.ts';
import { Memory } from './judge/memory.ts';
import { admit, type Dossier, Passage } from './passage.ts';
import { policy } from './policy.ts';
import { Stretch } from './runaways.ts';
import { Timeline } from './timeline.ts';
import { veil } from './veil.ts';

const SCRIPTS = ['scripts'];
const MAX_STRETCHES = 100;

export class Gatekeeper implements Gate {
  readonly #services: Services;
  /** By phone, for the agent that acted on it last: what another did tells nothing about the focus or a draft now. */
  readonly #dossiers = new Map<string, Dossier & { identity: string }>();

  readonly #stretches = new Map<string, Stretch>();
  readonly #veiled = new WeakMap<Screen, Veiled>();

  constructor(services: Services) {
    this.#services = services;
    services.use(controls).topic.subscribe((_, before) => {
      this.#forgetFocus((id) => before.stopped || before.paused || before.touched.includes(id));
    });
    services.use(handovers).topic.subscribe((_, before) => {
      this.#forgetFocus((id) => before.handovers.some(({ phone }) => phone.id === id));
    });
  }

  get stopped(): AbortSignal {
    return this.#services.use(controls).stopped;
  }

  async admit(sitting: Sitting): Promise<void> {
    // A hand-over can begin during the wait for Resume.
    for (let waited = true; waited; ) waited = await admit(this.#services, sitting);
  }

  watch(sitting: Sitting, abort: (reason: unknown) => void): () => void {
    return this.#services.use(handovers).watch(sitting, abort);
  }

  veil({ phone, screen }: Sitting): Veiled {
    const veiled = this.#veiled.get(screen) ?? veil(this.#services, phone, screen);
    this.#veiled.set(screen, veiled);
    return veiled;
  }

  async beforeScript({ agent, source, signal, notice }: Parameters<Gate['beforeScript']>[0]): Promise<void> {
    this.stopped.throwIfAborted();
    // The owner started it, from a page that lists its steps.
    if (agent.via === 'flow') return;
    const standing = this.#services.use(grants);
    if (this.#services.use(policy).current.mode !== 'ask-scripts' || standing.use(agent, SCRIPTS)) return;
    const question = { kind: 'script', sentence: 'Run this script.', detail: inert(source()), agent } as const;
    const grant = 'Allow this agent’s scripts for now';
    const choice = await confirm(this.#services, { ...question, grant, signal, notice });
    if (choice === 'grant') standing.give(agent, SCRIPTS, 'Running scripts');
  }

  async pass<T>(request: ActionRequest, perform: (signal: AbortSignal) => Promise<T>): Promise<Passed<T>> {
    this.#services.use(handovers).movedOn(request.agent, request.phone.info.id);
    const passage = new Passage(this.#services, request, this.#dossierOf(request));
    try {
      return await passage.run(() => givingWay(this.#services.use(controls), request, perform));
    } catch (error) {
      if (!(error instanceof NotBegun)) throw error;
      // It waits for Resume like any other, and is then judged on what the owner has left.
      return this.pass({ ...request, reading: undefined }, perform);
    }
  }

  async confirm(question: Confirmation): Promise<void> {
    await confirm(this.#services, question);
  }

  redact<T>(value: T): T {
    const { maskContacts } = this.#services.use(policy).current;
    const kinds: PrivateKind[] = maskContacts ? ['card', 'email', 'phone'] : ['card'];
    return mapStrings(value, (text) => maskPrivate(text, kinds));
  }

  /** On a phone that the person has had, the focus and the text may be anywhere. */
  #forgetFocus(wasTheirs: (phoneId: string) => boolean): void {
    for (const [id, dossier] of this.#dossiers) if (wasTheirs(id)) dossier.memory.doubt();
  }

  #dossierOf({ phone, agent: { identity } }: Sitting): Dossier {
    const last = this.#dossiers.get(phone.info.id);
    if (last?.identity === identity) return last;
    const { timeline = new Timeline(this.#services), approved = new Map<string, number>() } = last ?? {};
    const stretch = this.#stretches.get(identity) ?? new Stretch();
    this.#stretches.delete(identity);
    this.#stretches.set(identity, stretch);
    for (const oldest of [...this.#stretches.keys()].slice(0, -MAX_STRETCHES)) this.#stretches.delete(oldest);
    const dossier = { identity, memory: new Memory(), stretch, timeline, approved };
    this.#dossiers.set(phone.info.id, dossier);
    return dossier;
  }
}
