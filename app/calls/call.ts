import { z } from 'zod';
import type { Agent } from '../common/agent.ts';
import type { Services } from '../common/services.ts';
import type { Action, ActionResult, ActionType } from '../phones/actions.ts';
import type { PhoneEyes, PhoneSelector } from '../phones/phone.ts';
import type { Reading } from '../screen/model.ts';
import type { Screen } from '../screen/screen.ts';

/** The far end of a call. Files pass through it, so they are read and written with the caller's own rights. */
export interface Caller {
  readonly agent: Agent;
  readonly selector: PhoneSelector;
  /** Writes to the caller's standard output. */
  print(text: string): void;
  /** One line of progress or warning, on the caller's standard error. */
  notice(line: string): void;
  /** Saves at `path`, or else under `name` in a new temporary folder. Gives the absolute path. */
  saveFile(file: { path?: string | null; name: string; bytes: Uint8Array }): Promise<string>;
  readFile(path: string): Promise<{ name: string; bytes: Buffer }>;
  /** Asks at the caller's terminal; null when it has none. */
  input(question: string, options?: { secret?: boolean }): Promise<string | null>;
  /** One of the `PHONE_HARNESS_*` variables, as the caller has it. */
  variable(name: string): string | undefined;
}

export interface ActOptions {
  /** A reading that this call took just now to aim the action, which saves the gate a second one. */
  reading?: Reading;
  /** Throw `ConsentDenied` with reason `needs-consent` rather than ask the owner. */
  neverAsk?: boolean;
}

/** A leased phone. `act` is the only way to its input, and always passes the gate. */
export interface PhoneHandle {
  readonly eyes: PhoneEyes;
  readonly screen: Screen;
  supports(type: ActionType): boolean;
  lastAction(): ActionType | undefined;
  /** Throws if the phone would refuse this action. `act` does this itself. */
  vet(action: Action): Promise<void>;
  act<T extends ActionType>(action: Action<T> & { type: T }, options?: ActOptions): Promise<ActionResult<T>>;
}

export interface Tally {
  actions: number;
  /** How many of them needed consent. */
  consented: number;
  /** Time that the phone took over them, without waits for the owner. */
  actingMs: number;
  since: number;
}

export interface CallContext {
  readonly signal: AbortSignal;
  readonly caller: Caller;
  readonly services: Services;
  /** The caller's phone, once its turn has come. */
  phone(): Promise<PhoneHandle>;
  /** What this agent has done lately. */
  readonly tally: Readonly<Tally>;
  /** Sets what the agent says it is doing. */
  claim(claim: { task?: string; step?: string }): void;
  /** Makes another phone the caller's own for its later calls. */
  choose(selector: PhoneSelector): void;
  /** Runs another call as part of this one. */
  call<Args extends z.ZodObject, Result extends z.ZodType>(
    call: Call<Args, Result>,
    args: z.input<Args>,
  ): Promise<z.output<Result>>;
}

export interface Call<Args extends z.ZodObject = z.ZodObject, Result extends z.ZodType = z.ZodType> {
  /** snake_case: the Python name. TypeScript has it in camelCase. */
  name: string;
  aliases?: string[];
  description: string;
  /** snake_case keys, in the order of Python's positional arguments. */
  args: Args;
  result: Result;
  /** `read` leaves the phone as it is, `act` may send input, `manage` concerns the host and not a screen. */
  effect: 'read' | 'act' | 'manage';
  /** The result is data that must arrive byte for byte, so control characters stay in it. */
  verbatim?: true;
  /** False keeps the call out of Python, TypeScript and the Node API. */
  helper?: false;
  /** Makes it a command. Arguments not named in `positional` become `--flags`, and `--json` prints the result. */
  cli?: {
    /** One or more words, such as `android pair`. */
    verb: string;
    positional?: string[];
    /** Other spellings by argument, such as `{ minutes: '-m, --minutes' }`. */
    flags?: Record<string, string>;
    text(result: z.output<Result>): string;
    exitCode?(result: z.output<Result>): number;
  };
  /** Makes it an MCP tool of this name. `writes` marks a `read` call that saves a file. */
  mcp?: { tool: string; writes?: true };
  run(context: CallContext, args: z.output<Args>): Promise<z.output<Result>>;
}

export function defineCall<Args extends z.ZodObject, Result extends z.ZodType>(
  call: Call<Args, Result>,
): Call<Args, Result> {
  return call;
}

/** The result of a call that has none: `None` in Python. */
export const nothing = z.void();

/** An argument that is a function in the caller's script. `signature` is its published TypeScript type. */
export function callback<Args extends unknown[]>(signature: string) {
  return z
    .custom<(...args: Args) => Promise<unknown>>((value) => typeof value === 'function', 'expected a function')
    .meta({ tsType: signature });
}

/** Python truthiness, which callbacks are held to in both languages: empty strings, lists and objects are false. */
export function truthy(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}
