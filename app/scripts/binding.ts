import type { Signature } from '../calls/manifest.ts';
import { HarnessError } from '../common/errors.ts';
import type { PhoneSelector } from '../phones/phone.ts';

export type Helpers = Record<string, (...args: unknown[]) => Promise<unknown>>;
export type Send = (
  signature: Signature,
  args: Record<string, unknown>,
  selector: PhoneSelector | undefined,
) => Promise<unknown>;

const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Arguments go by position, and a last object names any of the rest: `tapText('OK', { exact: true })`. */
function nameArguments({ method, params }: Signature, given: unknown[]): Record<string, unknown> {
  const last = given.at(-1);
  const nameOf = (option: string) => params.find((param) => param.option === option)?.name;
  const namesAll = (object: object) => Object.keys(object).length > 0 && Object.keys(object).every(nameOf);
  const options = isPlainObject(last) && (!params[given.length - 1]?.takesObject || namesAll(last)) ? last : undefined;
  const positional = options ? given.slice(0, -1) : given;
  if (positional.length > params.length) {
    const takes = params.map(({ option }) => option).join(', ') || 'no arguments';
    throw new HarnessError('BadArgument', `${method} was given ${positional.length} arguments. It takes ${takes}.`);
  }
  return Object.fromEntries([
    ...positional.map((value, index) => [params[index]?.name, value]),
    ...Object.entries(options ?? {}).map(([option, value]) => [nameOf(option) ?? option, value]),
  ]);
}

/** Sends a call. If one of its callbacks throws, the call fails with that very exception, which never crosses the wire. */
export async function withCallbacks(
  args: Record<string, unknown>,
  send: (args: Record<string, unknown>) => Promise<unknown>,
): Promise<unknown> {
  let thrown: { error: unknown } | undefined;
  const guard =
    (fn: (...values: unknown[]) => unknown) =>
    async (...values: unknown[]) => {
      try {
        return await fn(...values);
      } catch (error) {
        thrown = { error };
        throw new HarnessError('Cancelled', 'The callback threw.');
      }
    };
  const guarded = Object.entries(args).map(([key, value]) => [
    key,
    typeof value === 'function' ? guard(value as () => unknown) : value,
  ]);
  try {
    return await send(Object.fromEntries(guarded));
  } catch (error) {
    throw thrown ? thrown.error : error;
  }
}

/** Every helper as a function, for the sandbox and for the Node API alike. */
export function bindHelpers(signatures: Signature[], send: Send, selector?: PhoneSelector): Helpers {
  const helpers: Helpers = {};
  for (const signature of signatures) {
    const call = (...given: unknown[]) => send(signature, nameArguments(signature, given), selector);
    helpers[signature.method] =
      signature.name === 'connect'
        ? async (...given) => {
            const found = (await call(...given)) as { name: string; selector: PhoneSelector };
            return Object.assign(bindHelpers(signatures, send, found.selector), { name: found.name });
          }
        : call;
  }
  return helpers;
}
