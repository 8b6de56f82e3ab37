// Each folder here is a home as a release wrote it. Never edit one: a new format adds a folder, and a migration.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { remembered } from '../../app/phones/android/remembered.ts';
import { secrets } from '../../app/store/secrets.ts';
import { deviceOf } from '../support/demo.ts';
import { startTestHost } from '../support/host.ts';

async function hostOn(folder) {
  const prepare = ({ env }) => cpSync(join(import.meta.dirname, folder), env.PHONE_HARNESS_HOME, { recursive: true });
  const host = await startTestHost({ prepare });
  onTestFinished(() => host.close());
  return host;
}

test.each(['handovers-1'])('the hand-over that %s stored is still open', async (folder) => {
  const { owner } = await hostOn(folder);
  expect((await owner.topic('consent.handovers')).handovers).toMatchObject([
    { reason: 'Please sign in', phone: { id: 'demo' } },
  ]);
});

test.each(['version-1'])('what %s stored opens whole', async (folder) => {
  const host = await hostOn(folder);
  const { owner } = host;

  expect(await host.call('config_get', { key: 'cloud.minutes' })).toMatchObject({ value: 20, origin: 'file' });
  await host.call('require_mcp_python');
  expect(await host.services.use(secrets).get('sample')).toBe('not a real secret');
  expect(await owner.topic('consent.policy')).toMatchObject({
    blockedApps: ['Shop'],
    maskContacts: true,
    stepBudget: 400,
  });
  expect(await owner.topic('consent.controls')).toMatchObject({ stopped: true });
  expect(await owner.topic('guide.state')).toMatchObject({ firstRun: false });
  expect(host.services.use(remembered).all()).toMatchObject([{ name: 'pixel-8', serial: 'SIM0001', primary: true }]);
  expect(JSON.stringify(await owner.command('activity.search', { search: 'Rivera' }))).toContain(
    'Tap \\"Sam Rivera\\" in Messages',
  );

  const device = await deviceOf(host);
  await owner.command('consent.resume');
  owner.answerAll('once');
  await host.call('replay', { flow: 'Tell Sam' });
  expect(device.state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
});
