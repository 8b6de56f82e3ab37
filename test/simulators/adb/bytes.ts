import type { Readable } from 'node:stream';

/** Reads exact numbers of bytes from a stream. Each read gives undefined once too few are left. */
export function byteReader(stream: Readable): (count: number) => Promise<Buffer | undefined> {
  const chunks = stream.iterator({ destroyOnReturn: false });
  let pending = Buffer.alloc(0);
  return async (count) => {
    while (pending.length < count) {
      const { value, done } = await chunks.next().catch(() => ({ value: undefined, done: true }));
      if (done) return undefined;
      pending = Buffer.concat([pending, value]);
    }
    const taken = pending.subarray(0, count);
    pending = pending.subarray(count);
    return taken;
  };
}

export function littleEndian(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, 4 * index);
  return bytes;
}
