import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import type { Services } from '../common/services.ts';
import { JsonFile } from '../store/json-file.ts';
import { denial } from './denial.ts';
import type { Sitting } from './gate.ts';
import { PATIENCE_MS } from './prompts.ts';
import { reached } from './reached.ts';

/** How long agents stay off a phone after the person last touched it. */
const TOUCH_PAUSE_MS = 10_000;

interface ControlsState {
  /** Every agent is halted until Resume, across restarts. */
  stopped: boolean;
  /** Every agent waits until Resume. */
  paused: boolean;
  /** The ids of phones whose agents wait because the person has just touched them. */
  touched: string[];
}

const schema = z.looseObject({ stopped: z.boolean().default(false), paused: z.boolean().default(false) });

/** Stop, Pause and Resume. */
export class Controls {
  readonly topic;
  readonly #file;
  readonly #lapses = new Map<string, NodeJS.Timeout>();
  #stop = newStop();

  constructor({ paths }: Services) {
    this.#file = new JsonFile(join(paths.state, 'controls.json'), { schema, whenDamaged: { stopped: true } });
    const { stopped, paused } = this.#file.read();
    this.topic = createStore<ControlsState>(() => ({ stopped, paused, touched: [] }));
    if (stopped) this.#halt();
  }

  get stopped(): AbortSignal {
    return this.#stop.signal;
  }

  stop(): void {
    this.#halt();
    this.#set({ stopped: true });
  }

  pause(): void {
    this.#set({ paused: true });
  }

  resume(): void {
    if (this.stopped.aborted) this.#stop = newStop();
    this.#set({ stopped: false, paused: false, touched: [] });
  }

  /** The live view calls this each time the person touches a phone. */
  ownerTouched(phoneId: string): void {
    clearTimeout(this.#lapses.get(phoneId));
    this.#lapses.set(phoneId, setTimeout(() => this.ownerLetGo(phoneId), TOUCH_PAUSE_MS).unref());
    const { touched } = this.topic.getState();
    if (!touched.includes(phoneId)) this.topic.setState({ touched: [...touched, phoneId] });
  }

  ownerLetGo(phoneId: string): void {
    this.topic.setState(({ touched }) => ({ touched: touched.filter((id) => id !== phoneId) }));
  }

  /** Whether Pause or a touch keeps agents off this phone. */
  pauses(phoneId: string): boolean {
    const { paused, touched } = this.topic.getState();
    return paused || touched.includes(phoneId);
  }

  /** Throws while stopped and waits while paused. True if it had to wait. */
  async admit({ phone, signal, notice }: Sitting): Promise<boolean> {
    this.stopped.throwIfAborted();
    const free = () => this.stopped.aborted || !this.pauses(phone.info.id);
    if (free()) return false;
    notice('The owner has paused agents. Waiting for them to resume…');
    if (!(await reached(this.topic, free, signal, PATIENCE_MS))) throw denial('paused', 'go on');
    this.stopped.throwIfAborted();
    return true;
  }

  #halt(): void {
    this.#stop.abort(denial('stopped', 'go on'));
  }

  /** Memory first, so that a full disk cannot keep Stop from working. */
  #set(change: Partial<ControlsState>): void {
    this.topic.setState(change);
    const { stopped, paused } = this.topic.getState();
    this.#file.update((draft) => Object.assign(draft, { stopped, paused }));
  }
}

function newStop(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

export const controls = (services: Services) => new Controls(services);
