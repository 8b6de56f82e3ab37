import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs, { appendFileSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageFile } from '../../app/common/package-files.ts';
import { Activity, activity, activityQuery, MAX_FILE_BYTES } from '../../app/consent/activity.ts';
import { thumbnails } from '../../app/consent/thumbnails.ts';
import { expectDenied, failure, hosts } from './support.ts';

const start = hosts();
const afterRestart = ({ services }, query = {}) => new Activity(services).search(activityQuery.parse(query));
const fileOf = ({ services }) => join(services.use(activity).folder, 'current.jsonl');

test('each action, verdict and answer is kept, newest first, and can be searched and paged', async () => {
  const host = await start();
  const { device, call, draft, tap, log } = host;
  await call('home');
  await draft();
  await failure(tap('Send'));
  device.lock();
  await failure(call('back'));
  expect(afterRestart(host).map(({ summary, verdict, answer }) => [summary, verdict, answer])).toEqual([
    ['Go back', 'refuse', undefined],
    ['Tap "Send" in Messages', 'ask', 'nobody-attached'],
    ['Type 9 characters in Messages', 'allow', undefined],
    ['Go to the home screen', 'allow', undefined],
  ]);
  expect(await log({ search: 'MESSAGES tap' })).toHaveLength(1);
  expect(await log({ search: 'Nobody to ask' })).toMatchObject([{ answer: 'nobody-attached' }]);
  expect(await log({ search: 'refused' })).toMatchObject([{ summary: 'Go back' }]);
  expect(await log({ phone: 'demo:other' })).toEqual([]);
  const [, second] = await log({ limit: 2 });
  expect((await log({ before: second.id })).map(({ verdict }) => verdict)).toEqual(['allow', 'allow']);
  await host.owner.command('activity.clear');
  expect([await log(), afterRestart(host)]).toEqual([[], []]);
});

test('it holds no typed text, draft, card, email address or phone number', async () => {
  const host = await start();
  const { device, session, draft, tap } = host;
  await draft('the gate code is swordfish');
  await failure(tap('Send'));
  device.update((state) => {
    state.conversations[0].name = 'lee@example.com';
  });
  device.launch('Messages', { fresh: true });
  const agent = session();
  agent.claim({ task: 'Call +1 202 555 0143 about 4111 1111 1111 1111' });
  await agent.call('tap_text', { query: 'lee@' });
  await agent.call('open_url', { url: 'https://example.com/reset?token=swordfish' });
  const saved = readFileSync(fileOf(host), 'utf8');
  expect(saved).not.toMatch(/swordfish|lee@|555 0143|4111/);
  expect(saved).toContain('Call [masked phone] about [masked card]');
});

test('its size is bounded, and the newest entries stay', async () => {
  const host = await start();
  const log = host.services.use(activity);
  const long = '語'.repeat(400);
  for (let count = 0; count < 5000; count++)
    log.record({ verdict: 'allow', summary: `${count} ${long}`, remark: long });
  const sizes = readdirSync(log.folder).map((name) => statSync(join(log.folder, name)).size);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(MAX_FILE_BYTES + 4000);
  expect(afterRestart(host)[0].summary).toMatch(/^4999 /);
});

test('a host killed while it writes loses no whole entry', async () => {
  const host = await start();
  const module = pathToFileURL(packageFile('app', 'consent', 'activity.ts'));
  const source = `const { Activity } = await import(${JSON.stringify(module)});
    const log = new Activity({ paths: ${JSON.stringify(host.services.paths)} });
    for (let count = 0; ; count++) {
      log.record({ verdict: 'allow', summary: 'step ' + count });
      if (count === 300) await new Promise((resolve) => process.stdout.write('under way', resolve));
    }`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', source], {
    cwd: packageFile(),
  });
  onTestFinished(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  child.kill('SIGKILL');
  await once(child, 'close');
  appendFileSync(fileOf(host), '{"version":1,"id":"torn","at":1,"summ');
  await host.call('home');
  const [latest, ...earlier] = afterRestart(host, { limit: 300 });
  const steps = earlier.map(({ summary }) => Number(summary.slice(5)));
  expect(latest.summary).toBe('Go to the home screen');
  expect(steps).toEqual(steps.map((_, place) => steps[0] - place));
  expect(steps).toHaveLength(299);
});

test('on a full disk agents go on, the owner is told, and the entries are saved once there is room', async () => {
  const host = await start();
  const { call, owner, log } = host;
  await call('home');
  const real = fs.appendFileSync;
  const full = vi.spyOn(fs, 'appendFileSync').mockImplementation((path, text) => {
    real(path, text.slice(0, 20));
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
  });
  const free = () => {
    full.mockRestore();
    syncBuiltinESMExports();
  };
  onTestFinished(free);
  syncBuiltinESMExports();
  await call('back');
  expect((await owner.topic('activity.latest')).problem).toContain('Free some disk space');
  expect(await log()).toHaveLength(2);
  free();
  await call('app_switcher');
  expect((await owner.topic('activity.latest')).problem).toBeNull();
  expect(afterRestart(host).map(({ summary }) => summary)).toEqual([
    'Show the recent apps',
    'Go back',
    'Go to the home screen',
  ]);
});

test('thumbnails are the owner’s alone, and expire', async () => {
  const { services, owner, draft, tap } = await start();
  await draft();
  await Promise.all([failure(tap('Send')), owner.answer('deny')]);
  const pictured = async () =>
    (await owner.command('activity.search', { verdict: 'ask' })).find((entry) => entry.thumbnail);
  const { id } = await vi.waitUntil(pictured, 30_000);
  const file = join(services.use(activity).folder, 'thumbnails', `${id}.jpg`);
  expect((await owner.command('activity.thumbnail', { id })).length).toBeGreaterThan(1000);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  await expect(owner.command('activity.thumbnail', { id: '../../secrets' })).rejects.toThrow();
  utimesSync(file, 1, 1);
  expect(await owner.command('activity.thumbnail', { id })).toBeNull();
  await services.use(thumbnails).sweep();
  expect(fs.existsSync(file)).toBe(false);
});

test('steps get a thumbnail, but not on a screen with a secret field nor on the way into one', async () => {
  const { services, device, owner, call, tap } = await start();
  const save = vi.spyOn(services.use(thumbnails), 'save');
  await tap('Account');
  await tap('Email');
  await Promise.all([expectDenied(call('press', { combo: 'ctrl+v' }), 'denied'), owner.answer('deny')]);
  await call('screen');
  await call('home');
  expect(save).not.toHaveBeenCalled();
  device.launch('Settings');
  await vi.waitUntil(async () => {
    await call('screen');
    await tap(device.page === 'settings' ? 'Battery' : 'Navigate up');
    return save.mock.calls.length > 0;
  }, 30_000);
});
