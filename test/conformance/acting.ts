import { expect, test } from 'vitest';
import { labels, pointOf, touch } from '../demo/by-hand.ts';
import { type Capabilities, eventually, type Rig } from './rig.ts';

/** These cases are about what reaches the device, so an owner is there to allow whatever is asked. */
export function actingCases(rig: Rig, can: Capabilities): void {
  const allowed = (name, run) =>
    test(name, () => {
      rig.host.owner.answerAll('once');
      return run();
    });
  const composing = async () => {
    await rig.stage('Messages', 'harbour today', () => touch(rig.device, 'Sam'));
    await rig.call('tap_text', { query: 'Message' });
    await eventually(() => rig.device.focusedText).toBe('');
  };

  allowed('open_app, tap_text, back and home move through the phone', async () => {
    const { call, device } = rig;
    await call('open_app', { name: 'Settings' });
    expect(device.currentApp).toBe('com.android.settings');
    expect((await call('tap_text', { query: 'about' })).text).toMatch(/About phone/);
    await eventually(() => device.page).toBe('about');
    if (can.back) {
      await call('back');
      await eventually(() => device.page).toBe('settings');
    } else await expect(call('back')).rejects.toMatchObject({ name: 'Unsupported' });
    if (can.recents) {
      await call('app_switcher');
      await eventually(() => device.page).toBe('recents');
    }
    await call('home');
    await eventually(() => device.page).toBe('home');
  });

  allowed('tap, double_tap and long_press land where they are aimed', async () => {
    const { call, device } = rig;
    await rig.stage('Photos');
    await call('tap', rig.at(0.25, 0.75));
    await eventually(() => rig.received('tap')).toHaveLength(1);
    const [{ x, y }] = rig.received('tap');
    expect([x / device.width, y / device.height]).toEqual([expect.closeTo(0.25, 2), expect.closeTo(0.75, 2)]);
    await call('double_tap', rig.at(0.5, 0.2));
    await eventually(() => device.state.likedPhotos).toEqual([0]);
    await rig.stage('Notes', 'Groceries');
    await call('long_press', { ...rig.where('Groceries'), duration: 1 });
    await eventually(() => labels(device)).toContain('Delete this note?');
  });

  allowed('drag draws from one point to the other and lifts the finger', async () => {
    const { call, device } = rig;
    await rig.stage('Sketch');
    const [from, to] = [rig.at(0.2, 0.3), rig.at(0.8, 0.6)];
    await call('drag', { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    await eventually(() => device.state.sketch.strokes).toHaveLength(1);
    const [stroke] = rig.received('swipe');
    expect(stroke.from.x / device.width).toBeCloseTo(0.2, 1);
    expect([stroke.to.y / device.height, device.fingersDown]).toEqual([expect.closeTo(0.6, 1), 0]);
  });

  allowed(
    'scroll reveals what lies in its direction and does not fling; swipe goes where the finger goes',
    async () => {
      const { call, device } = rig;
      await rig.stage('Contacts', 'Aaron Adams');
      const share = () => pointOf(device, 'Aaron Ito').y / device.height;
      const start = share();
      await call('scroll', { direction: 'down', amount: 0.3 });
      await call('wait_stable');
      await device.idle();
      expect(start - share()).toBeCloseTo(0.3, 1);
      await call('scroll', { direction: 'up', amount: 0.4 });
      await eventually(share).toBe(start);
      await call('swipe', { direction: 'up' });
      await eventually(() => labels(device)).not.toContain('Aaron Adams');
    },
  );

  allowed('type_text appends exactly what it is given, and keys edit it', async () => {
    const { call, device } = rig;
    await composing();
    const awkward = `It's 100%s "ok" & $HOME; (a|b) <c> \\ \`d\`  *`;
    await call('type_text', { text: 'Hi ' });
    await call('type_text', { text: awkward });
    await eventually(() => device.focusedText).toBe(`Hi ${awkward}`);
    await call('press', { combo: 'Backspace' });
    await eventually(() => device.focusedText).toBe(`Hi ${awkward.slice(0, -1)}`);
    await expect(call('press', { combo: 'nosuchkey' })).rejects.toThrow(/nosuchkey/);
    await call('clear_text');
    await eventually(() => device.focusedText).toBe('');
    expect(device.state.sent).toEqual([]);
  });

  allowed(`text in other scripts is ${can.unicode ? 'typed' : 'refused whole'}`, async () => {
    await composing();
    const text = 'ok Grüße 你好 مرحبا 👍🏽';
    if (can.unicode) await rig.call('type_text', { text });
    else await expect(rig.call('type_text', { text })).rejects.toMatchObject({ name: 'Unsupported' });
    await eventually(() => rig.device.focusedText).toBe(can.unicode ? text : '');
  });

  allowed(`shell ${can.shell ? 'gives output and exit codes' : 'is unsupported'}`, async () => {
    const run = (cmd) => rig.call('shell', { cmd });
    if (!can.shell) return expect(run('echo hi')).rejects.toMatchObject({ name: 'Unsupported' });
    expect(await run('echo hi')).toBe('hi\n');
    await expect(run('false')).rejects.toMatchObject({ name: 'ShellError', data: { exit_code: 1 } });
  });

  if (can.openUrl) {
    allowed('open_url hands over the whole address', async () => {
      const url = 'https://example.com/a?b=1&c=%20';
      await rig.call('open_url', { url });
      await eventually(() => rig.device.state.visited).toEqual([url]);
    });
  }

  if (can.clipboard) {
    allowed('the clipboard can be set and read', async () => {
      await rig.call('set_clipboard', { text: 'café 1' });
      await eventually(() => rig.device.clipboard).toBe('café 1');
      rig.device.clipboard = 'from the phone';
      expect(await rig.call('get_clipboard')).toBe('from the phone');
    });
  }

  if (can.pinch) {
    allowed('pinch zooms', async () => {
      await rig.stage('Sketch');
      await rig.call('pinch', { scale: 2 });
      await eventually(() => rig.device.state.sketch.zoom).toBeCloseTo(2, 0);
    });
  }
}
