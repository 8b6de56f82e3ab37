// These run in the CLI's own process, with the caller's rights: the host installs nothing on an agent's word.

import { terminalIo } from '../../cli-shim/terminal.ts';
import { computerOf } from './computer.ts';
import { runSetup } from './setup-command.ts';
import type { Terminal } from './terminal.ts';
import { runUpdate } from './update-command.ts';

function processTerminal(): Terminal {
  const io = terminalIo();
  return {
    print: (line) => io.print(`${line}\n`),
    warn: io.notice,
    confirm: async (question) => /^\s*y(es)?\s*$/i.test((await io.input?.(`${question} [y/N]`)) ?? ''),
  };
}

/** `argv` is what follows the command's name. Gives the exit code. */
export function setupCommand(argv: string[]): Promise<number> {
  return runSetup(argv, computerOf(process.env), processTerminal());
}

export function updateCommand(argv: string[]): Promise<number> {
  return runUpdate(argv, computerOf(process.env), processTerminal());
}
