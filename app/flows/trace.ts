import { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { quoted } from '../screen/match.ts';

const VERSION = 1;
export const MAX_STEPS = 5000;
const MAX_BYTES = 16 * 1024 * 1024;

const words = z.string().max(1000);
const text = z.string().max(100_000);
/** In shares of the screen's width and height. */
const place = z.strictObject({ x: z.number().min(0).max(1), y: z.number().min(0).max(1) });
const travel = z.strictObject({ x: z.number().min(-100).max(100), y: z.number().min(-100).max(100) });
const ms = z.number().min(0).max(60_000);

const page = z.strictObject({
  app: words.optional(),
  title: words.optional(),
  /** Ids that the page had. */
  marks: z.array(words).max(100).optional(),
});

const target = z.strictObject({
  kind: z.enum(['button', 'field', 'switch', 'text']).default('button'),
  label: words.default(''),
  id: words.optional(),
  /** The last word of its class. */
  role: words.optional(),
  /** A label of its row, which tells it from others like it. */
  beside: words.optional(),
  /** How many controls on the screen could not be told from it, itself included, where there were several. */
  twins: z.int().min(2).optional(),
  /** How many controls before it on the screen had its label. */
  index: z.int().min(0).optional(),
  /** Other controls had its label too. */
  namesakes: z.boolean().optional(),
  /** Other controls had its id too. */
  sharedId: z.boolean().optional(),
  /** The labels of other controls that meant much the same, and so are not it under a new name. */
  not: z.array(words).max(100).optional(),
  /** A switch's state before the tap. */
  checked: z.boolean().optional(),
  at: place.optional(),
  /** For a spot with nothing to name it by: the nearest label, which must not have moved. */
  anchor: z.strictObject({ label: words, at: place }).optional(),
  /** And what was drawn there, where the screen was read from its pixels. */
  glyph: z.base64().max(1000).optional(),
});

const onPage = z.strictObject({ page: page.optional() });

const step = z.discriminatedUnion('do', [
  /** `along` is how far across a slider the touch was. */
  onPage.extend({ do: z.enum(['tap', 'double_tap']), target, along: place.shape.x.optional() }),
  onPage.extend({ do: z.literal('long_press'), target, ms }),
  onPage.extend({ do: z.literal('drag'), target: target.optional(), from: place, by: travel, ms }),
  onPage.extend({ do: z.literal('scroll'), at: place, by: travel }),
  onPage.extend({ do: z.literal('pinch'), at: place, scale: z.number().min(0.1).max(10) }),
  /** `empty` says that the field held nothing before. */
  onPage.extend({ do: z.literal('type'), target: target.optional(), text, empty: z.boolean().optional() }),
  onPage.extend({ do: z.literal('clear'), target: target.optional() }),
  onPage.extend({ do: z.literal('press'), target: target.optional(), key: words.min(1) }),
  onPage.extend({ do: z.enum(['back', 'home', 'app_switcher']) }),
  onPage.extend({
    do: z.literal('open_app'),
    app: words.min(1),
    label: words.optional(),
    fresh: z.boolean().optional(),
  }),
  onPage.extend({ do: z.literal('open_url'), url: text }),
  onPage.extend({ do: z.literal('open_settings'), section: words }),
  onPage.extend({ do: z.literal('set_clipboard'), text }),
  onPage.extend({ do: z.literal('shell'), command: text }),
  onPage.extend({ do: z.literal('rotate'), to: z.enum(['portrait', 'landscape_left', 'landscape_right']) }),
  onPage.extend({ do: z.literal('ask_human'), reason: words.min(1) }),
]);

const parameter = z.object({
  name: z.string().regex(/^[a-z][a-z\d_]{0,63}$/),
  kind: z.enum(['email', 'phone', 'card', 'secret', 'text']).default('text'),
});

const stamp = z.object({ trace: z.literal('phone-harness'), version: z.int().min(1) });

const header = z.strictObject({
  ...stamp.shape,
  name: words.default(''),
  recorded: words.default(''),
  /** The agent that did the task, by its own claim; empty for the owner. */
  by: words.default(''),
  /** A file that lost its last lines would otherwise replay half a task and report success. */
  steps: z.int().min(0).optional(),
  parameters: z.array(parameter).max(MAX_STEPS).default([]),
});

export type Page = z.output<typeof page>;
export type Target = z.output<typeof target>;
export type Step = z.output<typeof step>;
export type Parameter = z.output<typeof parameter>;
export type Trace = Omit<z.output<typeof header>, 'trace' | 'version' | 'steps'> & { steps: Step[] };

/** U+FFFD is escaped, since a bare one is how a file in another encoding shows. */
export function formatTrace({ steps, ...rest }: Trace): string {
  const first = { trace: 'phone-harness', version: VERSION, ...rest, steps: steps.length };
  return [first, ...steps].map((line) => `${JSON.stringify(line).replaceAll('\ufffd', '\\ufffd')}\n`).join('');
}

/** `source` names the file in errors, which never repeat what a line holds. */
export function parseTrace(bytes: Uint8Array, source: string): Trace {
  const damaged = (problem: string, next = 'Mend it, or record the task again.') =>
    new HarnessError('TraceError', `${inertLine(source)} ${problem}. ${next}`);
  const tooLong = (limit: string) =>
    new HarnessError('LimitExceeded', `${inertLine(source)} is past the limit of ${limit}. Split the task in two.`);
  if (bytes.length > MAX_BYTES) throw tooLong('16 MB');
  const lines = [
    ...new TextDecoder()
      .decode(bytes)
      .split(/\r\n?|\n/)
      .entries(),
  ].filter(([, line]) => line.trim());
  if (lines.length > MAX_STEPS + 1) throw tooLong(`${MAX_STEPS} steps`);

  function read<Schema extends z.ZodType>([index, line]: [number, string], schema: Schema): z.output<Schema> {
    if (/[\0\ufffd]/.test(line)) throw damaged(`is not UTF-8 text at line ${index + 1}`, 'Save it as UTF-8.');
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      throw damaged(`is damaged at line ${index + 1}, which is not one whole JSON object`);
    }
    const { data, error } = schema.safeParse(json);
    const [issue] = error?.issues ?? [];
    if (!issue) return data as z.output<Schema>;
    throw damaged(`is damaged at line ${index + 1}: ${inertLine([...issue.path, issue.message].join(': '))}`);
  }

  const [first, ...rest] = lines;
  if (!first) throw damaged('is empty', 'Record the task again.');
  const stamped = stamp.safeParse(read(first, z.unknown()));
  if (!stamped.success)
    throw damaged('does not begin with the header of a Phone Harness trace', '`phone-harness record save` writes one.');
  if (stamped.data.version > VERSION) throw damaged('was saved by a newer Phone Harness', 'Update this one to run it.');
  const { name, recorded, by, parameters, steps: count } = read(first, header);
  const steps = rest.map((line) => read(line, step));
  if (count !== undefined && count !== steps.length) {
    const next = 'If you changed it on purpose, correct "steps" in its first line.';
    throw damaged(`should have ${count} steps and has ${steps.length}`, next);
  }
  return { name, recorded, by, parameters, steps };
}

