import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { describeWith } from '../support/programs.ts';
import { cloudRig } from './rig.ts';

describeWith(['adb'], 'a cloud Android', () => {
  let adb;
  beforeAll(async () => {
    adb = await startAdbSimulator(null);
  });
  afterAll(() => adb.close());
  const rig = cloudRig(() => ({ ...adb.env, PHONE_HARNESS_ANDROID_READER: '0' }));
  const start = async (args) => {
    await rig.call('cloud_start', args);
    return rig.cloud.sessions.at(-1);
  };
  const keys = ({ phone }) => phone.device.log.map(({ combo }) => combo);
  const devices = async () => JSON.stringify(await adb.server.adb('devices'));
  beforeEach(() => {
    rig.cloud.account = { billing_mode: 'disabled' };
  });

  test('is unlocked again after a drop, so that an action is not swallowed by the lock', async () => {
    const session = await start();
    const agent = rig.host.session();
    await agent.call('home');
    session.phone.dropConnections();
    await adb.server.adb('disconnect');
    await adb.server.adb('connect', `127.0.0.1:${session.phone.gatewayPort}`);
    await agent.call('back');
    expect(keys(session)).toEqual(['home', 'back']);
  });

  test('a changed code is fetched, and a link that is switched off is asked for', async () => {
    const session = await start();
    session.phone.code = 'changed';
    session.adbOff = true;
    session.phone.dropConnections();
    await rig.call('home');
    expect([keys(session), rig.cloud.seen(/^POST .*\/adb$/).length]).toEqual([['home'], 1]);
  });

  test('a code that does not work is an error that does not show it', async () => {
    rig.cloud.onPhone = (phone) => {
      phone.execute = async (_, { out, args }) => out(`locked ${args[0] === 'ph-ok' ? '' : args}`);
    };
    const error = await rig.call('cloud_start').catch((caught) => caught);
    expect(error.message).toMatch(/Could not connect.*s1-cafe may still be billed/);
    expect(JSON.stringify([error.message, error.data])).not.toContain(rig.cloud.running[0].phone.code);
  });

  test('a phone that the service loses mid-script is an error, and its address is never followed to the next', async () => {
    const first = await start();
    const agent = rig.host.session();
    await agent.call('home');
    rig.cloud.end(first);
    await expect(agent.call('back')).rejects.toThrow('session s1-cafe failed: the cloud phone is unreachable');
    rig.cloud.nextPort = first.phone.gatewayPort;
    const second = await start();
    await expect(agent.call('back')).rejects.toMatchObject({ name: 'CloudPhoneError' });
    await rig.call('home');
    expect(keys(second)).toEqual(['home']);
  });

  test('pinned agents each keep their own phone while others start, use and stop theirs', async () => {
    const sessions = [await start(), await start({ phone: 'Saved Android' }), await rig.iphone()];
    const agents = ['s1', 's2', 's3'].map((session) => rig.host.session({ selector: { session } }));
    await Promise.all(agents.map((agent, at) => agent.call('open_app', { name: ['Notes', 'Shop', 'Photos'][at] })));
    await rig.call('cloud_use', { sid: 's1' });
    await agents[1].call('cloud_stop');
    await agents[2].call('home');
    expect(sessions.map(({ phone }) => phone.device.page === 'home')).toEqual([false, false, true]);
    expect(rig.cloud.running.map(({ id }) => id)).toEqual(['s1-cafe', 's3-cafe']);
    expect(await agents[0].call('current_app')).toBe('com.example.notes');
  });

  test('platform android takes it, a serial does not, and it is never listed or left behind as a local phone', async () => {
    const session = await start();
    const connect = (args) => rig.call('connect', args);
    expect((await connect({ platform: 'android' })).selector).toEqual({ id: 'cloud:s1-cafe' });
    await expect(connect({ platform: 'android', serial: 'DESK' })).rejects.toThrow('DESK is not connected');
    expect((await rig.call('list_phones')).filter(({ id }) => id.startsWith('android'))).toEqual([]);
    await rig.restart();
    expect(await devices()).not.toContain(session.phone.gatewayPort);
    await rig.call('home');
    await rig.call('cloud_stop');
    await vi.waitFor(async () => expect(await devices()).not.toContain(session.phone.gatewayPort), 30_000);
  });
});
