import { findPrivate } from '../screen/masking.ts';
import { anyOf, findSecrets, MASKS, SECRET_WORD } from '../screen/secret-text.ts';
import type { Parameter, Step } from './trace.ts';

export type Values = Record<string, string>;

/** A value to keep out of a trace. One that is not `kept` is stored nowhere, and is asked for at each replay. */
interface Hidden {
  value: string;
  kind: Parameter['kind'];
  kept: boolean;
}

/** The fields of a step that hold text from a screen or a person. */
const TEXT_FIELDS = new Set(['text', 'label', 'beside', 'not', 'title', 'url', 'command', 'reason']);
const PLACEHOLDER = /\{\{([a-z][a-z\d_]*)\}\}/g;

function mapText<T>(value: T, change: (text: string, field: string) => string, field = ''): T {
  if (typeof value === 'string') return (TEXT_FIELDS.has(field) ? change(value, field) : value) as T;
  if (Array.isArray(value)) return value.map((item) => mapText(item, change, field)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapText(item, change, key)])) as T;
}

function hiddenIn(text: string, field: string): Hidden[] {
  const secret = (value: string, kept = true): Hidden => ({ value, kind: 'secret', kept });
  if (field === 'url' && (/\/\/[^/]*@/.test(text) || SECRET_WORD.test(text.replace(/^[^?#]*/, ''))))
    return [secret(text)];
  if (field === 'command' && (SECRET_WORD.test(text) || /\binput\b.*\btext\b/.test(text))) return [secret(text)];
  // "My password is …": no pattern says which of the words it is.
  if (field === 'text' && /\b(password|passcode|passphrase|pin)\b\s*(is\b|[:=])/i.test(text))
    return [secret(text.trimEnd())];
  return [
    ...findPrivate(text).map(({ value, kind }) => ({ value, kind, kept: true })),
    ...findSecrets(text).map(({ value, kind }) => secret(value, kind !== 'code')),
    // A field's text comes from a reading, which has already lost the value.
    ...(field === 'text' ? (text.match(MASKS) ?? []).map((value) => secret(value, false)) : []),
  ];
}

/**
 * Puts a `{{name}}` in place of every private value, and of each text in `unsure`, which might be one.
 * The text of a step in `pieces` gets a name of its own, and is not looked for elsewhere: it may be a single digit.
 */
export function withParameters(
  steps: Step[],
  unsure: string[],
  pieces = new Map<Step, Parameter['kind']>(),
): { steps: Step[]; parameters: Parameter[]; values: Values } {
  const hidden = new Map<string, Hidden>();
  const taken = new Set<string>();
  mapText(steps, (text, field) => {
    for (const found of hiddenIn(text, field)) if (!hidden.has(found.value)) hidden.set(found.value, found);
    for (const [, name = ''] of text.matchAll(PLACEHOLDER)) taken.add(name);
    return text;
  });
  const whole = new Set(unsure.map((text) => text.trimEnd()).filter((text) => text && !hidden.has(text)));

  const named = new Map<string, Hidden & Parameter>();
  const placeholderFor = (key: string, given = hidden.get(key)) => {
    const found = named.get(key) ?? { name: '', ...(given ?? { value: key, kind: 'text', kept: true }) };
    for (let count = 1; !found.name; count++) {
      const name = count === 1 ? found.kind : `${found.kind}_${count}`;
      if (!taken.has(name)) found.name = name;
    }
    taken.add(found.name);
    named.set(key, found);
    return `{{${found.name}}}`;
  };
  // In one pass, so that no value is found inside a placeholder.
  const anyValue = anyOf([...hidden.keys()]);
  const masked = steps.map((step, index) =>
    mapText(step, (text, field) => {
      const core = text.trimEnd();
      const kind = field === 'text' && pieces.get(step);
      if (kind) return placeholderFor(`\0${index}`, { value: core, kind, kept: true }) + text.slice(core.length);
      if (whole.has(core)) return placeholderFor(core) + text.slice(core.length);
      return text.replace(anyValue, (value) => placeholderFor(value));
    }),
  );
  const all = [...named.values()];
  return {
    steps: masked,
    parameters: all.map(({ name, kind }) => ({ name, kind })),
    values: Object.fromEntries(all.filter(({ kept }) => kept).map(({ name, value }) => [name, value])),
  };
}

/** Splits text into what is literal and, as `{ name }`, the parameters between. */
export function partsOf(text: string, names: string[]): (string | { name: string })[] {
  return text
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 === 0 ? part : names.includes(part) ? { name: part } : `{{${part}}}`))
    .filter((part) => part !== '');
}

export function filledIn(step: Step, values: Values): Step {
  const names = Object.keys(values);
  return mapText(step, (text) =>
    partsOf(text, names)
      .map((part) => (typeof part === 'string' ? part : values[part.name]))
      .join(''),
  );
}

export function missingFrom(parameters: Parameter[], values: Values): Parameter[] {
  return parameters.filter(({ name }) => !Object.hasOwn(values, name));
}