export function nameOf({ label, id, beside }: Target): string {
  const name = label || id?.split('/').at(-1);
  return `${name ? quoted(name) : 'an unlabelled spot'}${beside ? ` beside ${quoted(beside)}` : ''}`;
}

/** The way that a finger goes. */
export function directionOf({ x, y }: { x: number; y: number }): 'up' | 'down' | 'left' | 'right' {
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? 'left' : 'right';
  return y < 0 ? 'up' : 'down';
}

/** One line for a person. */
export function sentenceOf(step: Step): string {
  switch (step.do) {
    case 'tap':
      if (step.target.checked === undefined) return `Tap ${nameOf(step.target)}`;
      return `Turn ${nameOf(step.target)} ${step.target.checked ? 'off' : 'on'}`;
    case 'double_tap':
      return `Double-tap ${nameOf(step.target)}`;
    case 'long_press':
      return `Hold ${nameOf(step.target)}`;
    case 'drag':
      return `Swipe ${directionOf(step.by)}${step.target ? ` on ${nameOf(step.target)}` : ''}`;
    case 'scroll':
      return `Scroll ${directionOf({ x: -step.by.x, y: -step.by.y })}`;
    case 'pinch':
      return `Zoom ${step.scale > 1 ? 'in' : 'out'}`;
    case 'type':
      return `Type ${quoted(step.text.replaceAll('\n', '⏎'))}`;
    case 'clear':
      return `Clear ${step.target ? nameOf(step.target) : 'the field'}`;
    case 'press':
      return `Press ${inertLine(step.key)}`;
    case 'back':
      return 'Go back';
    case 'home':
      return 'Go to the home screen';
    case 'app_switcher':
      return 'Show the recent apps';
    case 'open_app':
      return `Open ${inertLine(step.label ?? step.app)}`;
    case 'open_url':
      return `Open ${quoted(step.url)}`;
    case 'open_settings':
      return `Open Settings at ${quoted(step.section)}`;
    case 'set_clipboard':
      return `Copy ${quoted(step.text)}`;
    case 'shell':
      return `Run ${quoted(step.command)}`;
    case 'rotate':
      return `Turn the screen to ${step.to.replace('_', ' ')}`;
    case 'ask_human':
      return `Ask the owner: ${inertLine(step.reason)}`;
  }
}
