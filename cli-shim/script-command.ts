import { basename } from 'node:path';
import { HarnessError } from '../app/common/errors.ts';
import { languageOf, readHelpers, readSource } from '../app/scripts/source.ts';
import { openClient } from './client.ts';
import { interruptible, terminalIo } from './terminal.ts';
import { workspaceOf } from './workspace.ts';

export const DEFAULT_TIMEOUT_SECONDS = 1800;

/** Runs a file, or standard input for `-`. A `timeout` of 0 means none. */
export async function runScriptCommand(
  path: string,
  { timeout = DEFAULT_TIMEOUT_SECONDS, args = [] as string[] },
): Promise<number> {
  const source = await readSource(path);
  if (path === '-' && !source.trim()) {
    throw new HarnessError(
      'SetupError',
      'There is no script on standard input. Pipe one in, or see `phone-harness --help`.',
    );
  }
  const { env } = process;
  const via = languageOf(path, source);
  const timeoutSeconds = timeout || undefined;
  return interruptible(async (signal) => {
    const opening = openClient({ env, via, io: terminalIo() });
    opening.catch(() => {});
    try {
      const outcome =
        via === 'python'
          ? await (await import('./run-python.ts')).runPython(opening, {
              source,
              path,
              args,
              timeoutSeconds,
              env,
              signal,
            })
          : await (await opening).request(
              'script',
              {
                source,
                filename: path === '-' ? 'script.ts' : basename(path),
                helpers: await readHelpers(workspaceOf(env)),
                timeoutSeconds,
              },
              signal,
            );
      if (outcome.report) process.stderr.write(outcome.report);
      return outcome.exitCode;
    } finally {
      void opening.then(
        (client) => client.close(),
        () => {},
      );
    }
  });
}
