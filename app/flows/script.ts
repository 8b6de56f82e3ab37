import { inertLine } from '../common/inert.ts';
import { partsOf } from './parameters.ts';
import { directionOf, type Step, sentenceOf, type Target, type Trace } from './trace.ts';

export type Language = 'typescript' | 'python';

/** Source code, as against a value to be written as a literal. */
type Argument = string | number | boolean | { code: string };
type Statement = [helper: string, positional?: Argument[], named?: Record<string, Argument | undefined>];

interface Dialect {
  comment: string;
  statement(helper: string, positional: string[], named: [string, string][]): string;
  truth: string;
  /** Declares `window`, the screen's bounds. */
  window: string;
  field(name: string): string;
  parameters(names: string[]): string[];
}

const camel = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

const DIALECTS: Record<Language, Dialect> = {
  typescript: {
    comment: '//',
    statement(helper, positional, named) {
      const options = named.length
        ? [`{ ${named.map(([name, value]) => `${camel(name)}: ${value}`).join(', ')} }`]
        : [];
      return `await ${camel(helper)}(${[...positional, ...options].join(', ')});`;
    },
    truth: 'true',
    window: 'const window = await ensureDevice();',
    field: (name) => `window.${name}`,
    parameters: (names) => [
      `const values = { ${names.map((name) => `${name}: ""`).join(', ')} };`,
      'if (!Object.values(values).every(Boolean)) throw new Error("Fill in the values at the top of this script.");',
    ],
  },
  python: {
    comment: '#',
    statement: (helper, positional, named) =>
      `${helper}(${[...positional, ...named.map((pair) => pair.join('='))].join(', ')})`,
    truth: 'True',
    window: 'window = ensure_device()',
    field: (name) => `window["${name}"]`,
    parameters: (names) => [
      `values = {${names.map((name) => `"${name}": ""`).join(', ')}}`,
      'assert all(values.values()), "Fill in the values at the top of this script."',
    ],
  },
};

/** Both languages read JSON's strings. Marks that reorder text are escaped, so that the script reads as it runs. */
function literal(text: string): string {
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function statementsOf(step: Step, point: (share: { x: number; y: number }) => Argument[]): Statement[] {
  const centre = (target: Target) => point(target.at ?? { x: 0.5, y: 0.5 });
  switch (step.do) {
    case 'tap': {
      const { label, id, index, kind, sharedId } = step.target;
      const byId: Statement[] | undefined = id && !sharedId ? [['tap_ui', [id], { exact: true }]] : undefined;
      // A field shows its hint only while it is empty.
      if (!label || (kind === 'field' && byId)) return byId ?? [['tap', centre(step.target)]];
      return [
        ['wait_for_text', [label], { exact: true }],
        ['tap_text', [label], { exact: true, index }],
      ];
    }
    case 'double_tap':
      return [['double_tap', centre(step.target)]];
    case 'long_press':
      return [['long_press', centre(step.target), { duration: step.ms / 1000 }]];
    case 'drag': {
      const to = { x: step.from.x + step.by.x, y: step.from.y + step.by.y };
      return [['drag', [...point(step.from), ...point(to)], { duration: step.ms / 1000 }]];
    }
    case 'scroll': {
      const amount = Math.max(Math.abs(step.by.x), Math.abs(step.by.y));
      const strokes = Math.ceil(amount / 0.6);
      const direction = directionOf({ x: -step.by.x, y: -step.by.y });
      return Array.from({ length: strokes }, () => ['scroll', [direction, Number((amount / strokes).toFixed(3))]]);
    }
    case 'pinch':
      return [['pinch', [step.scale]]];
    case 'type':
      return [['type_text', [step.text]]];
    case 'clear':
      return [['clear_text']];
    case 'open_app':
      return [['open_app', [step.app], { fresh: step.fresh || undefined }]];
    case 'press':
      return [['press', [step.key]]];
    default: {
      const { do: helper, page: _, ...args } = step;
      return [[helper, Object.values(args)]];
    }
  }
}

/** The flow as a script to read and change. It taps the first match for each label, and heals nothing. */
export function scriptOf(trace: Trace, language: Language): string {
  const dialect = DIALECTS[language];
  const names = trace.parameters.map(({ name }) => name);
  const write = (value: Argument): string => {
    if (typeof value === 'object') return value.code;
    if (typeof value !== 'string') return value === true ? dialect.truth : String(value);
    const parts = partsOf(value, names).map((part) =>
      typeof part === 'string' ? literal(part) : `values["${part.name}"]`,
    );
    return parts.join(' + ') || '""';
  };
  const { field, comment } = dialect;
  let usesWindow = false;

  const body = trace.steps.flatMap((step) => {
    let byPlace = false;
    const along = (origin: string, size: string, share: number) => ({
      code: `${field(origin)} + ${field(size)} * ${Number(Math.min(0.999, Math.max(0, share)).toFixed(3))}`,
    });
    const lines = statementsOf(step, ({ x, y }) => {
      byPlace = usesWindow = true;
      return [along('x', 'w', x), along('y', 'h', y)];
    }).map(([helper, positional = [], named = {}]) =>
      dialect.statement(
        helper,
        positional.map(write),
        Object.entries(named).flatMap(([name, value]): [string, string][] =>
          value === undefined ? [] : [[name, write(value)]],
        ),
      ),
    );
    // Neither numbers nor an app's id say what a line is for.
    return byPlace || (step.do === 'open_app' && step.label)
      ? [`${comment} ${inertLine(sentenceOf(step))}`, ...lines]
      : lines;
  });
  const head = [...(names.length ? dialect.parameters(names) : []), ...(usesWindow ? [dialect.window] : [])];
  return `${[`${comment} task: ${inertLine(trace.name) || 'A recorded flow'}`, ...head, '', ...body].join('\n')}\n`;
}
