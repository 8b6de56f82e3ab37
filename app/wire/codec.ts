/** JSON, plus the three things that calls carry and JSON lacks: bytes, sets and functions. */
export interface FunctionTable {
  /** Gives the number that stands for a function on the wire. */
  lend?(fn: (...args: unknown[]) => unknown): number;
  borrow?(id: number): (...args: unknown[]) => Promise<unknown>;
}

function tag(value: unknown, functions: FunctionTable): unknown {
  if (typeof value === 'function') return { $fn: functions.lend?.(value as () => unknown) };
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (value instanceof Uint8Array)
    return { $bytes: Buffer.from(value.buffer, value.byteOffset, value.length).toString('base64') };
  if (value instanceof Set) return { $set: tag([...value], functions) };
  if (Array.isArray(value)) return value.map((item) => tag(item, functions));
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = tag(copy[key], functions);
  return copy;
}

export function encode(value: unknown, functions: FunctionTable = {}): string {
  return JSON.stringify(tag(value, functions));
}

export function decode(text: string, functions: FunctionTable = {}): unknown {
  if (!text.includes('{"$')) return JSON.parse(text);
  return JSON.parse(text, (_key, item) => {
    if (typeof item?.$bytes === 'string') return Buffer.from(item.$bytes, 'base64');
    if (Array.isArray(item?.$set)) return new Set(item.$set);
    if (typeof item?.$fn === 'number') return functions.borrow?.(item.$fn);
    return item;
  });
}
