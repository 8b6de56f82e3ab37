import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { messagesIn } from '../../app/phones/android/reader/protocol.ts';

async function read(chunks) {
  const messages = [];
  for await (const message of messagesIn(Readable.from(chunks))) messages.push(message);
  return messages;
}

test('any text survives any splitting, with noise between the messages', async () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('\nexit 0\n', 'PHR1 {}', '\u2028'));
  const property = fc.asyncProperty(fc.array(text), fc.integer({ min: 1, max: 40 }), async (texts, size) => {
    const bytes = Buffer.from(
      `${texts.map((xml) => `noise\nmore PHR1 ${JSON.stringify({ xml })}\n`).join('')}exit 9\n`,
    );
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    expect(await read(chunks)).toEqual([...texts.map((xml) => ({ xml })), { exit: 9 }]);
  });
  await fc.assert(property, { seed: 6 });
});

test('whatever follows the marker is a message or a plain error', async () => {
  const property = fc.asyncProperty(fc.oneof(fc.json(), fc.string()), async (line) => {
    const outcome = await read([Buffer.from(`PHR1 ${line}\n`)]).catch((error) => error.name);
    expect(outcome === 'PhoneError' || outcome.length === 1).toBe(true);
  });
  await fc.assert(property, { seed: 6 });
});

test('a line without end is refused at the limit', async () => {
  await expect(read(Array(49).fill(Buffer.alloc(1024 * 1024, 'x')))).rejects.toThrow('more than 48 MB');
});
