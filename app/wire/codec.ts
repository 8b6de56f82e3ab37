// JSON, plus the three things that calls carry and JSON lacks: bytes, sets and functions.

export interface Links {
  /** Gives the number that stands for a function on the wire. */
  lend?(fn: (...args: unknown[]) => unknown): number;
  borrow?(id: number): (...args: unknown[]) => Promise<unknown>;
  /** For the sandbox, which has no Buffer. */
  base64?: typeof nodeBase64;
}

const nodeBase64 = {
  write: (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64'),
  read: (text: string): Uint8Array => Buffer.from(text, 'base64'),
};

function tag(value: unknown, links: Links): unknown {
  if (typeof value === 'function') return { $fn: links.lend?.(value as () => unknown) };
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (value instanceof Uint8Array) return { $bytes: (links.base64 ?? nodeBase64).write(value) };
  if (value instanceof Set) return { $set: tag([...value], links) };
  if (Array.isArray(value)) return value.map((item) => tag(item, links));
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = tag(copy[key], links);
  return copy;
}

export function encode(value: unknown, links: Links = {}): string {
  return JSON.stringify(tag(value, links));
}

export function decode(text: string, links: Links = {}): unknown {
  if (!text.includes('{"$')) return JSON.parse(text);
  return JSON.parse(text, (_key, item) => {
    if (typeof item?.$bytes === 'string') return (links.base64 ?? nodeBase64).read(item.$bytes);
    if (Array.isArray(item?.$set)) return new Set(item.$set);
    if (typeof item?.$fn === 'number') return links.borrow?.(item.$fn);
    return item;
  });
}
