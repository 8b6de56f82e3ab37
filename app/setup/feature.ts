import { z } from 'zod';
import { type Check, defineFeature } from '../common/feature.ts';
import { command } from '../common/panel.ts';
import type { Services } from '../common/services.ts';
import type { Connection } from './connections.ts';
import { controlsOf, desktopState, PAGES } from './desktop-controls.ts';

/** Makes a change, if any, and gives the rows as they then stand. */
async function connections({ env }: Services, change?: 'connect' | 'disconnect', ids: string[] = []) {
  const [{ computerOf }, all] = await Promise.all([import('./computer.ts'), import('./connections.ts')]);
  const computer = computerOf(env);
  if (change) for (const id of ids) await all[change](computer, id);
  return all.listConnections(computer);
}

const AGENTS_PAGE = { label: 'Connect your agent', page: 'agents' } as const;

const outdatedIn = (rows: Connection[]) => rows.filter((row) => row.outdated);
const namesOf = (rows: Connection[]) => rows.map((row) => row.name).join(', ');

function panel(services: Services) {
  const none = z.object({});
  const one = z.object({ id: z.string() });
  return {
    topics: { 'setup.desktop': services.use(desktopState) },
    commands: {
      'setup.list': command(none, () => connections(services)),
      'setup.connect': command(one, ({ id }) => connections(services, 'connect', [id])),
      'setup.undo': command(one, ({ id }) => connections(services, 'disconnect', [id])),
      'setup.refresh': command(none, async () => {
        const ids = outdatedIn(await connections(services)).map((row) => row.id);
        return connections(services, 'connect', ids);
      }),
      'setup.launchAtLogin': command(z.object({ enabled: z.boolean() }), ({ enabled }) =>
        controlsOf(services).setLaunchAtLogin(enabled),
      ),
      'setup.checkForUpdate': command(none, () => controlsOf(services).checkForUpdate()),
      'setup.installUpdate': command(none, () => controlsOf(services).installUpdate()),
      'setup.openPage': command(z.object({ page: z.enum(PAGES) }), ({ page }) => controlsOf(services).openPage(page)),
      'setup.quit': command(none, () => controlsOf(services).quit()),
    },
  };
}

function agentsCheck(rows: Connection[]): Check {
  const name = 'Agents';
  const outdated = outdatedIn(rows);
  if (outdated.length > 0) {
    const detail = `Set up by another copy or version: ${namesOf(outdated)}.`;
    const hint = `Run \`phone-harness setup ${outdated.map((row) => row.id).join(' ')}\`.`;
    return { name, status: 'warn', detail, hint, fix: { label: 'Bring up to date', command: 'setup.refresh' } };
  }
  const connected = rows.filter((row) => row.connected);
  if (connected.length > 0) return { name, status: 'pass', detail: `Connected: ${namesOf(connected)}.` };
  const hint = 'Open Agents in the app, or run `phone-harness setup`.';
  return { name, status: 'warn', detail: 'No agent is connected yet.', hint, fix: AGENTS_PAGE };
}

export const setup = defineFeature({
  name: 'setup',
  panel,
  async checks(services) {
    const rows = await connections(services);
    const warnings = rows.flatMap(({ name, warning }): Check[] =>
      warning ? [{ name, status: 'warn', detail: warning, fix: AGENTS_PAGE }] : [],
    );
    return [agentsCheck(rows), ...warnings];
  },
});
