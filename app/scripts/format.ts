function formatOne(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof RegExp)
    return String(value);
  if (value instanceof Promise) return '[a promise: put `await` before the call]';
  try {
    return JSON.stringify(value, (_key, item) => {
      if (item instanceof Set || item instanceof Map) return [...item];
      if (item instanceof Uint8Array) return `[${item.length} bytes]`;
      return typeof item === 'bigint' ? String(item) : item;
    });
  } catch {
    return '[an object that contains itself]';
  }
}

/** A line of `console.log`. Objects are compact JSON: whole, parseable and cheap in tokens. */
export function format(values: unknown[]): string {
  return values.map(formatOne).join(' ');
}
