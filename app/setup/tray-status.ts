import { createStore } from 'zustand/vanilla';
import { type AgentView, dispatcher } from '../calls/dispatcher.ts';
import { alerts, ENDING_WARNING_MS } from '../common/alerts.ts';
import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { controls } from '../consent/controls.ts';
import { handovers } from '../consent/handovers.ts';
import { prompts } from '../consent/prompts.ts';
import type { PhoneListing } from '../phones/phone.ts';
import { phones } from '../phones/phones.ts';
import { type Meter, meters } from './meters.ts';

const REFRESH_MS = 15_000;

export interface TrayStatus {
  icon: 'idle' | 'working' | 'waiting' | 'disconnected';
  /** What is happening, then one line for each meter. */
  lines: string[];
  /** Beside the icon on macOS: the time left on the meter that ends first. */
  title: string;
  paused: boolean;
  stopped: boolean;
}

const timeLeft = (endsAt: number) => `${Math.max(0, Math.ceil((endsAt - Date.now()) / 60_000))} min`;

export function meterLine({ label, endsAt, cost }: Meter): string {
  const spent = cost();
  const parts = [endsAt && `${timeLeft(endsAt)} left`, spent && `${spent} so far`].filter(Boolean);
  return inertLine(`${label}: ${parts.join(', ') || 'running'}`, 80);
}

function headline(services: Services, agents: AgentView[], listed: PhoneListing[]): [TrayStatus['icon'], string] {
  if (services.use(prompts).topic.getState().prompts.length > 0) return ['waiting', 'Waiting for your answer'];
  if (services.use(handovers).topic.getState().handovers.length > 0) return ['waiting', 'An agent needs your help'];
  const { stopped, paused } = services.use(controls).topic.getState();
  if (stopped || paused) return ['waiting', `Agents are ${stopped ? 'stopped' : 'paused'} until you resume`];
  const [agent] = agents;
  if (agent) return ['working', `${inertLine(agent.name, 30)} is using ${agent.phone.label}`];
  const phone = listed.find(({ backend, state }) => backend !== 'demo' && ['ready', 'locked'].includes(state));
  return phone ? ['idle', `${phone.label} is ${phone.state}`] : ['disconnected', 'No phone is connected'];
}

/** What the tray shows. It lists phones now and then, and never looks at a screen. */
export function trayStatus(services: Services) {
  const { agents } = services.use(dispatcher);
  const running = services.use(meters);
  const brakes = services.use(controls).topic;
  const warned = new Set<string>();
  let listed: PhoneListing[] = [];
  let next: NodeJS.Timeout | undefined;

  function read(): TrayStatus {
    const [icon, line] = headline(services, agents.getState(), listed);
    const { meters } = running.getState();
    const ends = meters.flatMap(({ endsAt }) => endsAt ?? []);
    const { paused, stopped } = brakes.getState();
    const title = ends.length > 0 ? timeLeft(Math.min(...ends)) : '';
    return { icon, lines: [inertLine(line, 80), ...meters.map(meterLine)], title, paused, stopped };
  }

  function warnOfEnds(): void {
    for (const { id, label, endsAt } of running.getState().meters) {
      if (!endsAt || endsAt - Date.now() > ENDING_WARNING_MS || warned.has(`${id} ${endsAt}`)) continue;
      warned.add(`${id} ${endsAt}`);
      services.shell.notify?.(...alerts.ending(label, timeLeft(endsAt)));
    }
  }

  const topic = createStore(read);
  function update(): void {
    warnOfEnds();
    const status = read();
    // Replacing a tray's menu closes it under the owner's pointer.
    if (JSON.stringify(status) !== JSON.stringify(topic.getState())) topic.setState(status);
  }

  async function refresh(): Promise<void> {
    listed = await services.use(phones).list(services.closing);
    if (services.closing.aborted) return;
    update();
    next = setTimeout(refresh, REFRESH_MS).unref();
  }

  for (const source of [agents, running, brakes, services.use(prompts).topic, services.use(handovers).topic]) {
    source.subscribe(update);
  }
  void refresh();
  return { topic, close: () => clearTimeout(next) };
}
