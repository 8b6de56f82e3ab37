import { expect, test, vi } from 'vitest';
import { pointOf, touch } from '../demo/by-hand.ts';
import { describeWith } from '../support/programs.ts';
import { readerRig, signal } from './rig.ts';

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

describeWith(['adb'], 'reading and touching through the reader', () => {
  const rig = readerRig();

  test('gives the tree, the app and the keyboard, and leaves no file on the phone', async () => {
    touch(rig.device, 'Messages', 'Sam', 'Message');
    const tree = await rig.tree();
    expect(tree.elements).toEqual(rig.device.elements());
    expect(tree).toMatchObject({ app: rig.device.currentApp, keyboard: rig.device.keyboard });
    expect(tree.bounds).toEqual({ x: 0, y: 0, w: 1080, h: 2400, id: rig.sim.address });
    expect([...rig.sim.files.keys(), ...rig.sim.sockets.keys(), ...rig.sim.unknown]).toEqual([]);
  });

  test('a step costs one round trip to act and one to read; the lock and the size cost none', async () => {
    await rig.tree();
    const before = rig.sim.roundTrips;
    await until(() => expect(rig.phone.revision()).toBeDefined());
    expect(await Promise.all([rig.phone.locked(signal), rig.phone.state(signal)])).toEqual([false, 'ready']);
    await Promise.all([rig.phone.bounds(signal), rig.phone.ensure(signal)]);
    await rig.act('tap', pointOf(rig.device, 'Settings'));
    expect((await rig.tree()).app).toBe('com.android.settings');
    expect(rig.sim.roundTrips - before).toBe(2);
  });

  test('pushes changes, turns and the lock', async () => {
    expect(rig.phone.revision()).toBeUndefined();
    await rig.tree();
    const first = rig.phone.revision();
    const changed = () => new Promise((resolve) => rig.phone.onChange(resolve));
    rig.device.rotate('landscape_left');
    await changed();
    expect(rig.phone.revision()).toBeGreaterThan(first);
    expect(await rig.phone.bounds(signal)).toMatchObject({ w: 2400, h: 1080 });
    rig.device.lock();
    await changed();
    expect(await rig.phone.locked(signal)).toBe(true);
    await expect(rig.tree()).rejects.toMatchObject({ name: 'PhoneNotReady', data: { state: 'locked' } });
  });

  test('a phone that locks after the gate has asked is not touched', async () => {
    await rig.tree();
    expect(await rig.phone.locked(signal)).toBe(false);
    rig.reader.faults.silent = true;
    rig.device.lock();
    await expect(rig.act('tap', { x: 500, y: 500 })).rejects.toMatchObject({ data: { state: 'locked' } });
    expect(rig.device.log).toEqual([]);
  });

  test('a silent reader is not taken at its last word', async () => {
    await rig.tree();
    rig.reader.faults.silent = true;
    rig.device.lock();
    await until(() => expect(rig.phone.revision()).toBeUndefined());
    expect(await rig.phone.locked(signal)).toBe(true);
  });

  test('a dark phone is woken and found locked', async () => {
    await rig.tree();
    rig.device.lock({ dark: true });
    await new Promise((resolve) => rig.phone.onChange(resolve));
    expect(await rig.phone.locked(signal)).toBe(true);
    expect(rig.device.awake).toBe(true);
  });

  test('watching alone does not start it; once it runs it takes the stills', async () => {
    await rig.phone.capture(signal);
    expect(rig.reader.starts).toBe(0);
    await rig.tree();
    expect(await rig.phone.capture(signal)).toMatchObject({ width: 1080, height: 2400 });
    expect(rig.ran('screencap')).toHaveLength(1);
  });

  test('scrolls without a fling, taps twice, and pinches by the factor asked for even at an edge', async () => {
    rig.device.launch('Contacts');
    await rig.act('scroll', { x: 540, y: 1200, dx: 0, dy: -900, steps: 5 });
    expect(rig.device.log.at(-1)).toEqual({
      type: 'swipe',
      from: { x: 540, y: 1650 },
      to: { x: 540, y: 750 },
      fling: false,
    });
    rig.device.launch('Photos');
    rig.device.tap(200, 600);
    await rig.act('doubleTap', { x: 540, y: 1200 });
    expect(rig.device.log.at(-1).type).toBe('doubleTap');
    await rig.act('pinch', { x: 100, y: 300, fromSpan: 400, toSpan: 1200, durationMs: 50 });
    expect(rig.device.log.at(-1)).toMatchObject({ type: 'pinch', x: 100, y: 300, factor: expect.closeTo(3, 1) });
    expect(rig.ran('input')).toEqual([]);
  });

  test('a cancelled press lifts its finger without tapping', async () => {
    const cancel = new AbortController();
    const press = rig.act('longPress', { ...pointOf(rig.device, 'Settings'), durationMs: 50_000 }, cancel.signal);
    await until(() => expect(rig.device.fingersDown).toBe(1));
    cancel.abort(new Error('stopped'));
    await expect(press).rejects.toThrow('stopped');
    await until(() => expect(rig.device.fingersDown).toBe(0));
    expect(rig.device.log).toEqual([]);
  });

  test('a phone that refuses input is told which setting to change, and is still read quickly', async () => {
    rig.sim.faults.denyInjection = true;
    await expect(rig.act('home')).rejects.toThrow('USB debugging (Security settings)');
    expect(rig.phone.revision()).toBeDefined();
  });

  test('opens an app by the label that the phone gives it, in any script', async () => {
    rig.reader.labels.set('com.tencent.mm', '微信').set('org.example.x1', 'Café Noir');
    expect(await rig.phone.resolveApp('微信', signal)).toEqual({ id: 'com.tencent.mm', label: '微信' });
    expect((await rig.phone.resolveApp('café  noir', signal)).id).toBe('org.example.x1');
    expect(await rig.phone.appLabel('org.example.x1', signal)).toBe('Café Noir');
    await expect(rig.phone.resolveApp('Nothing', signal)).rejects.toThrow("no installed app matches 'Nothing'");
    expect(rig.ran('dev.phoneharness.Reader apps')).toHaveLength(1);
  });

  test('copes with vendor output and with replies split at any byte', async () => {
    rig.reader.faults.noisy = true;
    await rig.tree();
    touch(rig.device, 'Messages', 'Sam', 'Message');
    rig.device.setText('打开🙂');
    rig.sim.faults.packetBytes = 7;
    expect((await rig.tree()).elements).toEqual(rig.device.elements());
    expect(rig.reader.starts).toBe(1);
  });

  test('steps aside for a shell command that needs the automation connection, and at the end', async () => {
    await rig.tree();
    const dump = await rig.act('shell', { command: 'uiautomator dump', timeoutMs: 30_000 });
    expect(dump.exitCode).toBe(0);
    await rig.tree();
    expect(rig.sim.automation).toBe('reader');
    await rig.host.host.close();
    expect(rig.sim.automation).toBeUndefined();
  });

  test('connects afresh, once, for a web page that stays without nodes', async () => {
    await rig.tree();
    const page = {
      className: 'android.webkit.WebView',
      app: 'a.b',
      rect: { left: 0, top: 0, right: 1080, bottom: 2400 },
    };
    rig.reader.faults.windows = () => [{ type: 'app', active: true, rect: page.rect, root: page }];
    await until(() => rig.tree().then(() => expect(rig.reader.starts).toBe(2)));
    await rig.tree();
    expect(rig.reader.starts).toBe(2);
  });
});
