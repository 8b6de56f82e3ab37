import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contains, rectOf } from '../../app/screen/model.ts';
import { pointUnder } from '../../renderer/live/geometry.ts';
import { gestureOf, OwnerInput } from '../../renderer/live/owner-input.ts';

const MIRRORED = { x: 700, y: 120, w: 320, h: 700, id: 1 };
const MIDDLE = { x: 860, y: 470 };

/** A phone that finishes each action only when told to. */
function slowPhone() {
  const sent = [];
  const errors = [];
  let pending;
  const input = new OwnerInput(
    (action) => {
      sent.push(action);
      return new Promise((resolve, reject) => {
        pending = { resolve, reject };
      });
    },
    (error) => errors.push(error),
  );
  const settle = (how, value) => new Promise((done) => setImmediate(done, pending[how](value)));
  return { input, sent, errors, finish: () => settle('resolve'), fail: (error) => settle('reject', error) };
}

test('a press is a tap, a long press or a drag', () => {
  const to = { x: 1, y: 2 };
  expect(gestureOf(MIDDLE, undefined, 90)).toEqual({ type: 'tap', ...MIDDLE });
  expect(gestureOf(MIDDLE, undefined, 700)).toEqual({ type: 'longPress', ...MIDDLE, durationMs: 700 });
  expect(gestureOf(MIDDLE, to, 60_000)).toEqual({ type: 'drag', from: MIDDLE, to, durationMs: 1500 });
});

test('text typed ahead of a slow phone is merged, and keeps its order around keys', async () => {
  const { input, sent, finish } = slowPhone();
  for (const text of 'abc') input.send({ type: 'text', text });
  input.send({ type: 'key', combo: 'enter' });
  input.send({ type: 'text', text: 'd' });
  for (let turn = 0; turn < 4; turn++) await finish();
  expect(sent.map((action) => action.text ?? action.combo)).toEqual(['a', 'bc', 'enter', 'd']);
});

test('what waits behind a failed action is dropped', async () => {
  const { input, sent, errors, fail } = slowPhone();
  input.send({ type: 'tap', ...MIDDLE });
  input.send({ type: 'text', text: 'secret' });
  await fail('gone');
  input.send({ type: 'home' });
  expect(sent.map(({ type }) => type)).toEqual(['tap', 'home']);
  expect(errors).toEqual(['gone']);
});

test('a nudge of the wheel, which a phone would take for a tap, waits to add up', () => {
  const { input, sent } = slowPhone();
  input.scroll(MIDDLE, { x: 0, y: -15 }, MIRRORED);
  expect(sent).toEqual([]);
  input.scroll(MIDDLE, { x: 1, y: -15 }, MIRRORED);
  expect(sent).toEqual([{ type: 'scroll', ...MIDDLE, dx: 0, dy: -30 }]);
});

test('no pointer position or turn of the wheel puts a finger off the screen', () => {
  const any = fc.integer({ min: -5000, max: 5000 });
  const box = { left: 40, top: 30, width: 200, height: 437 };
  fc.assert(
    fc.property(any, any, any, any, (clientX, clientY, x, y) => {
      const { input, sent } = slowPhone();
      const at = pointUnder({ clientX, clientY }, box, MIRRORED);
      input.scroll(at, { x, y }, MIRRORED);
      const ends = sent.flatMap((one) =>
        [-0.5, 0.5].map((half) => ({ x: one.x + one.dx * half, y: one.y + one.dy * half })),
      );
      return [at, ...ends].every((point) => contains(rectOf(MIRRORED), point));
    }),
    { seed: 1 },
  );
});
