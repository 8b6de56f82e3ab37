import { EventEmitter, setMaxListeners } from 'node:events';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { HarnessError } from '../../app/common/errors.ts';
import { createScreen } from '../../app/screen/create-screen.ts';
import { element } from '../../app/screen/model.ts';
import { findSoon } from '../../app/screen/targets.ts';
import { blocks, node, page, readingOf, rect, seededNoise } from './builders.ts';

// Every time in this file is on a fake clock, so none depends on the machine.
vi.mock('../../app/common/time.ts', async (original) => ({
  ...(await original()),
  sleep: (ms, signal) =>
    new Promise((resolve, reject) => {
      if (signal?.aborted) reject(signal.reason);
      setTimeout(resolve, Math.max(1, Math.ceil(ms)));
      signal?.addEventListener('abort', () => reject(signal.reason));
    }),
}));

let signal: AbortSignal;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'performance'] });
  vi.advanceTimersByTime(10_000);
  signal = new AbortController().signal;
  setMaxListeners(0, signal);
});
afterEach(() => vi.useRealTimers());

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The result of some work, and the fake time that it took. */
async function timed(work) {
  const began = performance.now();
  let ms: number | undefined;
  const outcome = work.finally(() => {
    ms = performance.now() - began;
  });
  outcome.catch(() => {});
  while (ms === undefined) await vi.advanceTimersByTimeAsync(10);
  return { value: await outcome, ms };
}

/** A phone that shows `scene(ms)`: `{ text, left }` for its one label, and `extra` blocks that only pictures show. */
function phoneShowing(scene, { events = false, treeMs = 5, noise = undefined, ...overrides } = {}) {
  let began = performance.now();
  const now = () => ({ left: 100, extra: [], ...scene(performance.now() - began) });
  const emitter = new EventEmitter();
  const counts = { trees: 0, captures: 0, revision: 0 };
  const told = () => JSON.stringify({ ...now(), extra: null });
  let last = told();
  setInterval(() => {
    if (told() === last) return;
    last = told();
    counts.revision++;
    emitter.emit('change');
  }, 16);
  const phone = {
    info: { backend: 'test' },
    async capture() {
      counts.captures++;
      const { text, left, extra } = now();
      const top = 200 + 20 * text.length;
      return blocks([[left, top, left + 500, top + 1200], ...extra], noise);
    },
    async tree() {
      counts.trees++;
      await pause(treeMs);
      const { text, left } = now();
      return readingOf(page(node(text, [left, 300, left + 500, 400])));
    },
    ...(events && {
      revision: () => counts.revision,
      onChange(listener) {
        emitter.on('change', listener);
        return () => emitter.off('change', listener);
      },
    }),
    ...overrides,
  };
  const screen = createScreen(phone, undefined);
  /** Reads the scene as it is before time 0, then acts at time 0. */
  async function act(type = 'tap') {
    began = Number.POSITIVE_INFINITY;
    last = told();
    await timed(screen.read({ signal }));
    began = performance.now();
    screen.touched(type);
  }
  return { screen, counts, act };
}

const labelIn = (reading) => reading.elements.at(-1);
const slideIn = (from, until) => (ms) =>
  ms < from ? { text: 'Old' } : { text: 'A new page', left: 100 + Math.max(0, until - ms) * 1.5 };

