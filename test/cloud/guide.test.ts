import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { describeWith } from '../support/programs.ts';
import { cloudRig } from './rig.ts';

describeWith(['adb'], 'the cloud guide', () => {
  let adb;
  beforeAll(async () => {
    adb = await startAdbSimulator(null);
  });
  afterAll(() => adb.close());
  const rig = cloudRig(() => adb.env);
  const at = (id, also = () => true) =>
    rig.host.owner.topic('guide.state', ({ current }) => current?.step.id === id && also(current.step) && current.step);
  async function press(step, button, fields = {}) {
    await at(step);
    await rig.host.owner.command('guide.answer', { step, button, fields });
  }

  test('signs in, shows the price, starts nothing until it is accepted, and ends in the test', async () => {
    await rig.call('cloud_logout');
    await rig.host.owner.command('guide.start', { guide: 'cloud' });
    await press('sign-in', 'key', { key: 'pck_mistyped' });
    expect((await at('sign-in', ({ problem }) => problem)).problem).toContain('did not accept');
    await press('sign-in', 'key', { key: rig.cloud.key });

    expect((await at('pick')).buttons.slice(0, 3).map(({ detail }) => detail)).toEqual([
      'Android · Keeps its apps and logins · $0.05 a minute',
      'Android · Erased when it stops · $0.05 a minute',
      'iPhone · Keeps its apps and logins · No charge by the minute',
    ]);
    await press('pick', '1', { minutes: '99' });
    expect((await at('pick', ({ problem }) => problem)).problem).toContain('30 minutes');
    await press('pick', '1', { minutes: '10' });
    expect((await at('price')).body).toContain('up to $0.50');
    await press('price', 'back');
    await press('pick', '1', { minutes: '10' });
    expect(rig.cloud.sessions).toEqual([]);
    await press('price', 'start');

    await press('test', 'test');
    expect((await at('practice')).body).toContain('It works');
    const { sessions } = await rig.host.owner.topic('cloud.sessions');
    expect(sessions).toMatchObject([{ label: 'Temporary phone (cloud)', cost: 'about $0.05', attached: true }]);
  });

  test('with a client id it signs in through the browser, and a refusal leads back to the phones', async () => {
    await rig.restart({ PHONE_HARNESS_CLOUD_OAUTH_CLIENT_ID: 'ours' });
    await rig.host.owner.command('guide.start', { guide: 'cloud' });
    await press('pick', 'account');
    await press('sign-in', 'browser');
    rig.fault({ on: /^POST \/sessions$/, status: 409, body: { code: 'device_unavailable' } });
    await press('pick', '2', { minutes: '5' });
    expect((await at('pick', ({ problem }) => problem)).problem).toContain('off its host');
    expect(rig.cloud.seen(/^POST \/sessions$/)[0].headers.authorization).toMatch(/^Bearer access_/);
  });
});
