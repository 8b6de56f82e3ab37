// Controls, except tab and newline, and the marks that reorder text: a label could disguise itself with either.
const ACTIVE = /[^\P{Cc}\t\n]|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a phone or an agent, made safe to show in a terminal, a log or a page. */
export function inert(text: string): string {
  return text.replace(ACTIVE, (char) => (char < '\u0100' && char !== '\r' ? '\ufffd' : ''));
}

/** The same on one line, cut to `max` characters. */
export function inertLine(text: string, max = 200): string {
  const chars = [...inert(text.slice(0, max * 8).replace(/\s+/g, ' ')).trim()];
  return chars.length > max ? `${chars.slice(0, max - 1).join('')}…` : chars.join('');
}

/** A copy with every string changed. Only plain objects, arrays and sets are entered. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (value instanceof Set) return new Set(mapStrings([...value], change)) as T;
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const copy = { ...value };
  for (const key in copy) copy[key] = mapStrings(copy[key], change);
  return copy;
}

export const inertDeep = <T>(value: T): T => mapStrings(value, inert);