describe.each([
  ['change events', { events: true }],
  ['pictures', {}],
])('a phone watched by its %s', (_, options) => {
  test('a read after a tap waits for the next page to come and to stop', async () => {
    const { screen, act } = phoneShowing(slideIn(300, 600), options);
    await act();
    const { value, ms } = await timed(screen.read({ signal }));
    expect(labelIn(value)).toMatchObject({ text: 'A new page', rect: { left: 100 } });
    expect(ms).toBeLessThan(600 + 150);
  });

  test('a quick reaction is not waited out', async () => {
    const { screen, act } = phoneShowing(slideIn(0, 0), options);
    await act();
    expect((await timed(screen.read({ signal }))).ms).toBeLessThan(150);
  });

  test("a row's highlight and a ticking clock are not taken for the reaction", async () => {
    const scene = (ms) =>
      ms < 400
        ? { text: `Old 10:0${ms < 50 ? 1 : 2}`, extra: ms > 0 ? [[0, 1700, 1000, 1900, 205]] : [] }
        : { text: 'The page that follows' };
    const { screen, act } = phoneShowing(scene, options);
    await act();
    expect(labelIn((await timed(screen.read({ signal }))).value).text).toBe('The page that follows');
  });

  test('a tap with no effect is waited for once', async () => {
    const { screen, act } = phoneShowing(() => ({ text: 'Same' }), options);
    await act();
    expect((await timed(screen.read({ signal }))).ms).toBeLessThan(600);
    expect((await timed(screen.read({ signal }))).ms).toBeLessThan(20);
  });

  test('settling ends within 150 ms of rest, and not before it', async () => {
    const { screen, act } = phoneShowing(slideIn(100, 400), options);
    await act();
    const { value, ms } = await timed(screen.settle({ signal, timeoutMs: 6000 }));
    expect(value).toBe(true);
    expect(ms).toBeGreaterThan(400);
    expect(ms).toBeLessThan(400 + 150);
  });

  test.each([
    ['the clock', (ms) => [[50, 20, 100 + (ms % 170), 80]]],
    ['a caret', (ms) => (ms % 60 < 30 ? [[700, 1700, 706, 1760]] : [])],
  ])('settling ignores %s', async (_, extra) => {
    const { screen } = phoneShowing((ms) => ({ text: 'Still', extra: extra(ms) }), options);
    const { value, ms } = await timed(screen.settle({ signal, timeoutMs: 6000 }));
    expect([value, ms < 150]).toEqual([true, true]);
  });

  test("settling ignores a codec's noise", async () => {
    const { screen } = phoneShowing(() => ({ text: 'Still' }), { ...options, noise: seededNoise(8) });
    expect((await timed(screen.settle({ signal, timeoutMs: 150 }))).value).toBe(true);
  });

  test('a video that plays on is learnt once and then ignored', async () => {
    const video = (ms) => ({ text: 'Film', extra: [[0, 1500, 1000, 1950, (ms * 3) % 200]] });
    const { screen } = phoneShowing(video, options);
    expect((await timed(screen.settle({ signal, timeoutMs: 2000 }))).value).toBe(true);
    expect((await timed(screen.settle({ signal, timeoutMs: 2000 }))).ms).toBeLessThan(150);
  });

  test('a screen that keeps moving gives false at the timeout, and can still be read', async () => {
    const { screen } = phoneShowing((ms) => ({ text: 'Moving', left: (ms * 3) % 490 }), options);
    expect(await timed(screen.settle({ signal, timeoutMs: 1500 }))).toMatchObject({ value: false });
    expect(labelIn((await timed(screen.read({ signal }))).value).text).toBe('Moving');
  });

  test('a wait wakes on the change', async () => {
    const { screen } = phoneShowing((ms) => ({ text: ms < 1234 ? 'Sending' : 'Delivered at last' }), options);
    const delivered = (reading) => labelIn(reading).text.startsWith('Delivered');
    const { value, ms } = await timed(screen.until(delivered, { signal, timeoutMs: 10_000 }));
    expect(value).toBe(true);
    expect(ms).toBeLessThan(1234 + 150);
  });

  test('a miss just after an action waits for a page that is loading, and a later one does not', async () => {
    const { screen, act } = phoneShowing(
      (ms) => ({ text: ms < 0 ? 'Home' : ms < 1200 ? 'Splash screen' : 'Inbox' }),
      options,
    );
    await act('launch');
    const find = (text) => findSoon(screen, signal, ({ elements }) => elements.filter((item) => item.text === text));
    expect((await timed(find('Inbox'))).value.matches).toHaveLength(1);
    await vi.advanceTimersByTimeAsync(2000);
    expect((await timed(find('Nothing'))).ms).toBeLessThan(50);
  });

  test('an unchanged screen is not dumped twice, but is after any action', async () => {
    const { screen, counts } = phoneShowing(() => ({ text: 'Same' }), options);
    await timed(Promise.all([screen.read({ signal }), screen.read({ signal })]));
    expect(counts.trees).toBe(1);
    screen.touched('text');
    await timed(screen.read({ signal }));
    expect(counts.trees).toBe(2);
  });

  test('a read that outlasts the timeout still counts', async () => {
    const { screen } = phoneShowing(() => ({ text: 'Here' }), { ...options, treeMs: 5000 });
    const { value, ms } = await timed(screen.until(labelIn, { signal, timeoutMs: 3000 }));
    expect(value.text).toBe('Here');
    expect(ms).toBeLessThan(5200);
  });

  test('cancelling ends a wait at once', async () => {
    const { screen } = phoneShowing(() => ({ text: 'Same' }), options);
    const stop = new AbortController();
    setTimeout(() => stop.abort(new Error('stopped')), 300);
    await expect(timed(screen.until(() => false, { signal: stop.signal, timeoutMs: 60_000 }))).rejects.toThrow(
      'stopped',
    );
  });
});

