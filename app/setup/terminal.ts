import { type Command, CommanderError } from 'commander';
import { isError } from '../common/errors.ts';

export interface Terminal {
  print(line: string): void;
  warn(line: string): void;
  /** Asks a question whose default is no. With no person at the keyboard, that is the answer. */
  confirm(question: string): Promise<boolean>;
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
