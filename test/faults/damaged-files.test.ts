import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { features } from '../../app/host/features.ts';
import { startCloudService } from '../simulators/cloud/service.ts';
import { sandboxEnv, startTestHost } from '../support/host.ts';
import { cloudApprovals } from './rig.ts';

const FILES = [
  ...['config', 'secrets', 'consent', 'approvals', 'android'].map((name) => `config/${name}.json`),
  'config/flows/mine.trace.jsonl',
  ...['controls', 'devices', 'android-reader', 'cloud-sessions', 'cloud', 'mirroring', 'onboarding', 'setup'].map(
    (name) => `state/${name}.json`,
  ),
  'state/activity/current.jsonl',
];

const [noise] = fc.sample(fc.uint8Array({ minLength: 200, maxLength: 200 }), { seed: 10, numRuns: 1 });
const FOLDER = Symbol('a folder');
const DAMAGE = {
  'cut short': '{"version": 1, "sec',
  noise: Buffer.from(noise),
  'a list': '[null]',
  'from a newer release': '{"version": 99}',
  'a folder': FOLDER,
};

const CALLS = [
  ['home'],
  ['list_phones'],
  ['doctor'],
  ['config_list'],
  ['config_set', { key: 'android.reader', value: 'off' }],
  ['list_flows'],
  ['replay', { flow: 'mine' }],
  ['cloud_login', { key: 'pck_unknown' }],
];
const OWNER = ['guide.skipWelcome', 'health.check', 'settings.list', 'consent.pause', 'consent.resume'];

/** Everything that an agent and the owner's window commonly do. Gives each error. */
async function errorsInUse(host, topics) {
  const errors = [];
  const note = (work) => work.catch((error) => void errors.push(error));
  // Nobody is attached yet, so whatever needs an approval is denied at once.
  for (const [name, args] of CALLS) await note(host.call(name, args));
  for (const name of OWNER) await note(host.owner.command(name));
  for (const name of topics) await note(host.owner.topic(name));
  return errors;
}

test.each(FILES)('a damaged %s is named in any error that it causes, and is never lost', async (file) => {
  const cloud = await startCloudService();
  const { home, remove } = sandboxEnv();
  onTestFinished(() => [cloud.close(), remove()]);
  const path = join(home, file);
  const start = () => startTestHost({ env: { ...cloud.env, PHONE_HARNESS_HOME: home } });

  const sound = await start();
  const topics = features.flatMap(({ panel }) => Object.keys((panel && sound.services.use(panel).topics) ?? {}));
  for (const [key, value] of Object.entries(cloudApprovals(cloud)))
    await sound.owner.command('settings.set', { key, value });
  sound.owner.close();
  const usual = (await errorsInUse(sound, topics)).map(({ message }) => message);
  await sound.close();

  for (const [kind, content] of Object.entries(DAMAGE)) {
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { recursive: true, force: true });
    if (content === FOLDER) mkdirSync(path);
    else writeFileSync(path, content);

    const host = await start().catch((error) => error);
    const errors = host instanceof Error ? [host] : await errorsInUse(host, topics);
    await host.close?.();
    const unclear = errors.filter(
      ({ name, message }) =>
        !usual.includes(message) && name !== 'ConsentDenied' && !(/Store|Trace/.test(name) && message.includes(path)),
    );
    expect.soft(unclear.map(String), kind).toEqual([]);
    const kept = readdirSync(dirname(path))
      .map((name) => join(dirname(path), name))
      .filter((other) => other.startsWith(path))
      .some((other) => statSync(other).isDirectory() || readFileSync(other).includes(content));
    expect.soft(kept, kind).toBe(true);
  }

  rmSync(path, { recursive: true, force: true });
  const mended = await start();
  onTestFinished(() => mended.close());
  await mended.owner.command('consent.resume');
  expect(await mended.call('open_app', { name: 'Settings' })).toBe('com.android.settings');
});
