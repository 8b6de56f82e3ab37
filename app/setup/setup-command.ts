import { Argument, Command } from 'commander';
import { isError } from '../common/errors.ts';
import type { Computer } from './computer.ts';
import { type Connection, connect, disconnect, listConnections } from './connections.ts';
import { runCommand, type Terminal } from './terminal.ts';

function statusOf({ connected, outdated, installed }: Connection): string {
  if (connected) return 'connected';
  if (outdated) return 'out of date';
  return installed ? 'not connected' : 'not installed';
}

/** With nothing named, a person is asked about each candidate, and anyone else changes nothing. */
async function askAbout(candidates: Connection[], undo: boolean, terminal: Terminal): Promise<string[]> {
  const chosen: string[] = [];
  for (const { id, name, detail } of candidates) {
    if (await terminal.confirm(undo ? `Undo ${name}?` : `${name}: ${detail} Connect?`)) chosen.push(id);
  }
  return chosen;
}

function report(rows: Connection[], changed: string[], terminal: Terminal): void {
  for (const row of rows) {
    const note = row.connected && changed.includes(row.id) ? `${row.detail} (${row.path})` : '';
    terminal.print(`${row.id.padEnd(16)}${statusOf(row).padEnd(15)}${note}`.trimEnd());
  }
  for (const { warning } of rows) if (warning) terminal.warn(warning);
  if (changed.length === 0) terminal.print('\n`phone-harness setup NAME` connects one, and `--undo` takes it back.');
}

export async function runSetup(argv: string[], computer: Computer, terminal: Terminal): Promise<number> {
  const rows = await listConnections(computer);
  const program = new Command('phone-harness setup')
    .description('Puts the command on your PATH and connects your agents. With no name, it asks about each.')
    .addArgument(new Argument('[name...]', 'what to set up').choices(rows.map((row) => row.id)))
    .option('--all', 'the command, and every agent found on this computer')
    .option('--undo', 'take it out again, and put back anything that it replaced')
    .option('--json', 'print the result as JSON');

  return runCommand(program, argv, terminal, async () => {
    const { all, undo = false, json } = program.opts<{ all?: true; undo?: true; json?: true }>();
    const candidates = rows.filter((row) => (undo ? row.connected || row.outdated : row.installed && !row.connected));
    let ids = program.args;
    if (all) ids = [...new Set([...ids, ...candidates.map((row) => row.id)])];
    else if (ids.length === 0 && !json) ids = await askAbout(candidates, undo, terminal);

    const failures = new Set<string>();
    for (const id of ids) {
      await (undo ? disconnect : connect)(computer, id).catch((error) => {
        if (!isError(error)) throw error;
        failures.add(error.message);
      });
    }
    const after = ids.length > 0 ? await listConnections(computer) : rows;
    if (json) terminal.print(JSON.stringify(after));
    else report(after, ids, terminal);
    for (const failure of failures) if (json || !after.some((row) => row.warning === failure)) terminal.warn(failure);
    return failures.size > 0 ? 1 : 0;
  });
}
