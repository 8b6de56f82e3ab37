import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { presence } from '../../app/host/presence.ts';
import { expectDenied } from '../consent/support.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { describeWith } from '../support/programs.ts';
import { cloudRig } from './rig.ts';

let adb;
const rig = cloudRig(() => ({ ...adb?.env, PHONE_HARNESS_ANDROID_READER: '0' }));
const owner = (name, args) => rig.host.owner.command(name, args);
const HOLDS = [['consent.stop'], ['consent.pause'], ['consent.setPolicy', { mode: 'watch-only' }]];
const CHANGES = [
  ['cloud_start', { phone: 'ios' }],
  ['cloud_use', { sid: 's1' }],
  ['cloud_login', { key: 'pck_another_key' }],
  ['cloud_logout', {}],
  ['config_set', { key: 'cloud.minutes', value: '20' }],
  ['config_unset', { key: 'platform' }],
  ['android_use', { name: 'work' }],
  ['android_forget', { name: 'work' }],
  ['ocr_add_language', { language: 'heb' }],
];

test('a no gives the question last and whole, in no quotes', async () => {
  const { result } = await rig.answered('deny', 'cloud_phone_reset', { yes: true });
  expect(result.message).toBe(
    'Did not get a yes. The owner said no. Do not try another way; tell them what is left undone. The question: Wipe your saved cloud Android?',
  );
});

test.each(HOLDS)('after %s no command changes anything unasked, and each try is logged', async (hold, args) => {
  await rig.call('config_set', { key: 'ocr.source', value: rig.cloud.env.PHONE_HARNESS_CLOUD_API });
  await owner(hold, args);
  const stopped = hold === 'consent.stop';
  if (!stopped) rig.host.owner.answerAll('deny');
  for (const [name, given] of CHANGES) await expectDenied(rig.call(name, given), stopped ? 'stopped' : 'denied');
  expect(await owner('activity.search', { verdict: stopped ? 'refuse' : 'ask' })).toHaveLength(CHANGES.length);
  expect([rig.cloud.running, await owner('cloud.signedIn')]).toEqual([[], true]);
});

test('the person can allow their own command in watch-only', async () => {
  await owner('consent.setPolicy', { mode: 'watch-only' });
  const { prompt, result } = await rig.answered('once', 'cloud_logout');
  expect([prompt.sentence, result]).toEqual([
    'Agents may only watch. Sign out of the cloud all the same?',
    ['Signed out.'],
  ]);
});

test('with nobody attached the commands run, and are logged without their secrets', async () => {
  await rig.call('config_set', { key: 'wda.url', value: `${rig.cloud.env.PHONE_HARNESS_CLOUD_API}/?token=hush` });
  const { id } = await rig.iphone();
  await rig.call('cloud_stop');
  expect((await owner('activity.search')).map(({ summary }) => summary)).toEqual([
    `End the cloud session ${id}`,
    'Start a cloud phone',
    'Change the setting wda.url',
    'Sign in to the cloud',
  ]);
});

test('a raised cap needs approval when a start first goes past the old one', async () => {
  await rig.call('config_set', { key: 'cloud.max_minutes', value: '600' });
  await expectDenied(rig.call('cloud_start', { phone: 'ios', minutes: 31 }), 'nobody-attached');
  await rig.iphone();
  await rig.call('cloud_stop');
  const { prompt, result } = await rig.answered('once', 'cloud_start', { phone: 'ios', minutes: 31 });
  expect([prompt.detail, result.state]).toEqual(['New value: 600', 'ready']);
});

test('a cap that the owner lowered is not lifted by unsetting it', async () => {
  await owner('settings.set', { key: 'cloud.max_minutes', value: 5 });
  await rig.call('config_unset', { key: 'cloud.max_minutes' });
  const { result } = await rig.answered('deny', 'cloud_start', { phone: 'ios', minutes: 10 });
  expect([result.data.reason, rig.cloud.running]).toEqual(['denied', []]);
});

test('a phone that is handed over is not ended unasked', async () => {
  await rig.iphone();
  await rig.host.owner.topic('consent.handovers');
  await rig.call('ask_human', { reason: 'Sign in', timeout: 0.01 });
  const { result } = await rig.answered('deny', 'cloud_stop');
  expect([result.data.reason, rig.cloud.running.length]).toEqual(['denied', 1]);
});

test('a phone that loses nothing is ended once the person who had it has gone', async () => {
  await rig.iphone();
  await rig.host.owner.topic('consent.handovers');
  await rig.call('ask_human', { reason: 'Sign in', timeout: 0.01 });
  rig.host.owner.close();
  await vi.waitFor(() => expect(rig.host.services.use(presence).attached()).toBe(false));
  await rig.call('cloud_stop');
  expect(rig.cloud.running).toEqual([]);
});

describeWith(['adb'], 'stopping every phone', () => {
  beforeAll(async () => {
    adb = await startAdbSimulator(null);
  });
  afterAll(() => adb.close());

  test.each(HOLDS)('after %s ends what loses nothing, and asks about a temporary phone', async (hold, args) => {
    await rig.answered('once', 'cloud_start');
    await rig.iphone();
    await owner(hold, args);
    const { prompt, result } = await rig.answered('deny', 'cloud_stop', { all: true });
    expect([prompt.detail, result.data.reason]).toEqual([expect.stringContaining('is lost'), 'denied']);
    expect(rig.cloud.running).toMatchObject([{ platform: 'android' }]);
    await rig.answered('once', 'cloud_stop', { all: true });
    expect(rig.cloud.running).toEqual([]);
  });
});
