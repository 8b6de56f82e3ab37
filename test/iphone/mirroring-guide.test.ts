import { describe } from 'vitest';
import { SCREENS } from '../simulators/mirroring/mirroring-app.ts';
import { startTestHost } from '../support/host.ts';
import { guideIn } from './guide-walk.ts';
import { PATIENCE, test } from './on-a-mac.ts';

const NOTHING_GRANTED = () => ({ granted: { accessibility: false, screen: false } });
/** Too short for the list in Settings. */
const SHORT_SCREEN = { size: { w: 354, h: 600 } };
const failures = ({ checks }) => checks.filter(({ status }) => status !== 'pass');

describe('the iPhone guide', () => {
  test('goes from a new Mac to a first approval, advancing by itself', async ({ start, expect }) => {
    const { mac, app, host } = await start({ ...NOTHING_GRANTED(), running: false });
    const guide = await guideIn(host, 'iphone');

    await guide.press('accessibility', 'open');
    await expect.poll(() => host.opened, PATIENCE).toEqual([expect.stringMatching(/security\?Privacy_Accessibility$/)]);
    mac.granted.accessibility = true;
    await guide.press('screen', 'open');
    await expect.poll(() => host.opened[1], PATIENCE).toMatch(/security\?Privacy_ScreenCapture$/);
    expect(mac.calls).toEqual(['askFor', 'askFor']);
    mac.granted.screen = true;

    app.show(SCREENS.inUse);
    mac.onButton = () => {};
    await guide.press('open-mirroring', 'connect');
    expect(await guide.step('lock-iphone')).toMatchObject({
      problem: expect.stringMatching(/iPhone in Use/),
      body: expect.stringMatching(/Lock the iPhone/),
    });
    app.show([]);

    await guide.press('test', 'test');
    await guide.press('practice', 'practise');
    await host.owner.answer('once');
    expect((await guide.step('done')).title).toBe('iPhone is ready');
    expect(await host.call('list_phones')).toContainEqual(expect.objectContaining({ id: 'ios', state: 'ready' }));
  });

  test('a relaunch resumes at the same step, with the way out of a stale denial', async ({ start, expect }) => {
    let relaunches = 0;
    const shell = { relaunch: () => relaunches++ };
    const { mac, host } = await start({ granted: { accessibility: true, screen: false } }, { shell });
    const guide = await guideIn(host, 'iphone');
    expect((await guide.step('screen')).problem).toBeUndefined();
    await guide.press('screen', 'relaunch');
    await expect.poll(() => relaunches, PATIENCE).toBe(1);
    await host.host.close();

    const again = await start(mac, { env: { PHONE_HARNESS_HOME: host.home }, shell });
    const resumed = await guideIn(again.host);
    expect((await resumed.step('screen')).problem).toMatch(/remove it from the list/);
    mac.granted.screen = true;
    await resumed.step('test');
  });

  test.for([
    [{ macOS: null }, /needs a Mac/],
    [{ macOS: '14.7.1' }, /macOS 15 or later, and this Mac has 14\.7\.1/],
    [{ installed: false }, /does not have the iPhone Mirroring app/],
  ])('on %j it says why not and offers what works', async ([scene, why], { start, expect }) => {
    const { host } = await start(scene);
    const guide = await guideIn(host, 'iphone');
    const { body, buttons } = await guide.step('other-ways');
    expect([body, buttons.some(({ id }) => id === 'iphone')]).toEqual([expect.stringMatching(why), false]);
    await guide.press('other-ways', 'wda');
    await guide.step('address');
    await expect(host.call('ensure_device')).rejects.toMatchObject({
      name: 'SetupError',
      message: expect.stringMatching(why),
    });
  });
});

describe('doctor ios', () => {
  test('proves keys, scrolling and taps by what they change', async ({ start, expect }) => {
    const { call, device } = await start(SHORT_SCREEN);
    const report = await call('doctor', { platform: 'ios' });
    expect(failures(report).filter(({ name }) => /Keys|Scroll|Taps|Input/.test(name))).toEqual([]);
    expect(report.checks.map(({ name }) => name).join()).toContain(
      'Mac,Accessibility,Screen Recording,Window,Capture,Text,Delivery,Keys,Scrolling,Taps',
    );
    expect(device.page).toBe('home');
  });

  test('fails when events are posted and no list moves', async ({ start, expect }) => {
    const { call, app } = await start(SHORT_SCREEN);
    app.scrollsBy = [];
    const report = await call('doctor', { platform: 'ios' });
    expect([report.ok, failures(report)]).toEqual([
      false,
      expect.arrayContaining([expect.objectContaining({ name: 'Scrolling', status: 'fail' })]),
    ]);
  });

  test('sends nothing unless it is asked for by name', async ({ start, expect }) => {
    const { call, app } = await start();
    expect(failures(await call('doctor'))).toContainEqual(expect.objectContaining({ name: 'Input', status: 'warn' }));
    expect(app.received).toEqual([]);
  });

  test('names the nested app that needs the grant', async ({ start, expect }) => {
    const responsibleApp = { name: 'Agent Helper', bundleId: 'com.example.agent.helper' };
    const { call } = await start({ ...NOTHING_GRANTED(), responsibleApp });
    const hints = failures(await call('doctor', { platform: 'ios' })).map(({ hint }) => hint);
    expect(hints).toContainEqual(
      expect.stringMatching(/Agent Helper.*tccutil reset ScreenCapture com.example.agent.helper/),
    );
  });

  test('finds a window that is on another Space', async ({ start, expect }) => {
    const { call, mac } = await start();
    mac.window.onScreen = false;
    const { checks } = await call('doctor');
    expect(checks.find(({ name }) => name === 'Window')).toMatchObject({
      status: 'pass',
      detail: expect.stringMatching(/another Space/),
    });
  });

  if (process.platform !== 'darwin') {
    test('the real child process reports a computer that is no Mac', async ({ expect }) => {
      const host = await startTestHost();
      const report = await host.call('doctor', { platform: 'iphone' }).finally(() => host.close());
      expect(failures(report)).toContainEqual(
        expect.objectContaining({ status: 'fail', detail: expect.stringMatching(/needs a Mac/) }),
      );
    });
  }
});