test('a phone with events is read without a screenshot', async () => {
  const { screen, counts, act } = phoneShowing(slideIn(50, 200), { events: true });
  await act();
  await timed(screen.read({ signal }));
  expect(counts.captures).toBe(0);
});

test('a page that sends events as it slides in can be shown before it can be tapped', async () => {
  const { screen, act } = phoneShowing((ms) => ({ text: ms < 0 ? 'Old' : 'New', frame: Math.min(ms, 300) }), {
    events: true,
  });
  await act();
  const shown = await timed(screen.read({ signal, glance: true }));
  expect([labelIn(shown.value).text, shown.ms < 150]).toEqual(['New', true]);
  await timed(screen.read({ signal }));
  expect(screen.sinceTouchMs).toBeGreaterThan(300);
});

test("Android's stock dump waits for rest itself, so no screenshot is waited for before it", async () => {
  const { screen, counts, act } = phoneShowing(slideIn(50, 300), { treeMs: 2600, info: { os: 'android' } });
  await act();
  expect((await timed(screen.read({ signal }))).ms).toBe(2600);
  expect(labelIn((await timed(screen.read({ signal }))).value).text).toBe('A new page');
  expect(counts.trees).toBe(2);
});

test('a progress bar that never stops sending events does not hold a read up', async () => {
  const { screen } = phoneShowing((ms) => ({ text: `${Math.floor(ms / 30)} kB` }), { events: true });
  await vi.advanceTimersByTimeAsync(100);
  expect((await timed(screen.read({ signal }))).ms).toBeLessThan(600);
});

test.each([
  ['are black', async () => blocks([[0, 100, 1000, 2000]])],
  ['fail', () => Promise.reject(new HarnessError('PhoneError', 'no screenshot'))],
])('screenshots that %s prove nothing, so the tree is read afresh', async (_, capture) => {
  const { screen } = phoneShowing((ms) => ({ text: ms < 1000 ? 'Balance' : 'Transfer' }), { capture });
  await timed(screen.read({ signal }));
  await vi.advanceTimersByTimeAsync(1000);
  expect(labelIn((await timed(screen.read({ signal }))).value).text).toBe('Transfer');
});

describe('a dump that fails', () => {
  const failing = (ms) =>
    vi.fn(() => pause(ms).then(() => Promise.reject(new HarnessError('TreeUnavailable', 'not idle'))));
  const seeing =
    (...texts) =>
    async () => ({
      ...readingOf([]),
      elements: texts.map((text) => element({ text, source: 'pixels', rect: rect(0, 300, 100, 340) })),
    });

  test('falls back on pixels, and a slow one is not tried again at once', async () => {
    const tree = failing(10_000);
    const { screen } = phoneShowing(() => ({ text: 'Film' }), { tree, recognise: seeing('Skip ad') });
    await timed(screen.read({ signal }));
    const { value } = await timed(screen.read({ signal }));
    expect(value).toMatchObject({ hasTree: false, elements: [{ text: 'Skip ad', source: 'pixels' }] });
    expect(tree).toHaveBeenCalledTimes(1);
  });

  test('is never an empty screen', async () => {
    const { screen } = phoneShowing(() => ({ text: 'Film' }), { tree: failing(10_000), recognise: seeing() });
    for (const pixels of ['fill', 'fill', 'never']) {
      await expect(timed(screen.read({ signal, pixels }))).rejects.toMatchObject({ name: 'TreeUnavailable' });
    }
  });
});

test.each([
  ['is already in front is not waited for', 'com.example', 0, 200],
  ['is not in front yet is waited for', 'com.other', 490, 600],
])('a launched app that %s', async (_name, app, least, most) => {
  const { screen } = phoneShowing(() => ({ text: 'Same' }), { events: true });
  await timed(screen.read({ signal }));
  screen.touched('launch', { app });
  const { ms } = await timed(screen.read({ signal }));
  expect([ms >= least, ms < most]).toEqual([true, true]);
});
