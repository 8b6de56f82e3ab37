import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { controls } from '../../app/consent/controls.ts';
import { centreOf } from '../../app/screen/model.ts';
import { blind, touch } from '../demo/by-hand.ts';
import { expectDenied, failure, hosts } from './support.ts';

const start = hosts();
const shown = async ({ owner }) => (await owner.topic('consent.handovers')).handovers;
const ask = ({ call }, reason, timeout = 0) => call('ask_human', { reason, timeout });

async function attended() {
  const host = await start();
  await shown(host);
  return host;
}

async function pressDone(host) {
  const { id } = await host.owner.topic('consent.handovers', ({ handovers }) => handovers[0]);
  await host.owner.command('consent.handBack', { id, done: true });
}

describe('where only pixels show, the focus is no longer taken as known', () => {
  const resume = ({ owner }) => owner.command('consent.resume');
  test.each([
    ['a hand-over', (host) => ask(host, 'Please check'), pressDone],
    ['Pause', ({ owner }) => owner.command('consent.pause'), resume],
    ['Stop', ({ owner }) => owner.command('consent.stop'), resume],
    ['a touch in the live view', ({ services }) => services.use(controls).ownerTouched('demo'), resume],
  ])('after %s', async (_what, begin, end) => {
    const host = await attended();
    blind(host.phone);
    host.device.launch('Account');
    await host.tap('Email');
    await host.call('type_text', { text: 'sam@example.com' });
    await begin(host);
    touch(host.device, 'Password');
    await end(host);
    await expectDenied(host.call('type_text', { text: 'hunter2' }), 'refused');
    expect(host.device.focusedText).toBe('');
  });
});

describe('Done', () => {
  test('waits for an agent that resumes with the same reason, even after a look', async () => {
    const host = await attended();
    await ask(host, 'Enter your password');
    await pressDone(host);
    await host.call('screen');
    expect(await ask(host, 'Enter your password')).toMatchObject({ done: true });
  });

  test('does not answer another reason', async () => {
    const host = await attended();
    await ask(host, 'Enter your password');
    await pressDone(host);
    expect(await ask(host, 'Now enter the code')).toMatchObject({ done: false });
    expect(await shown(host)).toMatchObject([{ reason: 'Now enter the code' }]);
  });

  test('does not answer the same reason once the agent has gone on to act', async () => {
    const host = await attended();
    await ask(host, 'Enter your password');
    await pressDone(host);
    await host.call('home');
    expect(await ask(host, 'Enter your password')).toMatchObject({ done: false });
  });
});

test('a new reason replaces an open request, whose Done no longer counts', async () => {
  const host = await attended();
  const first = failure(ask(host, 'Enter your password', 30));
  const { id } = await host.owner.topic('consent.handovers', ({ handovers }) => handovers[0]);
  await ask(host, 'Wrong account');
  expect(await first).toMatchObject({ name: 'Cancelled' });
  await host.owner.command('consent.handBack', { id, done: true });
  expect(await shown(host)).toMatchObject([{ reason: 'Wrong account' }]);
  expect(await ask(host, 'Wrong account')).toMatchObject({ done: false });
});

describe('nothing is read during a hand-over', () => {
  const working = ({ owner }) =>
    owner.topic('live.agents', (agents) => agents.some(({ state }) => state === 'working'));

  async function inNote() {
    const host = await attended();
    touch(host.device, 'Notes', 'Groceries', 'Oat milk');
    return host;
  }

  test.each([
    ['wait_for_text', { query: 'recovery', timeout: 20 }, 'other'],
    ['wait_for_text', { query: 'recovery', timeout: 20 }, 'agent'],
    ['wait_for_app', { app_id: 'com.example.bank', timeout: 20 }, 'other'],
    ['wait_stable', { settle: 40, timeout: 20 }, 'other'],
  ])('by a %s %j that "%s" had begun', async (name, args, identity) => {
    const host = await inNote();
    const waiting = expectDenied(host.session({ identity }).call(name, args), 'paused');
    await working(host);
    await ask(host, 'Type your recovery phrase');
    host.device.setText('recovery: apple river stone');
    await waiting;
  });

  test('by a screenshot that was on its way', async () => {
    const host = await inNote();
    const capture = host.phone.capture.bind(host.phone);
    vi.spyOn(host.phone, 'capture').mockImplementationOnce(async () => {
      await ask(host, 'Type your recovery phrase');
      return capture(new AbortController().signal);
    });
    const saveFile = vi.fn(async () => 'screen.png');
    await expectDenied(host.session({ saveFile }).call('screenshot'), 'paused');
    expect(saveFile).not.toHaveBeenCalled();
  });

  test('by a call that was waiting for Resume', async () => {
    const host = await inNote();
    await host.owner.command('consent.pause');
    const reading = host.session().call('screen');
    await vi.waitFor(() => expect(host.notices.join()).toContain('paused agents'), 30_000);
    await ask(host, 'Type your recovery phrase');
    host.device.setText('recovery: apple river stone');
    await host.owner.command('consent.resume');
    await vi.waitFor(() => expect(host.notices.join()).toContain('has the controls'), 30_000);
    host.device.setText('gone');
    await pressDone(host);
    expect(JSON.stringify(await reading)).not.toContain('recovery');
  });

  test('by saving a flow whose last keys are still to be read off the field', async () => {
    const host = await inNote();
    await host.call('tap', centreOf(host.device.keyRect('h')));
    await ask(host, 'Type your recovery phrase');
    await expectDenied(host.call('save_flow', { name: 'Keys' }), 'paused');
  });
});

describe('after a restart', () => {
  const fileOf = ({ services }) => join(services.paths.state, 'handovers.json');
  const REASON = 'Sign in as sam@example.com';

  async function restarted(meanwhile = (_host) => {}) {
    const first = await attended();
    await ask(first, REASON);
    await first.host.close();
    meanwhile(first);
    return start({ env: { PHONE_HARNESS_HOME: first.home } });
  }

  test('the phone is still the owner’s, who sees that and ends it with Done', async () => {
    const host = await restarted();
    const read = vi.fn();
    const reading = host.call('screen').then(read);
    await vi.waitFor(() => expect(host.notices.join()).toContain('has the controls'), 30_000);
    expect(await shown(host)).toMatchObject([{ phone: { id: 'demo' }, agent: { name: 'Test agent' } }]);
    expect(readFileSync(fileOf(host), 'utf8')).not.toContain('sam@');
    expect(read).not.toHaveBeenCalled();
    await pressDone(host);
    await reading;
    expect(JSON.parse(readFileSync(fileOf(host), 'utf8'))).toEqual({ version: 1, open: [] });
  });

  test.each([REASON, 'Another reason'])('asking "%s" takes it up, so one Done is enough', async (reason) => {
    const host = await restarted();
    await shown(host);
    expect(await ask(host, reason)).toMatchObject({ done: false });
    expect(await shown(host)).toMatchObject([{ reason }]);
    await pressDone(host);
    expect(await ask(host, reason)).toMatchObject({ done: true });
  });

  test('a damaged record stops agents until Resume', async () => {
    const host = await restarted((first) => writeFileSync(fileOf(first), '{"open": [{'));
    await expectDenied(host.call('screen'), 'stopped');
    await host.owner.command('consent.resume');
    await host.call('screen');
  });
});

test('an agent cannot wait a hand-over out', async () => {
  const host = await attended();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  try {
    await ask(host, 'Enter your password');
    vi.advanceTimersByTime(60 * 60_000);
  } finally {
    vi.useRealTimers();
  }
  await expectDenied(host.call('screen'), 'paused');
});
