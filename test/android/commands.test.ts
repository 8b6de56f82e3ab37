import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { onStandIn, stockHost } from './rig.ts';

const POKE = 'input keyevent KEYCODE_UNKNOWN';
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

describeWith(['adb'], 'the android commands', () => {
  test('pair, list, connect, use and forget', async () => {
    const { standIn, host } = await onStandIn();
    const android = (...args) => host.cli(['android', ...args]);
    const phone = standIn.newPhone();
    const paired = await android('pair', (await standIn.showCode(phone)).code, 'work');
    expect(paired).toMatchObject({
      code: 0,
      stdout: `paired and connected: Pixel 8 as 'work' (${phone.address}), the primary\n`,
    });
    const second = await standIn.showCode(standIn.newPhone({ serial: 'B', model: 'Galaxy S24' }));
    expect(await host.call('android_pair', { code: second.code })).toMatchObject({
      name: 'galaxy-s24',
      primary: false,
    });
    expect((await android()).stdout).toMatch(/^primary: work\n \* work +Pixel 8 +SIM0001 .*\n {3}galaxy-s24/);

    const moved = await standIn.wirelessOn(phone);
    expect((await android('connect')).stdout).toContain(moved);
    expect(await android('use', 'nope')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('work, galaxy-s24'),
    });
    expect(JSON.parse((await android('forget', 'work', '--json')).stdout)).toEqual({
      name: 'work',
      primary: 'galaxy-s24',
    });
    standIn.multicast = false;
    await standIn.simulator.unplug(standIn.simulator.phones[1]);
    await expect(host.call('android_connect')).rejects.toThrow(/'galaxy-s24' is not on this network/);
  });

  test('an address that the caller names is reached only once the owner agrees', async () => {
    const { standIn, host } = await onStandIn();
    standIn.multicast = false;
    const phone = standIn.newPhone();
    const { code, address } = await standIn.showCode(phone);
    expect((await host.cli(['android', 'pair', address, code])).code).toBe(3);
    await expect(host.call('android_connect', { target: phone.address })).rejects.toMatchObject({
      name: 'ConsentDenied',
    });
    await expect(
      host.call('ensure_device', {}, { selector: { platform: 'android', serial: phone.address } }),
    ).rejects.toThrow();
    expect(standIn.requests.filter((request) => /^host:(pair|connect)/.test(request))).toEqual([]);

    const prompts = host.owner.answerAll('once');
    await expect(host.call('android_pair', { address, code })).rejects.toThrow(/^Paired, but.*android connect/);
    expect(await host.call('android_connect', { target: phone.address })).toMatchObject({ primary: true });
    expect(prompts[0].sentence).toContain(address);
    expect(JSON.stringify(prompts)).not.toContain(code);
  });

  test('a slip in pairing is explained', async () => {
    const { host } = await onStandIn();
    const pair = (args) => expect(host.call('android_pair', args)).rejects;
    await pair({}).toThrow(/Give the code/);
    await pair({ address: '12345' }).toThrow(/six digits/);
    await pair({ address: '123456', code: '__proto__' }).toThrow(/cannot name a phone/);
    await pair({ address: '123456' }).toThrow(/No phone is offering to pair/);
  });

  test("Debian's adb is said to be too old to pair", async () => {
    const { standIn } = await onStandIn();
    const host = await stockHost(standIn.simulator.env);
    host.owner.answerAll('once');
    const { code, address } = await standIn.showCode(standIn.newPhone());
    await expect(host.call('android_pair', { address, code })).rejects.toThrow(/too old to pair/);
  });

  test('awake pokes the phone and changes no setting; rest ends it and puts it to sleep', async () => {
    const shown = [];
    const { standIn, host } = await onStandIn({}, { shell: { showWindow: () => shown.push('main') } });
    const phone = await standIn.simulator.add();
    const running = host.cli(['android', 'awake', '--no-mirror']);
    await running.printed('keeping Pixel 8 awake');
    await eventually(() => phone.ran).toContain(POKE);
    expect(await host.call('android_awake', { bg: true })).toMatch(/already/);
    expect(await host.call('android_rest')).toEqual({ ended: true, asleep: true });
    expect([(await running).code, phone.device.awake, shown]).toEqual([0, false, []]);
    expect(phone.ran.filter((line) => /^(settings|svc) /.test(line))).toEqual([]);

    await host.call('android_awake', { bg: true });
    expect([(await host.call('android_status')).awake, shown]).toEqual([['Pixel 8'], ['main']]);
    await standIn.simulator.unplug(phone);
    await eventually(async () => (await host.call('android_status')).awake).toEqual([]);
  });

  test('Stop ends awake, and keeps awake and rest from pressing anything', async () => {
    const { standIn, host } = await onStandIn();
    const phone = await standIn.simulator.add();
    await host.call('android_awake', { bg: true });
    await host.owner.command('consent.stop');
    await eventually(async () => (await host.call('android_status')).awake).toEqual([]);
    await expect(host.call('android_awake', { bg: true })).rejects.toMatchObject({ data: { reason: 'stopped' } });
    expect([(await host.call('android_rest')).asleep, phone.device.awake]).toEqual([false, true]);
  });

  test.each([
    ['Pause', (host) => host.owner.command('consent.pause')],
    ['watch-only', (host) => host.owner.command('consent.setPolicy', { mode: 'watch-only' })],
    ['a hand-over', (host) => host.owner && host.call('ask_human', { reason: 'Sign in', timeout: 0.01 })],
  ])('rest leaves the screen on during %s', async (_, hold) => {
    const { standIn, host } = await onStandIn();
    const phone = await standIn.simulator.add();
    await hold(host);
    expect([(await host.call('android_rest')).asleep, phone.device.awake]).toEqual([false, true]);
    expect(await host.owner.command('activity.search', { verdict: 'refuse' })).toHaveLength(1);
  });

  test('a phone is kept awake while an agent holds it, unless it is locked', async () => {
    const { standIn, host } = await onStandIn();
    const [open, locked] = [await standIn.simulator.add(), await standIn.simulator.add({ serial: 'B' })];
    locked.device.lock();
    for (const { address } of [locked, open]) {
      await host.session({ selector: { platform: 'android', serial: address } }).call('current_app');
    }
    const looks = locked.services.length;
    await eventually(() => [open.ran.includes(POKE), locked.services.length > looks]).toEqual([true, true]);
    expect(locked.ran).not.toContain(POKE);
  });

  test('doctor goes as far as the set-up does, and the panel follows the remembered phones', async () => {
    const { standIn, host } = await onStandIn();
    expect(await host.cli(['doctor', 'android'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/FAIL.*No Android phone/),
    });
    const phone = await standIn.simulator.add();
    const { code, stdout } = await host.cli(['doctor', 'android']);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/Pixel 8, Android 14.*\n.*1080x2400.*\n.*PASS.*elements/),
    ]);
    phone.device.lock();
    expect((await host.cli(['doctor', 'android'])).stdout).toMatch(/WARN.*locked/);

    await host.owner.command('android.use', { name: 'pixel-8' });
    const shown = await host.owner.topic('android.phones', ({ phones }) => phones[0]?.primary && phones);
    expect(shown).toMatchObject([{ name: 'pixel-8', id: 'android:SIM0001', model: 'Pixel 8', state: 'ready' }]);
    await host.owner.command('android.forget', { name: 'pixel-8' });
    await host.owner.topic('android.phones', ({ phones }) => phones.length === 0);
  });
});

test('with no adb, a command fails in one line that says how to get it', async () => {
  const host = await stockHost({ PATH: '', HOME: '/nonexistent', PHONE_HARNESS_PLATFORM: 'android' });
  const { code, stderr } = await host.cli(['android', 'awake']);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^.*adb.* is not installed\. Run .*\n$/)]);
  expect(await host.call('connection_state')).toBe('no-adb');
});
