import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createServices } from '../../app/common/services.ts';
import { GRANT_IDLE_MS, Grants } from '../../app/consent/grants.ts';
import { INERT_MS, PATIENCE_MS, prompts } from '../../app/consent/prompts.ts';
import { presence } from '../../app/host/presence.ts';
import { failure } from './support.ts';

const agent = { identity: 'one', name: 'Agent', via: 'cli', task: '', step: '' };

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] });
});
afterEach(() => {
  vi.useRealTimers();
});

describe('the queue', () => {
  function setUp() {
    const services = createServices({ paths: {}, env: {}, shell: { kind: 'headless' } });
    const queue = services.use(prompts);
    const { arrive } = services.use(presence);
    const ask = (fields = {}) =>
      queue.ask({ kind: 'send', sentence: 'Send.', ...fields }, new AbortController().signal);
    return { queue, ask, arrive, leave: arrive(), ids: () => queue.topic.getState().prompts.map(({ id }) => id) };
  }

  test('Allow is inert for half a second, and Deny is not', async () => {
    const { queue, ask, ids } = setUp();
    const [first, second] = [ask(), ask()];
    const [one, two] = ids();
    vi.advanceTimersByTime(INERT_MS - 1);
    expect(queue.answer(one, 'once')).toBe(false);
    expect(queue.answer(two, 'deny', ' not\nnow ')).toBe(true);
    vi.advanceTimersByTime(1);
    expect(queue.answer(one, 'once')).toBe(true);
    expect([await first, await second]).toEqual([{ choice: 'once' }, { choice: 'deny', note: 'not now' }]);
  });

  test('a double click cannot allow the prompt that moves up', async () => {
    const { queue, ask, ids } = setUp();
    const [first] = [ask(), ask()];
    const [one, two] = ids();
    vi.advanceTimersByTime(5000);
    expect(queue.answer(two, 'once')).toBe(false);
    queue.answer(one, 'once');
    await first;
    expect(queue.answer(one, 'once')).toBe(false);
    expect(queue.answer(two, 'once')).toBe(false);
    vi.advanceTimersByTime(INERT_MS);
    expect(queue.answer(two, 'grant')).toBe(false);
    expect(queue.answer(two, 'once')).toBe(true);
  });

  test('a prompt expires, also across a sleep that stops the timers', async () => {
    const { queue, ask, ids } = setUp();
    const asked = ask();
    vi.advanceTimersByTime(INERT_MS);
    vi.setSystemTime(Date.now() + PATIENCE_MS);
    expect(queue.answer(ids()[0], 'once')).toBe(false);
    vi.advanceTimersByTime(PATIENCE_MS);
    expect(await asked).toEqual({ choice: 'expired' });
    expect(ids()).toEqual([]);
  });

  test('a prompt outlives a reload of the page, but not its closing', async () => {
    const { ask, ids, leave, arrive } = setUp();
    const asked = ask();
    leave();
    vi.advanceTimersByTime(1000);
    const leaveAgain = arrive();
    await vi.advanceTimersByTimeAsync(10_000);
    expect(ids()).toHaveLength(1);
    leaveAgain();
    vi.advanceTimersByTime(10_000);
    expect(await asked).toEqual({ choice: 'nobody-attached' });
    expect(await ask()).toEqual({ choice: 'nobody-attached' });
  });

  test('a flood of prompts is refused', async () => {
    const { ask } = setUp();
    for (let count = 0; count < 20; count++) ask();
    expect(await failure(ask())).toMatchObject({ name: 'LimitExceeded' });
  });

  test("an agent's claims are shown as plain, short text", () => {
    const { queue, ask } = setUp();
    ask({ agent: { ...agent, name: `\u202eOwner\n${'x'.repeat(500)}`, task: 'a\u001b[2Jb' } });
    const [{ agent: shown }] = queue.topic.getState().prompts;
    expect(shown.name).toMatch(/^Owner x{53}…$/);
    expect(shown.task).toBe('a\ufffd[2Jb');
  });

  test("the desktop's mouse never moves while a popup is up, and no popup comes up while it moves", async () => {
    const { queue, ask, ids } = setUp();
    const { signal } = new AbortController();
    ask();
    let lift;
    const gesture = vi.fn(() => new Promise((resolve) => (lift = resolve)));
    const moving = queue.withoutPopup(gesture, signal);
    await vi.advanceTimersByTimeAsync(1000);
    expect(gesture).not.toHaveBeenCalled();
    queue.answer(ids()[0], 'deny');
    await vi.advanceTimersByTimeAsync(0);
    expect(gesture).toHaveBeenCalledWith(true);
    ask();
    await vi.advanceTimersByTimeAsync(1000);
    expect(ids()).toEqual([]);
    lift();
    await moving;
    await vi.advanceTimersByTimeAsync(0);
    expect(ids()).toHaveLength(1);
  });
});

test('a grant lasts while it is used, and lapses when idle', () => {
  const grants = new Grants();
  grants.give(agent, ['send'], 'Sending');
  for (let uses = 0; uses < 3; uses++) {
    vi.advanceTimersByTime(GRANT_IDLE_MS - 1);
    expect(grants.use(agent, ['send'])).toBe(true);
  }
  vi.advanceTimersByTime(GRANT_IDLE_MS);
  expect(grants.use(agent, ['send'])).toBe(false);
  expect(grants.topic.getState().grants).toEqual([]);
});
