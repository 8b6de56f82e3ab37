import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { dispatcher } from '../../app/calls/dispatcher.ts';
import { deviceOf } from '../support/demo.ts';
import { startTestHost } from '../support/host.ts';

let host;
let device;
beforeEach(async () => {
  host = await startTestHost();
  device = await deviceOf(host);
});
afterEach(() => host.close());

const states = (count) =>
  host.owner.topic(
    'live.agents',
    (agents) => agents.length === count && agents.map(({ name, state }) => `${name} ${state}`),
  );
const fingerDown = () => vi.waitFor(() => expect(device.fingersDown).toBe(1), { timeout: 30_000 });

describe('a phone', () => {
  test('is held by one agent, while others wait in order in a visible queue', async () => {
    const [first, second, third] = ['First', 'Second', 'Third'].map((name) => host.session({ name }));
    await first.call('open_app', { name: 'Settings' });
    const order = [];
    const waiting = [second, third].map(async (session) => {
      await session.call('home');
      order.push(session.agent.name);
      await session.close();
    });
    expect(await states(3)).toEqual(['First idle', 'Second queued', 'Third queued']);
    expect(await first.call('current_app')).toBe('com.android.settings');
    expect(host.notices).toContain('Waiting for Demo phone, which First is using.');
    await first.close();
    await Promise.all(waiting);
    expect(order).toEqual(['Second', 'Third']);
  });

  test('passes on when its holder is idle, but never in the middle of a call', async () => {
    host.services.use(dispatcher).limits.idleMs = 20;
    const [first, second] = [host.session(), host.session()];
    const ended = [];
    await Promise.all([
      first.call('wait_for_text', { query: 'absent', timeout: 0.4 }).then(() => ended.push('first')),
      second.call('current_app').then(() => ended.push('second')),
    ]);
    expect(ended).toEqual(['first', 'second']);
    expect(await first.call('connection_state')).toBe('ready');
    expect(host.notices.filter((line) => line.includes('in the meantime'))).toHaveLength(1);
  });

  test('tells an agent that waited too long, and skips one that gave up', async () => {
    host.services.use(dispatcher).limits.waitMs = 50;
    const holder = host.session();
    await holder.call('home');
    await expect(host.call('home')).rejects.toMatchObject({ name: 'PhoneBusy' });
    await holder.close();
    expect(await host.call('connection_state')).toBe('ready');
  });

  test('does not hold up another phone', async () => {
    await host.session().call('home');
    const other = host.session({ selector: { platform: 'demo', serial: 'other' } });
    expect(await other.call('open_app', { name: 'Settings' })).toBe('com.android.settings');
    expect(device.currentApp).toMatch(/launcher/);
  });

  test('can be taken back by its owner, which lifts the finger and leaves the connection usable', async () => {
    const session = host.session();
    const pressing = session.call('long_press', { x: 500, y: 1500, duration: 60 }).catch((error) => error);
    await fingerDown();
    await host.owner.command('live.dismiss', { session: session.id });
    expect(await pressing).toMatchObject({ name: 'ConsentDenied', data: { reason: 'stopped' } });
    expect(device.fingersDown).toBe(0);
    expect(await session.call('connection_state')).toBe('ready');
  });

  test.each([
    ['call', (session) => session.call('open_app', { name: 'Notes' })],
    ['script', (session) => session.beginScript('home()', session.signal, () => {})],
  ])('taken back between calls fails the next %s, and only that', async (_what, next) => {
    const session = host.session();
    await session.call('home');
    await host.owner.command('live.dismiss', { session: session.id });
    await expect(next(session)).rejects.toThrow(/took the phone back/);
    expect(device.currentApp).toMatch(/launcher/);
    expect(await session.call('connection_state')).toBe('ready');
  });
});

describe.each([
  ['TypeScript', '//\nawait longPress(500, 1500, 60); await openApp("Notes");'],
  ['Python', 'long_press(500, 1500, 60); open_app("Notes")'],
])('a %s script with a finger down', (_language, stdin) => {
  test.each(['SIGINT', 'SIGKILL', 'Stop'])('lifts it on %s and does nothing more', async (how) => {
    const running = host.cli([], { stdin });
    await fingerDown();
    if (how === 'Stop') await host.owner.command('consent.stop');
    else running.child.kill(how);
    expect((await running).code).toBe({ SIGINT: 130, SIGKILL: null, Stop: 3 }[how]);
    if (how === 'Stop') await host.owner.command('consent.resume');
    expect(await host.call('current_app')).toMatch(/launcher/);
    expect(device.fingersDown).toBe(0);
  });
});
