import { expect, test } from 'vitest';
import { describeApp, expectAccessible } from './suite.ts';

describeApp('the page’s link', [], (open) => {
  test('works once, leaves the address, and survives a reload of its own tab only', async () => {
    let link;
    const app = await open({
      beforeLoad: (page) =>
        page.once('framenavigated', (frame) => {
          link = frame.url();
        }),
    });
    expect(link).toContain('#link=');
    expect(app.page.url()).not.toContain('link');
    expect(await app.page.evaluate(() => [localStorage.length, document.cookie])).toEqual([0, '']);
    await app.page.reload();
    await app.heading('Welcome to Phone Harness');

    const other = await app.context.newPage();
    await other.goto(link);
    await other.getByRole('heading', { name: 'This link no longer works' }).waitFor();
    expect(await other.locator('main').innerText()).toContain('phone-harness open');
    await expectAccessible(other);

    await other.goto(await app.host.pageUrl());
    await other.getByRole('heading', { name: 'Welcome to Phone Harness' }).waitFor();
  });

  test('says so when the connection drops, and carries on when it is back', async () => {
    let reachable = true;
    let socket;
    const app = await open({
      route: 'live',
      beforeLoad: (page) =>
        page.routeWebSocket(/bridge/, (route) => {
          socket = route;
          return reachable ? route.connectToServer() : route.close({ code: 1001 });
        }),
    });
    reachable = false;
    await socket.close({ code: 1001 });
    await app.heading('Phone Harness is not answering');
    await app.host.owner.command('consent.pause');
    reachable = true;
    await app.button('Resume').click();
    expect(await app.host.owner.topic('consent.controls', ({ paused }) => !paused)).toMatchObject({ stopped: false });
  });
});
