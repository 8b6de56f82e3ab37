import { describe, expect, test } from 'vitest';
import { controls } from '../../app/consent/controls.ts';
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
