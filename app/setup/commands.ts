// These run in the CLI's own process, with the caller's rights: the host installs nothing on an agent's word.
import { computerOf } from './computer.ts';
import { runSetup } from './setup-command.ts';
import { processTerminal } from './terminal.ts';
import { runUpdate } from './update-command.ts';

/** `argv` is what follows the command's name. Gives the exit code. */
export function setupCommand(argv: string[]): Promise<number> {
  return runSetup(argv, computerOf(process.env), processTerminal());
}

export function updateCommand(argv: string[]): Promise<number> {
  return runUpdate(argv, computerOf(process.env), processTerminal());
}
