import { expect, onTestFinished, test, vi } from 'vitest';
import { pointOf } from '../demo/by-hand.ts';
import { FakeMac } from '../simulators/mirroring/fake-mac.ts';
import { SCREENS } from '../simulators/mirroring/mirroring-app.ts';
import { startWdaSimulator } from '../simulators/wda/simulator.ts';
import { finishWithApproval, walker } from './set-up-walk.ts';
import { describeApp, eventually, onPage } from './suite.ts';

const WELCOME = 'Welcome to Phone Harness';
const MIRRORING = /^iPhone Through/;

describeApp('setting up an iPhone from first launch', [], (open) => {
  const on = (mac, { env, shell } = {}) =>
    open({ env: { PHONE_HARNESS_PLATFORM: '', ...env }, shell: { ...mac.hostOptions.shell, ...shell } });

  test('through both permissions, a relaunch, and an iPhone that is in use', async () => {
    const mac = new FakeMac({ granted: { accessibility: false, screen: false }, running: false });
    const relaunch = vi.fn();
    const before = await on(mac, { shell: { relaunch } });
    const first = walker(before);
    await first.press(WELCOME, MIRRORING);
    await first.press('Allow Accessibility', 'Open System Settings');
    await eventually(() => before.host.opened).toEqual([expect.stringContaining('Privacy_Accessibility')]);
    await first.press('Allow Accessibility', 'It is on, but nothing happens');
    await first.problem('remove it from the list');
    mac.granted.accessibility = true;
    await first.press('Allow Screen Recording', /reopen Phone Harness/);
    await eventually(() => relaunch.mock.calls).toHaveLength(1);
    await before.host.host.close();

    const app = await on(mac, { env: { PHONE_HARNESS_HOME: before.host.home } });
    const { at, press, problem } = walker(app);
    await at('Allow Screen Recording');
    mac.granted.screen = true;
    mac.app.show(SCREENS.inUse);
    mac.onButton = () => {};
    await press('Open iPhone Mirroring', 'Open iPhone Mirroring');
    await problem('iPhone in Use');
    mac.app.show([]);
    await finishWithApproval(app, mac.device);

    // The phone's window is not at the Mac's origin, and a click must allow for that.
    await app.button('Home').click();
    await eventually(() => mac.device.page).toBe('home');
    await app.page.mouse.click(...(await onPage(app.page, mac.device, pointOf(mac.device, 'Notes'))));
    await eventually(() => mac.device.currentApp).toBe(mac.device.findApp('Notes').id);
  });

  test('on an old macOS, and then with no Mac through WebDriverAgent', async () => {
    const wda = await startWdaSimulator();
    onTestFinished(() => wda.close());
    const mac = new FakeMac({ macOS: '14.7' });
    const app = await on(mac);
    const { at, press, problem, fill } = walker(app);
    await press(WELCOME, MIRRORING);
    await app.page.getByText('this Mac has 14.7').waitFor();
    await press('Other ways to connect', 'Choose another phone');
    mac.macOS = null;
    await press(WELCOME, MIRRORING);
    await app.page.getByText('needs a Mac').waitFor();
    await press('Other ways to connect', /^iPhone with WebDriverAgent/);

    const gone = await startWdaSimulator();
    await gone.close();
    await fill('Address', gone.url);
    await press('Where is WebDriverAgent?', 'Connect');
    await problem('Nothing answers there');
    wda.device.lock();
    await fill('Address', wda.url);
    await press('Where is WebDriverAgent?', 'Connect');
    await at('Unlock your iPhone');
    wda.device.unlock();
    await finishWithApproval(app, wda.device);
  });
});
