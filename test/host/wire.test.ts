import { Duplex } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inert, inertLine } from '../../app/common/inert.ts';
import { claimOf } from '../../app/scripts/claim.ts';
import { decode, encode } from '../../app/wire/codec.ts';
import { Peer } from '../../app/wire/peer.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const text = fc.string({ unit: 'binary' });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.array(text).map((items) => new Set(items)),
    fc.array(tie('value')),
    fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), tie('value'), { noNullPrototype: true }),
  ),
}));

test('bytes and sets have these exact forms', () => {
  expect(encode({ a: Buffer.from('hi'), b: new Set(['x']) })).toBe('{"a":{"$bytes":"aGk="},"b":{"$set":["x"]}}');
});

test('any value comes back from the codec as it went in', () => {
  fc.assert(
    fc.property(value, (sent) => void expect(decode(encode([sent]))).toEqual([sent])),
    SEEDED,
  );
});

test('messages arrive whole and in order, split at any byte', async () => {
  const property = fc.asyncProperty(
    fc.array(value, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 1, max: 9 }),
    async (sent, size) => {
      const stream = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() });
      const heard = [];
      new Peer(
        stream,
        (_method, params) => heard.push(params),
        () => new Error('lost'),
      );
      const bytes = Buffer.from(sent.map((params) => `${encode({ method: 'm', params })}\r\n\n`).join(''));
      for (let at = 0; at < bytes.length; at += size) stream.emit('data', bytes.subarray(at, at + size));
      expect(heard).toEqual(sent);
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test("a script's claim is read from its leading comments alone", () => {
  expect(claimOf('\n#!/usr/bin/env python\n# TASK:  a: b \r\n#step:c\nx = 1\n# task: late')).toEqual({
    task: 'a: b',
    step: 'c',
  });
  expect(claimOf('x = 1\n// task: late')).toEqual({ task: '', step: '' });
  const line = text.map((said) => said.replaceAll('\n', ' '));
  fc.assert(
    fc.property(line, text, (task, rest) => claimOf(`// task: ${task}\nrun();${rest}`).task === task.trim()),
    SEEDED,
  );
});

test('inert text holds no escape and no override', () => {
  expect(inert('\u001b[2Jpay\u202e1$\r\n')).toBe('\ufffd[2Jpay1$\n');
  fc.assert(
    fc.property(
      text,
      (said) => !/[\p{Cc}\u202a-\u202e]/u.test(inertLine(said, 20)) && [...inertLine(said, 20)].length <= 20,
    ),
    SEEDED,
  );
});
