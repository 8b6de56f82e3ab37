import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, connect as dial } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { androidPhones } from '../../app/phones/android/phones.ts';
import { adbServer } from '../../app/phones/android/program.ts';
import { remembered } from '../../app/phones/android/remembered.ts';
import { connect } from '../../app/phones/android/wireless.ts';
import { adbEnvironment, freePort, RealServer } from '../simulators/adb/real-server.ts';
import { describeWith } from '../support/programs.ts';
import { onStandIn, signal, stockHost } from './rig.ts';

const chosen = async (host, selector = {}) =>
  (await host.call('find_window', {}, { selector: { platform: 'android', ...selector } })).id;
const listed = (host) => host.services.use(androidPhones).list(signal);

describeWith(['adb'], 'choosing an Android phone', () => {
  test('says what is missing: a phone, then its Allow', async () => {
    const { standIn, host } = await onStandIn();
    expect([await host.call('connection_state'), await host.call('find_window')]).toEqual(['no-device', null]);
    await expect(host.call('ensure_device')).rejects.toThrow(/No Android phone is connected/);
    await standIn.plugIn(standIn.newPhone({ authorized: false }));
    expect(await host.call('connection_state')).toBe('unauthorized');
    expect(await host.call('connection_detail')).toMatch(/^List of devices attached\nSIM0001 +unauthorized/);
    await expect(host.call('ensure_device')).rejects.toThrow(/tap Allow/);
    expect(await listed(host)).toMatchObject([{ state: 'unauthorized' }]);
  });

  test('takes the named phone, else the primary, else USB ahead of Wi-Fi', async () => {
    const { standIn, host } = await onStandIn();
    const wireless = await standIn.simulator.add({ serial: 'WIFI' });
    expect(await chosen(host)).toBe(wireless.address);
    await standIn.plugIn(standIn.newPhone({ serial: 'USB' }));
    expect(await chosen(host)).toBe('USB');
    expect(host.services.use(remembered).all()).toMatchObject([
      { name: 'pixel-8' },
      { name: 'pixel-8-2', primary: false },
    ]);
    await host.call('android_use', { name: 'pixel-8' });
    expect(await chosen(host)).toBe(wireless.address);
    for (const serial of ['USB', 'pixel-8-2']) expect(await chosen(host, { serial })).toBe('USB');
    await standIn.simulator.unplug(wireless);
    await expect(host.call('connection_state')).rejects.toMatchObject({ name: 'PrimaryUnreachable' });
    expect(await listed(host)).toMatchObject([
      { id: 'android:USB', state: 'ready' },
      { id: 'android:WIFI', state: 'no-device' },
    ]);
  });

  test('two emulators with one serial stay two phones, and work side by side', async () => {
    const { standIn, host } = await onStandIn();
    const emulators = [5554, 5556].map(() => standIn.newPhone({ serial: 'EMULATOR35X1X4X0' }));
    await standIn.plugIn(emulators[0], 'emulator-5554');
    await standIn.plugIn(emulators[1], 'emulator-5556');
    const [first, second] = ['emulator-5554', 'emulator-5556'].map((serial) =>
      host.session({ selector: { platform: 'android', serial } }),
    );
    await first.call('ensure_device');
    await second.call('ensure_device');
    let release = () => {};
    emulators[1].faults.slowDump = () => new Promise((resolve) => (release = resolve));
    const held = second.call('ui');
    await expect.poll(() => emulators[1].automation, { timeout: 20_000 }).toBe('uiautomator');
    await first.call('tap_text', { query: 'Notes' });
    emulators[1].faults = {};
    release();
    await held;
    expect(emulators.map(({ device }) => device.currentApp)).toEqual(['com.example.notes', 'com.android.launcher3']);
    expect(host.services.use(remembered).all()).toMatchObject([{ key: 'emulator-5554' }, { key: 'emulator-5556' }]);
  });

  test('one phone under two ids is one phone, and carries on over the second', async () => {
    const { standIn, host } = await onStandIn();
    const phone = standIn.newPhone();
    const spaced = 'adb-SIM0001-x1 (2)._adb-tls-connect._tcp';
    await standIn.plugIn(phone);
    const cable = phone.address;
    await standIn.plugIn(phone, spaced);
    const kind = host.services.use(androidPhones);
    expect(await listed(host)).toMatchObject([{ id: 'android:SIM0001', label: 'Pixel 8' }]);
    expect(await kind.open({ serial: spaced }, signal)).toBe(await kind.open({ serial: 'SIM0001' }, signal));
    const opened = await kind.open({}, signal);
    await standIn.simulator.server.adb('disconnect', cable);
    expect((await opened.ensure(signal)).id).toBe(spaced);
  });

  test('a paired phone is connected when it is needed, and again at its next port', async () => {
    const { standIn, host } = await onStandIn();
    await standIn.wirelessOn(standIn.newPhone({ serial: 'STRANGER' }));
    const phone = standIn.newPhone();
    const session = host.session();
    for (const _ of [1, 2]) {
      const address = await standIn.wirelessOn(phone, { paired: true });
      expect((await session.call('ensure_device')).id).toBe(address);
    }
  });

  test('a script never moves to another phone when its own goes away', async () => {
    const { standIn, host } = await onStandIn();
    const own = await standIn.simulator.add();
    const session = host.session();
    await session.call('home');
    const other = await standIn.simulator.add({ serial: 'OTHER' });
    await standIn.simulator.unplug(own);
    for (const _ of [1, 2])
      await expect(session.call('home')).rejects.toMatchObject({ name: 'DeviceDisconnectedError' });
    await standIn.simulator.plug(own);
    await session.call('home');
    expect([own.device.log.length, other.device.log.length]).toEqual([2, 0]);
  });

  test("another kind's phone is never listed, chosen or remembered", async () => {
    const { standIn, host } = await onStandIn();
    const rented = standIn.newPhone();
    const address = await standIn.wirelessOn(rented, { paired: true });
    standIn.multicast = false;
    const attach = (until) => connect(host.services.use(adbServer), address, until);
    const info = { id: 'cloud:1', backend: 'android', os: 'android', label: 'Cloud phone' };
    const phone = await host.services.use(androidPhones).phoneAt(address, info, attach, signal);
    await standIn.simulator.server.adb('disconnect', address);
    expect(await phone.currentApp(signal)).toBe('com.android.launcher3');
    expect([await listed(host), await host.call('connection_state')]).toEqual([[], 'no-device']);
    expect(existsSync(host.services.use(remembered).file.path)).toBe(false);
    await phone.close();
  });

  // Only Linux has more loopback addresses than one.
  test.runIf(process.platform === 'linux')(
    'uses a server on another computer, and starts none in its place',
    async () => {
      const { standIn } = await onStandIn();
      const phone = await standIn.simulator.add();
      const farm = createServer((socket) => pipeline(socket, dial(standIn.port, '127.0.0.1'), socket, () => {}));
      await once(farm.listen(0, '127.0.0.2'), 'listening');
      const { port } = farm.address();
      const host = await stockHost({ ...standIn.env, ADB_SERVER_SOCKET: `tcp:127.0.0.2:${port}` });
      await host.call('open_app', { name: 'Notes' });
      expect(phone.device.currentApp).toBe('com.example.notes');
      farm.close();
      await expect(host.call('ensure_device')).rejects.toThrow(`The adb server at 127.0.0.2:${port} is not answering`);
    },
  );

  test('starts the adb server when it is needed, and not for a listing', async () => {
    const port = await freePort();
    const outside = new RealServer(port);
    const host = await stockHost({ ...adbEnvironment(port), PHONE_HARNESS_PLATFORM: 'android' });
    host.env.HOME = host.home;
    onTestFinished(() => outside.adb('kill-server').finally(() => outside.close()));
    expect([await listed(host), await host.services.use(adbServer).isRunning(signal)]).toEqual([[], false]);
    expect(await host.call('connection_state')).toBe('no-device');
  });
});

