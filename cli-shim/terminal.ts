import type { CallerIo } from '../app/calls/session.ts';
import { HarnessError } from '../app/common/errors.ts';
import { inert } from '../app/common/inert.ts';
import type { localFiles } from '../app/wire/local-files.ts';

async function ask(question: string, secret = false): Promise<string | null> {
  if (!process.stdin.isTTY) return null;
  const { createInterface } = await import('node:readline/promises');
  // With no output, a terminal in raw mode echoes nothing.
  const lines = createInterface({ input: process.stdin, output: secret ? undefined : process.stderr, terminal: true });
  const prompt = `${inert(question).trimEnd()} `;
  if (secret) process.stderr.write(prompt);
  try {
    return await new Promise((resolve) => {
      lines.once('close', () => resolve(null));
      lines.question(prompt).then(resolve, () => resolve(null));
    });
  } finally {
    lines.close();
    if (secret) process.stderr.write('\n');
  }
}

/** This process's own output, input and files. */
export function terminalIo(): CallerIo {
  let files: Promise<ReturnType<typeof localFiles>> | undefined;
  const own = () => {
    files ??= import('../app/wire/local-files.ts').then((module) => module.localFiles(process.cwd()));
    return files;
  };
  return {
    print: (text) => void process.stdout.write(process.stdout.isTTY ? inert(text) : text),
    notice: (line) => void process.stderr.write(`${inert(line)}\n`),
    saveFile: async (file) => (await own()).saveFile(file),
    readFile: async (path) => (await own()).readFile(path),
    input: (question, options) => ask(question, options?.secret),
  };
}

const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
const GIVE_UP_MS = 3000;

/** Runs `work` with a signal that Ctrl-C aborts, so that the host can lift a finger before this process ends. */
export async function interruptible(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  let interrupted: number | undefined;
  for (const [name, code] of Object.entries(SIGNAL_EXITS)) {
    process.on(name, () => {
      interrupted ??= code;
      controller.abort(new HarnessError('Cancelled', 'The command was interrupted.'));
      setTimeout(() => process.exit(code), GIVE_UP_MS).unref();
    });
  }
  const code = await work(controller.signal).catch((error) => interrupted ?? Promise.reject(error));
  return interrupted ?? code;
}
