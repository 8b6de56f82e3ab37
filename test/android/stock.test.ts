import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sleep } from '../../app/common/time.ts';
import { DemoDevice } from '../../app/phones/demo/device.ts';
import { pointOf, touch } from '../demo/by-hand.ts';
import { describeWith } from '../support/programs.ts';
import { sharedServer, signal } from './rig.ts';

describeWith(['adb', 'python3'], 'a phone with stock commands', () => {
  const shared = sharedServer();
  const composing = async (options = {}) => {
    const rig = await shared.attach(options);
    rig.device.launch('Messages');
    touch(rig.device, 'Sam', 'Message');
    rig.host.owner.answerAll('once');
    return rig;
  };

  test('a Python script sends a message once the owner allows it, and never with nobody there', async () => {
    const { host, device } = await shared.attach();
    const stdin = `open_app("Messages", fresh=True); tap_text("Sam"); tap_text("Message")
type_text("On my way"); tap_ui("Send")
print(wait_for_text("Delivered"))`;
    expect([(await host.cli([], { stdin })).code, device.state.sent]).toEqual([3, []]);
    host.owner.answerAll('once');
    expect(await host.cli([], { stdin })).toMatchObject({ code: 0, stdout: expect.stringContaining("'Delivered'") });
    expect(device.state.sent).toHaveLength(1);
  });

  describe('typing', () => {
    test('appends, and replace leaves only the new text', async () => {
      const { host, device } = await composing();
      device.setText('old');
      await host.call('type_text', { text: 'er' });
      expect(device.focusedText).toBe('older');
      await host.call('type_text', { text: 'hello', replace: true });
      expect(device.focusedText).toBe('hello');
    });

    test.each([26, 31, 34])('API %i clears both sides of the caret, however long the text', async (sdk) => {
      const { act, device } = await composing({ sdk });
      for (const text of ['invalidemail.fr', `${'very'.repeat(55)}long@email.com`]) {
        device.setText(text);
        for (const _ of '.fr') device.key('left');
        await act('clear');
        expect(device.focusedText).toBe('');
      }
    });

    test('clear presses nothing outside a text field', async () => {
      const { act, device } = await shared.attach();
      await expect(act('clear')).rejects.toThrow(/No text field has the focus/);
      expect(device.log).toEqual([]);
    });

    test('any ASCII arrives exactly', async () => {
      const { act, device } = await composing();
      const ascii = fc.string({
        unit: fc.oneof(fc.constantFrom('%', 's', ' ', '%s', "'"), fc.string({ maxLength: 2 })),
      });
      const examples = [['Hi: Thu, thanks!'], ['100%s %% s%'], ['-d $(reboot) `id`'], [`${'a'.repeat(99)}%s`]];
      const property = fc.asyncProperty(ascii, async (text) => {
        device.setText('');
        await act('text', { text });
        expect(device.focusedText).toBe(text);
      });
      await fc.assert(property, { seed: 5, numRuns: 40, examples });
    });

    test.each(['999感冒灵', 'first line\nWünderbar'])('%j is refused before the field is touched', async (text) => {
      const { host, device, simulated } = await composing();
      device.setText('draft');
      await expect(host.call('type_text', { text, replace: true })).rejects.toMatchObject({ name: 'Unsupported' });
      expect(device.focusedText).toBe('draft');
      expect(simulated.ran.filter((line) => /^(input|ime|settings) /.test(line))).toEqual([]);
    });

    test('characters that the keyboard swapped are reported', async () => {
      const { act, simulated } = await composing();
      simulated.faults.swapsKeys = true;
      await expect(act('text', { text: 'France' })).rejects.toThrow(/does not show it as sent/);
    });

    test('a phone that refuses input names the switch to turn on', async () => {
      const { act, simulated } = await shared.attach();
      simulated.faults.denyInjection = true;
      await expect(act('tap', { x: 1, y: 1 })).rejects.toThrow(/USB debugging \(Security settings\)/);
    });
  });

  describe('reading', () => {
    test.each([26, 30, 34])('API %i gives the tree, app and keyboard in one round trip', async (sdk) => {
      const { phone, device, simulated } = await composing({ sdk });
      await phone.ensure(signal);
      const tree = await phone.tree(signal);
      expect(tree).toMatchObject({ elements: device.elements(), app: device.currentApp, keyboard: device.keyboard });
      expect(simulated.services.at(-1)).toMatch(/^exec:uiautomator/);
      device.key('back');
      device.rotate('landscape_left');
      expect(await phone.tree(signal)).toMatchObject({ keyboard: null, bounds: { w: 2400, h: 1080 } });
      expect([simulated.unknown, simulated.automation]).toEqual([[], undefined]);
    });

    test("MIUI's stack trace and exit code do not hide a good dump", async () => {
      const { phone, device, simulated } = await shared.attach();
      simulated.faults.dumpNoise = true;
      expect((await phone.tree(signal)).elements).toEqual(device.elements());
    });

    test.each(['null-root', 'truncated', 'stale', 'system-only'])('a %s dump is read again', async (fault) => {
      const { phone, device, simulated } = await shared.attach();
      simulated.faults.dumps = [fault];
      expect((await phone.tree(signal)).elements).toEqual(device.elements());
    });

    test('a screen that never rests is an error, and is not waited for again until something is done', async () => {
      const { phone, simulated, act } = await shared.attach();
      simulated.faults.dumps = ['not-idle'];
      for (const _ of [1, 2]) await expect(phone.tree(signal)).rejects.toMatchObject({ name: 'TreeUnavailable' });
      expect(simulated.ran.filter((line) => line.startsWith('uiautomator'))).toHaveLength(1);
      await act('home');
      expect((await phone.tree(signal)).elements).not.toEqual([]);
    });

    test("another tool's hold on the phone is named", async () => {
      const { phone, simulated } = await shared.attach();
      simulated.automation = 'another tool';
      await expect(phone.tree(signal)).rejects.toThrow(/already registered/);
    });

    test('reads made at once take turns', async () => {
      const { phone, simulated } = await shared.attach();
      simulated.faults.slowDump = () => sleep(20);
      await Promise.all([phone.tree(signal), phone.tree(signal)]);
      expect(simulated.ran.filter((line) => line.startsWith('uiautomator'))).toHaveLength(2);
    });

    test('a read that outlasts the wait still counts', async () => {
      const { host, simulated } = await shared.attach();
      simulated.faults.slowDump = () => sleep(300);
      expect(await host.call('wait_for_text', { query: 'Notes', timeout: 0.05 })).toMatchObject({ text: 'Notes' });
    });

    test.each([26, 34])('API %i wakes for an agent, and shows it nothing while locked', async (sdk) => {
      const { phone, host, device } = await shared.attach({ sdk });
      device.lock({ dark: true });
      expect([await phone.state(signal), device.awake]).toEqual(['locked', false]);
      expect([await host.call('connection_state'), device.awake]).toEqual(['locked', true]);
      await expect(phone.tree(signal)).rejects.toThrow(/locked/);
      device.unlock();
      expect(await phone.locked(signal)).toBe(false);
    });

    test('reports its health, and that it is still starting', async () => {
      const { phone, simulated } = await shared.attach();
      expect(await phone.health(signal)).toEqual({ model: 'Pixel 8', osVersion: '14', batteryPercent: 83 });
      simulated.faults.booting = true;
      await expect(phone.ensure(signal)).rejects.toThrow(/still be starting/);
      expect(await phone.bounds(signal)).toBeNull();
    });
  });

  describe('screenshots', () => {
    const expectExact = async ({ phone, device }) => {
      const [png, drawn] = [await (await phone.capture(signal)).png(), await (await device.render()).png()];
      expect(png.equals(drawn)).toBe(true);
    };
    const still = async (options = {}, faults = {}) => {
      const size = { width: 360, height: 800, density: 1 };
      return shared.attach({
        ...options,
        faults,
        device: new DemoDevice({ size, animationMs: 0, now: () => new Date(0) }),
      });
    };

    test('follow the lit panel of a foldable', async () => {
      const rig = await still({}, { fold: 'open' });
      await expectExact(rig);
      rig.simulated.faults.fold = 'folded';
      await expectExact(rig);
    });

    test('lose a linker warning, and no byte on the old protocol', async () => {
      await expectExact(await still({ shellV2: false }, { screenshot: 'linker-warning' }));
    });

    test('a secure screen is black, and is still read afresh from its tree', async () => {
      const { host, device } = await still({}, { screenshot: 'secure' });
      expect(await host.call('find_text', { query: 'Groceries' })).toEqual([]);
      device.launch('Notes');
      expect(await host.call('find_text', { query: 'Groceries' })).toHaveLength(1);
    });

    test.each(['missing', 'truncated'])('a %s one leaves the old file as it was', async (screenshot) => {
      const { host } = await still({}, { screenshot });
      const path = join(host.home, 'shot.png');
      writeFileSync(path, 'good');
      await expect(host.call('screenshot', { path })).rejects.toThrow(/gave no screenshot/);
      expect(readFileSync(path, 'utf8')).toBe('good');
    });
  });

  describe('gestures', () => {
    test.each([30, 34])('a scroll on API %i moves that far and does not fling', async (sdk) => {
      const { act, device } = await shared.attach({ sdk });
      device.launch('Contacts');
      const before = pointOf(device, 'Aaron Ito').y;
      await act('scroll', { x: 540, y: 1200, dx: 0, dy: -150, steps: 6 });
      expect(before - pointOf(device, 'Aaron Ito').y).toBe(150);
    });

    test('a scroll too short to be one does not tap', async () => {
      const { act, device } = await shared.attach();
      await expect(act('scroll', { x: 540, y: 20, dx: 0, dy: 200, steps: 6 })).rejects.toThrow(/would act as a tap/);
      expect(device.log).toEqual([]);
    });

    test('a cancelled long press lifts the finger without pressing', async () => {
      const { act, device } = await shared.attach();
      const stop = new AbortController();
      const pressing = act('longPress', { x: 500, y: 500, durationMs: 60_000 }, stop.signal);
      await expect.poll(() => device.fingersDown, { timeout: 20_000 }).toBe(1);
      stop.abort(new Error('stopped'));
      await expect(pressing).rejects.toThrow('stopped');
      expect([device.fingersDown, device.log]).toEqual([0, []]);
    });
  });

  describe('apps and files', () => {
    test('an app opens without monkey, so rotation stays locked', async () => {
      const { host, device, simulated } = await shared.attach({ sdk: 33, faults: { monkeyFails: true } });
      simulated.packages.set('com.sec.usbsettings', { system: true });
      expect(await host.call('open_app', { name: 'settings' })).toBe('com.android.settings');
      expect(device.currentApp).toBe('com.android.settings');
      expect(simulated.settings.get('system/accelerometer_rotation')).toBe('0');
    });

    test('a launch opens that very app, even after its activity is renamed', async () => {
      const { act, device, simulated } = await shared.attach();
      await expect(act('launch', { app: 'com.example' })).rejects.toThrow(/no screen to open/);
      simulated.faults.launcherActivity = '.Outer$Inner';
      await act('launch', { app: 'com.example.notes' });
      expect(device.log).toMatchObject([{ app: 'com.example.notes' }]);
    });

    test('an app whose id hides its name is found by its icon', async () => {
      const { host } = await shared.attach();
      expect(await host.call('open_app', { name: 'browser' })).toBe('com.android.chrome');
      await expect(host.call('open_app', { name: 'Nope' })).rejects.toThrow(
        /^no installed app matches 'Nope'.*com\.example\.notes/,
      );
    });

    test.each([30, 34])('a link that no app takes is an error on API %i', async (sdk) => {
      const { act } = await shared.attach({ sdk });
      await expect(act('openUrl', { url: 'nothing://here' })).rejects.toThrow(/no app on it can/);
      expect(await act('openUrl', { url: "https://example.com/?a='b'&c=$d" })).toBe('com.android.chrome');
    });

    test('Settings opens at a section, and lists the sections for a wrong one', async () => {
      const { act, device } = await shared.attach();
      await act('openSettings', { section: 'Wi-Fi' });
      expect(device.log.at(-1)).toMatchObject({ app: 'com.android.settings', link: 'wifi' });
      await expect(act('openSettings', { section: 'wfi' })).rejects.toThrow(/Use one of: .*wifi/);
    });

    test('a file lands in Downloads, and never replaces a different one', async () => {
      const { act, simulated } = await shared.attach();
      const push = (filename, text) => act('pushFile', { filename, bytes: Buffer.from(text) });
      for (const _ of [1, 2])
        expect(await push("Sam's café, 1.pdf", 'one')).toMatchObject({ content_type: 'application/pdf' });
      await expect(push("Sam's café, 1.pdf", 'two')).rejects.toThrow(/already has another/);
      await expect(push('../x', 'two')).rejects.toMatchObject({ name: 'BadArgument' });
      await push('empty', '');
      expect([...simulated.files].map(([path, bytes]) => `${path}=${bytes}`)).toEqual([
        "/sdcard/Download/Sam's café, 1.pdf=one",
        '/sdcard/Download/empty=',
      ]);
    });
  });
});
