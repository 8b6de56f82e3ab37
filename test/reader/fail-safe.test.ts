import { afterEach, expect, test, vi } from 'vitest';
import { readerChecks, readerCommands } from '../../app/phones/android/reader/checks.ts';
import { pointOf } from '../demo/by-hand.ts';
import { describeWith } from '../support/programs.ts';
import { readerRig, signal } from './rig.ts';

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
const IMPATIENT = { PHONE_HARNESS_ANDROID_READER_TIMEOUT: '2' };

describeWith(['adb'], 'a reader that fails', () => {
  const rig = readerRig();
  const health = () => readerChecks(rig.host.services)[0];
  const tapSettings = () => rig.act('tap', pointOf(rig.device, 'Settings'));
  const taps = () => rig.device.log.filter(({ type }) => type === 'tap');
  const shift = (node) => ({
    ...node,
    rect: { ...node.rect, top: node.rect.top + 9 },
    children: node.children.map(shift),
  });
  const shifted = ([window]) => [{ ...window, root: shift(window.root) }];
  afterEach(() => vi.useRealTimers());

  async function expectStock(reason) {
    const { starts } = rig.reader;
    expect((await rig.tree()).elements).toEqual(rig.device.elements());
    await rig.act('home');
    expect(rig.ran('input keyevent').length).toBeGreaterThan(0);
    expect([rig.reader.starts, rig.sim.automation, rig.phone.revision()]).toEqual([starts, undefined, undefined]);
    expect(health()).toMatchObject({ status: 'warn', detail: expect.stringContaining(reason) });
  }

  test('its first tree is checked against a stock dump once for each build', async () => {
    await Promise.all([rig.tree(), rig.tree()]);
    await rig.restart();
    await rig.tree();
    expect([rig.ran('uiautomator').length, rig.reader.starts, health().status]).toEqual([1, 2, 'pass']);
    rig.sim.properties['ro.build.fingerprint'] = 'updated';
    await rig.restart();
    await rig.tree();
    expect(rig.ran('uiautomator')).toHaveLength(2);
  });

  test('a wrong first tree is never given out, and drops it until the owner tries again', async () => {
    rig.reader.faults.windows = shifted;
    expect((await rig.tree()).elements).toEqual(rig.device.elements());
    await rig.restart();
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_000 });
    await expectStock("differed from the phone's own dump");
    await expect(rig.act('pinch', { x: 5, y: 5, fromSpan: 1, toSpan: 2, durationMs: 1 })).rejects.toThrow('differed');
    rig.reader.faults = {};
    readerCommands(rig.host.services)[health().fix.command].run({});
    await rig.tree();
    expect(rig.sim.automation).toBe('reader');
  });

  test('a screen that moves on during the check is not held against it', async () => {
    rig.reader.once('request', () => rig.device.launch('Settings'));
    expect((await rig.tree()).app).toBe('com.android.settings');
    expect([rig.sim.automation, health().status]).toEqual(['reader', 'pass']);
  });

  test('it serves a screen that never idles, and is checked at a later start', async () => {
    rig.sim.faults.dumps = ['not-idle'];
    expect((await rig.tree()).elements).toEqual(rig.device.elements());
    await rig.restart();
    await rig.tree();
    expect(rig.ran('uiautomator')).toHaveLength(2);
  });

  test.each([
    ['aborts', 'exit code 134'],
    ['throws', 'NoSuchMethodError'],
    ['hangs', 'did not start within 2 s'],
  ])('one that %s at the start leaves the action to stock commands', async (start, reason) => {
    await rig.restart(IMPATIENT);
    rig.reader.faults.start = start;
    await tapSettings();
    expect(taps()).toHaveLength(1);
    await expectStock(reason);
  });

  const faults = [
    ['hang', 'did not answer'],
    ['freeze', 'did not answer'],
    ['die', 'exit code 139'],
    ['throw', 'NullPointerException'],
    ['garble', 'garbled'],
  ];

  test.each(faults)('after a %s in a read, a stock dump gives the tree', async (does, reason) => {
    if (reason === 'did not answer') await rig.restart(IMPATIENT);
    await rig.tree();
    rig.reader.faults.at = { op: 'tree', does };
    await expectStock(reason);
  });

  test.each(faults)('after a %s in a tap, the tap is not sent again', async (does, reason) => {
    if (reason === 'did not answer') await rig.restart(IMPATIENT);
    rig.reader.faults.at = { op: 'touch', does };
    await expect(tapSettings()).rejects.toThrow('may or may not have happened');
    expect(taps()).toHaveLength(1);
    await rig.restart();
    await expectStock(reason);
  });

  test('a crash is forgiven after half an hour', async () => {
    rig.reader.faults.at = { op: 'key', does: 'die' };
    await expect(rig.act('home')).rejects.toThrow();
    expect(health().hint).toContain('in 30 min');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31 * 60_000 });
    await rig.tree();
    expect([rig.sim.automation, health().status]).toEqual(['reader', 'pass']);
  });

  test('an unplug is not its fault: it lifts its finger, and starts again on the new connection', async () => {
    const press = rig.act('longPress', { x: 500, y: 500, durationMs: 50_000 }).catch((error) => error);
    await until(() => expect(rig.device.fingersDown).toBe(1));
    await rig.adb.unplug();
    expect(await press).toMatchObject({ name: 'DeviceDisconnectedError' });
    await until(() => expect([rig.device.fingersDown, rig.sim.automation]).toEqual([0, undefined]));
    await rig.adb.plug();
    await tapSettings();
    expect([taps().length, rig.reader.starts, health().status]).toEqual([1, 2, 'pass']);
  });

  test('a request that crosses its idle exit goes to the next reader, once', async () => {
    rig.reader.faults.at = { op: 'touch', does: 'idle' };
    await tapSettings();
    rig.reader.faults.at = { op: 'tree', does: 'idle' };
    await rig.tree();
    expect([taps().length, rig.reader.starts, rig.ran('uiautomator').length]).toEqual([1, 3, 1]);
  });

  test('a screen of system bars alone is read by a dump, and three in a row drop it', async () => {
    await rig.tree();
    rig.reader.faults.windows = () => [];
    for (const status of ['pass', 'pass', 'warn']) {
      expect((await rig.tree()).elements).toEqual(rig.device.elements());
      expect(health().status).toBe(status);
    }
    await expectStock("the app's window is missing");
  });

  test('another tool that holds the automation connection is named, and left alone', async () => {
    rig.sim.automation = 'another tool';
    await tapSettings();
    expect([taps().length, rig.sim.automation]).toEqual([1, 'another tool']);
    expect(health()).toMatchObject({
      detail: expect.stringContaining('another automation tool'),
      hint: expect.stringContaining('1 min'),
    });
  });

  test('a full phone is served by stock commands', async () => {
    rig.sim.faults.storageFull = true;
    await expectStock('free space');
  });

  test('nothing of ours runs on a phone that is too old, or with the setting off', async () => {
    await rig.restart({ PHONE_HARNESS_ANDROID_READER: 'off' });
    await rig.phone.resolveApp('Settings', signal);
    await expectStock('switched off');
    expect(rig.ran('app_process')).toEqual([]);
    await rig.plug({ sdk: 25 });
    await rig.tree();
    expect(rig.ran('app_process')).toEqual([]);
  });
});