test('a program that the settings name runs only once the owner approves it', async () => {
  const host = await stockHost({ PHONE_HARNESS_PLATFORM: 'android' });
  const program = join(host.home, 'adb');
  writeFileSync(program, '#!/bin/sh\necho > "$0.ran"\necho broken >&2\nexit 1\n');
  chmodSync(program, 0o755);
  await host.call('config_set', { key: 'android.adb', value: program });
  await expect(host.call('ensure_device')).rejects.toMatchObject({ name: 'ConsentDenied' });
  expect(existsSync(`${program}.ran`)).toBe(false);
  const prompts = host.owner.answerAll('once');
  host.services.use(remembered).remember({ key: 'A', serial: 'A', model: 'Pixel 6' }, {});
  expect([await listed(host), prompts]).toMatchObject([[{ state: 'no-device' }], []]);
  await expect(host.call('ensure_device')).rejects.toThrow(/adb did not start.*broken/);
});

test("the Python tool's files are taken over, and keep what else they hold", async () => {
  const host = await stockHost({});
  const { config, state } = host.services.paths;
  const phones = { work: { serial: 'A', model: 'Pixel 6', note: 'kept' }, home: { serial: 'B', model: 'Pixel 7' } };
  for (const folder of [config, state]) mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(config, 'android.json'),
    `\ufeff${JSON.stringify({ primary: 'work', phones }, null, 1).replaceAll('\n', '\r\n')}`,
  );
  writeFileSync(join(state, 'devices.json'), '{"version": 1, "ios": {"x": 1}}');
  const store = host.services.use(remembered);
  store.remember({ key: 'A', serial: 'A', model: 'Pixel 6' }, { host: '10.0.0.5' });
  store.forget('home');
  const work = { ...phones.work, last_host: '10.0.0.5', last_seen: expect.stringMatching(/^[\d-]{10}T[\d:]{8}Z$/) };
  expect(JSON.parse(readFileSync(store.file.path, 'utf8'))).toEqual({
    version: 1,
    ios: { x: 1 },
    android: { primary: 'work', phones: { work } },
  });
  expect(existsSync(join(config, 'android.json.migrated'))).toBe(true);
});
