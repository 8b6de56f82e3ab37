import type { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import type { Call } from './call.ts';

/** Checks a call's arguments. `None` for an optional one means its default. The error never repeats a value. */
export function parseArguments<Args extends z.ZodObject>(call: Call<Args>, given: unknown): z.output<Args> {
  const names = Object.keys(call.args.shape);
  const entries = Object.entries(given ?? {});
  const refuse = (problem: string) =>
    new HarnessError('BadArgument', `${call.name}: ${problem}. It takes ${names.join(', ') || 'no arguments'}.`);
  const unknown = entries.find(([name]) => !names.includes(name));
  if (unknown) throw refuse(`there is no argument ${JSON.stringify(unknown[0])}`);

  const present = Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined));
  const parsed = call.args.safeParse(present);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 3).map(({ path, message }) => {
    if (path.length === 0) return message;
    if (path.length === 1 && !(String(path[0]) in present)) return `${String(path[0])} is missing`;
    return `${path.join('.')}: ${message.replace(/^Invalid (input|option): /, '')}`;
  });
  throw refuse(problems.join('; '));
}

/** A call as it would stand in a script, for the owner to read. */
export function spell({ name }: Call, given: unknown): string {
  const named = Object.entries(given ?? {}).filter(([, value]) => value !== null && value !== undefined);
  return `${name}(${named.map(([key, value]) => `${key}=${JSON.stringify(value) ?? '…'}`).join(', ')})`;
}
