import { createInterface } from 'node:readline/promises';
import { type Command, CommanderError } from 'commander';
import { isError } from '../common/errors.ts';
import { inert } from '../common/inert.ts';

export interface Terminal {
  print(line: string): void;
  warn(line: string): void;
  /** Asks a question whose default is no. Missing when no person is at the keyboard. */
  confirm?(question: string): Promise<boolean>;
}

async function confirm(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const answer = await Promise.race([closed, lines.question(`${question} [y/N] `).catch(() => '')]);
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}

export function processTerminal(): Terminal {
  return {
    print: (line) => console.log(inert(line)),
    warn: (line) => console.error(inert(line)),
    ...(process.stdin.isTTY && { confirm }),
  };
}

/** Parses the arguments, runs `work`, and gives the exit code. */
export async function runCommand(program: Command, argv: string[], terminal: Terminal, work: () => Promise<number>) {
  try {
    program
      .exitOverride()
      .configureOutput({
        writeOut: (text) => terminal.print(text.trimEnd()),
        writeErr: (text) => terminal.warn(text.trimEnd()),
      })
      .parse(argv, { from: 'user' });
    return await work();
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    if (!isError(error)) throw error;
    terminal.warn(error.message);
    return error.name === 'BadArgument' ? 2 : 1;
  }
}
