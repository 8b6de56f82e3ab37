import { z } from 'zod';
import { type CallContext, defineCall, nothing } from '../calls/call.ts';
import { HarnessError, isError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { quoted } from '../screen/match.ts';
import { EXTENSION, library, slugOf } from './library.ts';
import { missingFrom, type Values } from './parameters.ts';
import { recorder } from './recorder.ts';
import { formatTrace, parseTrace, type Trace } from './trace.ts';

export const flowName = z.string().trim().min(1).max(200);
export const exportFormat = z.enum(['typescript', 'python', 'trace']);
export const DEFAULT_TIMEOUT_SECONDS = 10;
const flow = z.string().min(1).max(4096).describe("A trace file's path, or a saved flow's name.");

const SANDBOXED = ['typescript', 'mcp', 'mcp-http'];

const counted = (count: number) => `${count} step${count === 1 ? '' : 's'}`;

export async function exported(trace: Trace, format: z.output<typeof exportFormat>): Promise<string> {
  return format === 'trace' ? formatTrace(trace) : (await import('./script.ts')).scriptOf(trace, format);
}

/** A saved flow of that name comes first, unless the name reads as a path. */
async function load({ services, caller }: CallContext, name: string): Promise<Trace> {
  const fromFile = async () => parseTrace((await caller.readFile(name)).bytes, name);
  if (/\.jsonl?$|^(\.{0,2}|~|[a-z]:)[\\/]/i.test(name)) return fromFile();
  try {
    return services.use(library).read(name);
  } catch (error) {
    if (!isError(error, 'FileNotFound')) throw error;
    return fromFile().catch((other) => Promise.reject(isError(other, 'TraceError', 'LimitExceeded') ? other : error));
  }
}

async function valuesFor({ caller }: CallContext, { parameters }: Trace, given: string[]): Promise<Values> {
  const pairs = given.map((pair) => pair.split(/=(.*)/s, 2));
  const names = parameters.map(({ name }) => name);
  const values: Values = {};
  for (const [name = '', value] of pairs) {
    if (value === undefined || !names.includes(name)) {
      const takes = names.length ? `takes ${names.join(', ')}, each as NAME=VALUE` : 'takes no parameters';
      throw new HarnessError('BadArgument', `This flow ${takes}.`);
    }
    values[name] = value;
  }
  for (const { name, kind } of missingFrom(parameters, values)) {
    const answer = await caller.input(`Value for {{${name}}}: `, { secret: kind !== 'email' && kind !== 'phone' });
    if (!answer) {
      const missing = missingFrom(parameters, values).map((parameter) => parameter.name);
      const message = `This flow needs a value for ${missing.join(', ')}. Give each as --param NAME=VALUE, or in \`parameters\`.`;
      throw new HarnessError('BadArgument', message, { missing });
    }
    values[name] = answer;
  }
  return values;
}

const startRecording = defineCall({
  name: 'start_recording',
  description: 'Marks where a flow begins. Without it, `save_flow` saves the whole of your current task.',
  args: z.object({}),
  result: nothing,
  effect: 'manage',
  cli: { verb: 'record start', text: () => 'Recording. End with `phone-harness record save NAME`.' },
  run: async ({ services, caller }) => services.use(recorder).cut(caller.agent),
});

const saveFlow = defineCall({
  name: 'save_flow',
  description: "Saves what you have done in this task as a flow: among the owner's saved flows, or else at `path`.",
  args: z.object({ name: flowName, path: z.string().min(1).optional().describe('Write a trace file here instead.') }),
  result: z.object({ name: z.string(), path: z.string(), steps: z.number(), parameters: z.array(z.string()) }),
  effect: 'manage',
  cli: {
    verb: 'record save',
    positional: ['name'],
    flags: { path: '-o, --output <file>' },
    text: ({ name, steps, path }) => `Saved ${quoted(name)} (${counted(steps)}) as ${path}`,
  },
  async run({ services, caller, signal }, { name, path }) {
    // A trace holds text of the agent's choosing, which a shell would run from a file such as .bash_aliases.
    if (path && !/\.jsonl?$/i.test(path) && SANDBOXED.includes(caller.agent.via))
      throw new HarnessError('BadArgument', `A trace's path must end in .jsonl, as in ${slugOf(name)}${EXTENSION}.`);
    const recorded = await services.use(recorder).ofAgent(caller.agent, name, signal);
    const { trace } = recorded;
    const flows = services.use(library);
    const file = { path, name: slugOf(name) + EXTENSION, bytes: Buffer.from(formatTrace(trace)) };
    const id = path ? undefined : await flows.add(recorded);
    const saved = id
      ? { name: flows.read(id).name, path: flows.pathOf(id) }
      : { name: trace.name, path: await caller.saveFile(file) };
    services.use(recorder).cut(caller.agent);
    return { ...saved, steps: trace.steps.length, parameters: trace.parameters.map((parameter) => parameter.name) };
  },
});

const listFlows = defineCall({
  name: 'list_flows',
  description: 'The saved flows, latest first, each with its steps in words.',
  args: z.object({}),
  result: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      recorded: z.string(),
      by: z.string(),
      steps: z.array(z.string()),
      parameters: z.array(z.string()),
      problem: z.string().nullable(),
    }),
  ),
  effect: 'manage',
  cli: {
    verb: 'flows',
    text: (flows) =>
      flows
        .map(
          ({ id, name, steps, problem }) =>
            `${id.padEnd(30)} ${problem ?? `${inertLine(name)} (${counted(steps.length)})`}`,
        )
        .join('\n') || 'No flows yet. After a task, `phone-harness record save NAME` saves one.',
  },
  run: async ({ services }) => services.use(library).list(),
});

const exportFlow = defineCall({
  name: 'export_flow',
  description: 'A flow as a script to read and change, or as its trace.',
  args: z.object({ flow, format: exportFormat.default('typescript') }),
  result: z.string(),
  effect: 'manage',
  cli: { verb: 'flows export', positional: ['flow'], text: (source) => source },
  run: async (context, args) => exported(await load(context, args.flow), args.format),
});

const replayFlow = defineCall({
  name: 'replay',
  description: 'Plays a recorded flow, finding each target by what it is. It stops when it is not sure.',
  args: z.object({
    flow,
    self_heal: z.boolean().default(false).describe('Also scroll, accept rewording and put away interruptions.'),
    parameters: z
      .array(z.string())
      .max(1000)
      .default([])
      .describe('Values for what the trace leaves out, each as NAME=VALUE.'),
    timeout: z.number().min(0).max(600).default(DEFAULT_TIMEOUT_SECONDS).describe('Seconds to wait for each target.'),
  }),
  result: z.object({ name: z.string(), steps: z.number(), healed: z.array(z.string()) }),
  effect: 'act',
  cli: {
    verb: 'replay',
    positional: ['flow'],
    flags: { parameters: '--param <NAME=VALUE>' },
    text: ({ name, steps, healed }) =>
      [`Replayed ${name ? quoted(name) : 'the flow'}: ${counted(steps)}.`, ...healed].join('\n  '),
  },
  async run(context, args) {
    const trace = await load(context, args.flow);
    const values = await valuesFor(context, trace, args.parameters);
    const { replay } = await import('./replay.ts');
    return replay(context, trace, { values, heal: args.self_heal, timeoutMs: args.timeout * 1000 });
  },
});

export const flowCalls = [startRecording, saveFlow, listFlows, exportFlow, replayFlow];
