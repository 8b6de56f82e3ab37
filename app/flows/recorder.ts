import { randomUUID } from 'node:crypto';
import { createStore } from 'zustand/vanilla';
import { type ActionEvent, dispatcher } from '../calls/dispatcher.ts';
import type { Agent } from '../common/agent.ts';
import { HarnessError, isError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { handedOver } from '../consent/denial.ts';
import { handovers } from '../consent/handovers.ts';
import { phones } from '../phones/phones.ts';
import { maskForStorage } from '../screen/secret-text.ts';
import { Recording } from './recording.ts';

const MAX_TASKS = 20;

/** A task that an agent did lately, which can still be saved. */
export interface RecentTask {
  id: string;
  /** Both are the agent's own claims. */
  task: string;
  agent: string;
  phone: string;
  steps: number;
  /** Milliseconds since the epoch. */
  at: number;
}

interface Take {
  phone: string;
  recording: Recording;
}

interface Task extends Take, Omit<RecentTask, 'steps'> {
  identity: string;
  open: boolean;
}

/** Follows the dispatcher: each agent's latest tasks, and the owner's own recording. All of it is in memory alone. */
class Recorder {
  readonly recent = createStore<{ tasks: RecentTask[] }>(() => ({ tasks: [] }));
  /** `phone` is null while the owner is not recording. */
  readonly status = createStore<{ phone: string | null; steps: number }>(() => ({ phone: null, steps: 0 }));
  readonly #services: Services;
  /** Latest first. */
  #tasks: Task[] = [];
  #owners: (Take & { unsubscribe(): void }) | undefined;

  constructor(services: Services) {
    this.#services = services;
    services.use(dispatcher).onAction((event) => this.#follow(event));
  }

  /** Records all that is done on a phone, by the owner or by agents, until `stop`. */
  start(phone: string): void {
    if (this.#owners) throw new HarnessError('BadArgument', 'A recording is under way. Save or discard it first.');
    const recording = new Recording();
    const listener = (event: ActionEvent) => {
      if (event.phone.id !== phone) return;
      recording.add(event);
      this.status.setState({ steps: recording.length });
    };
    this.#owners = {
      phone,
      recording,
      unsubscribe: this.#services.use(dispatcher).onAction(listener, { recorder: true }),
    };
    this.status.setState({ phone, steps: 0 });
  }

  stop(): void {
    this.#owners?.unsubscribe();
    this.#owners = undefined;
    this.status.setState({ phone: null, steps: 0 });
  }

  /** The agent's next action begins a new task. */
  cut({ identity }: Agent): void {
    for (const task of this.#tasks) if (task.identity === identity) task.open = false;
  }

  ofOwner(name: string, signal: AbortSignal) {
    return this.#finish(this.#owners, { name, by: '' }, 'Press Record, then use the phone in the live view.', signal);
  }

  ofTask(id: string, name: string, signal: AbortSignal) {
    const task = this.#tasks.find((candidate) => candidate.id === id);
    return this.#finish(task, { name, by: task?.agent ?? '' }, `Only the last ${MAX_TASKS} tasks are kept.`, signal);
  }

  ofAgent(agent: Agent, name: string, signal: AbortSignal) {
    const task = this.#tasks.find(({ identity, open }) => open && identity === agent.identity);
    // The last keys' text is read off the field, where the person may now be typing.
    if (task?.recording.awaitsReading && this.#services.use(handovers).on(task.phone)) throw handedOver();
    return this.#finish(task, { name, by: agent.name }, 'Do the task on the phone first, then save it.', signal);
  }

  async #finish(take: Take | undefined, head: { name: string; by: string }, next: string, signal: AbortSignal) {
    if (!take?.recording.length) throw new HarnessError('BadArgument', `There is nothing to save. ${next}`);
    try {
      const all = this.#services.use(phones);
      const phone = await all.open({ id: take.phone }, signal);
      await take.recording.complete(phone, all.screenOf(phone), signal);
    } catch (error) {
      // A task can be saved after its phone has gone.
      if (!isError(error) || take.recording.awaitsReading) throw error;
    }
    // A name such as checkout-regression-2030 has the form of a token.
    const name = maskForStorage(inertLine(head.name, 80), 'token');
    return take.recording.trace({ name, by: inertLine(head.by, 60) });
  }

  #follow(event: ActionEvent): void {
    const open = event.agent ? [] : this.#services.use(handovers).topic.getState().handovers;
    const handover = open.find(({ phone }) => phone.id === event.phone.id);
    const agent = event.agent ?? handover?.agent;
    if (!agent || agent.via === 'flow') return;
    const task = this.#taskOf(agent, event.phone.id);
    if (handover) task.recording.handOver(handover.reason || 'Take over');
    else task.recording.add(event);
    task.at = Date.now();
    this.#tasks = [task, ...this.#tasks.filter((other) => other !== task)].slice(0, MAX_TASKS);
    const tasks = this.#tasks.map(({ identity, open, recording, ...shown }) => ({ ...shown, steps: recording.length }));
    this.recent.setState({ tasks: tasks.filter(({ steps }) => steps > 0) });
  }

  /** A command that names no task carries on with the last one. */
  #taskOf({ identity, name, task: claimed }: Agent, phone: string): Task {
    const task = maskForStorage(claimed);
    const last = this.#tasks.find((other) => other.open && other.identity === identity && other.phone === phone);
    if (last && (!task || task === last.task)) return last;
    if (last) last.open = false;
    return { id: randomUUID(), identity, task, agent: name, phone, at: 0, open: true, recording: new Recording() };
  }
}

export const recorder = (services: Services) => new Recorder(services);
