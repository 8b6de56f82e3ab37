import { expect, onTestFinished, test } from 'vitest';
import { startCloudHost } from '../cloud/host.ts';
import { startCloudService } from '../simulators/cloud/service.ts';
import { describeApp, eventually, expectAccessible, trySending } from './suite.ts';

/** A driven page always has the focus and shows no notification, so both are stood in for. */
const BROWSER = `
  notifications = [];
  Notification = class {
    static permission = 'default';
    static async requestPermission() {
      return (this.permission = navigator.userActivation.isActive ? (window.answer ?? 'granted') : 'denied');
    }
    constructor(title, options) {
      if (window.refuses) throw new TypeError('Illegal constructor');
      notifications.push(Object.assign(this, { title }, options));
    }
    close() { notifications = notifications.filter((one) => one !== this); }
  };
  setFocus = (has) => {
    document.hasFocus = () => has;
    dispatchEvent(new Event(has ? 'focus' : 'blur'));
  };
  focus = () => setFocus(true);`;

const beforeLoad = (page) => page.addInitScript(BROWSER);
const shown = (page) => page.evaluate('notifications.map(({ title }) => title)');
const icon = (page) => page.locator('link[rel=icon]').getAttribute('href');

describeApp('a tab that is not in front', [], (open) => {
  async function away(options) {
    const app = await open({ route: 'live', beforeLoad, ...options });
    await app.button('Notify me').click();
    await app.button('Notify me').waitFor({ state: 'detached' });
    await app.page.evaluate('setFocus(false)');
    return app;
  }

  test('notifies of a prompt, and a click brings the tab forward and allows nothing', async () => {
    const app = await away();
    const { page } = app;
    const device = await app.demo();
    const outcome = trySending(app, device, 'A private word');
    await eventually(() => shown(page)).toEqual(['An agent is waiting for you']);
    expect(await page.evaluate('JSON.stringify(notifications)')).not.toMatch(/private|Sam|actions/);
    expect(await icon(page)).toContain('waiting');

    await eventually(() => app.button('Allow once').isEnabled()).toBe(true);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 600_000);
    await page.evaluate('notifications[0].onclick()');
    await eventually(() => app.button('Allow once').isEnabled()).toBe(false);
    await eventually(() => shown(page)).toEqual([]);
    await app.button('Deny').click();
    expect(await outcome).toMatchObject({ data: { reason: 'denied' } });
    await eventually(() => icon(page)).not.toContain('waiting');
  });

  test('notifies of a hand-over, until it is over', async () => {
    const app = await away();
    await app.host.call('ask_human', { reason: 'Sign in', timeout: 0 });
    await eventually(() => shown(app.page)).toEqual(['An agent needs your help']);
    expect([await app.page.title(), await icon(app.page)].join()).toMatch(/Your help is needed.*waiting/);
    await app.host.owner.command('consent.stop');
    await eventually(() => shown(app.page)).toEqual([]);
    expect(await app.page.title()).toBe('Phone Harness');
  });

  test('notifies when a cloud phone is about to end', async () => {
    const cloud = await startCloudService();
    onTestFinished(() => cloud.close());
    const { host, page } = await away({ host: await startCloudHost(cloud) });
    await host.call('cloud_login', { key: cloud.key });
    await host.call('cloud_start', { phone: 'ios', for: '110s', watch: false });
    await eventually(() => shown(page)).toEqual([expect.stringContaining('ends in under 2 min')]);
  });

  test('still shows the popup where no notification can be made', async () => {
    const app = await away();
    await app.page.evaluate('refuses = true');
    const outcome = trySending(app, await app.demo());
    await app.button('Allow once').click();
    expect(await outcome).toBe('sent');
  });

  test('says in Settings that the browser has refused, and offers nothing in the desktop app', async () => {
    const app = await open({ route: 'settings', beforeLoad });
    await app.button('Turn on').waitFor();
    await expectAccessible(app.page);
    await app.page.evaluate('answer = "denied"');
    await app.button('Turn on').click();
    await app.page.getByText('Your browser blocks notifications').waitFor();

    await app.context.addInitScript(BROWSER);
    const desktop = await app.desktopWindow('main', { width: 1040, height: 720 });
    await desktop.getByRole('navigation', { name: 'Pages' }).waitFor();
    expect(await desktop.getByRole('button', { name: 'Notify me' }).count()).toBe(0);
  });
});
