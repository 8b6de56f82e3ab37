import { toErrorRecord } from '../app/common/errors.ts';
import { inert } from '../app/common/inert.ts';
import { EXIT } from '../app/wire/outcome.ts';

/** Prints a command's failure as one message, and gives its exit code. */
export function reportError(error: unknown): number {
  const { name, message } = toErrorRecord(error);
  process.stderr.write(`phone-harness: ${inert(message)}\n`);
  return name === 'ConsentDenied' ? EXIT.denied : name === 'BadArgument' ? EXIT.usage : EXIT.failed;
}
