// The built main, preload and renderer together. Chromium draws each stand-in window, and the real CLI is the agent.
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, launch, preloadOf } from './launch.ts';
import { TYPESCRIPT } from './sample.ts';

// Playwright can only intercept the web's own schemes. Like `app:`, this one is a secure context.
const asWeb = (url: string) => url.replace('app://phone-harness', 'https://phone-harness.localhost');
const asApp = (url: string) => url.replace('https://phone-harness.localhost', 'app://phone-harness');

async function draw(browser, app, window) {
  const { width, height } = window.options;
  const page = await browser.newPage({ viewport: { width, height } });
  const [, serve] = app.protocol.handle.mock.lastCall;
  await page.route('**', async (route) => {
    const response = await serve({ url: asApp(route.request().url()) });
    const body = Buffer.from(await response.arrayBuffer());
    await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
  });
  const bridge = preloadOf(window).phoneHarness;
  await page.exposeFunction('toHost', bridge.send);
  await page.addInitScript('window.phoneHarness = { send: toHost, onMessage: (f) => { window.toWindow = f } }');
  bridge.onMessage((message) => page.evaluate((sent) => toWindow(sent), message).catch(() => {}));
  await page.goto(asWeb(window.url));
  return page;
}

const onLinux = process.platform === 'linux';

describeWith(['chromium'], 'the desktop app in a browser', () => {
  test('a script waits for the consent window, whose Allow sends the message; `quit` ends the app', async () => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const app = await launch({ argv: ['--quiet-start'] });
    const ran = app.cli([], { stdin: TYPESCRIPT });
    const consent = await draw(browser, app, await app.window('consent'));
    expect(app.icon()).toBe('waiting.png');
    await consent.getByText('On my way').first().waitFor();
    await expect(consent.addScriptTag({ content: 'window.ran = true' })).rejects.toThrow(/Content Security Policy/);
    await consent.getByRole('button', { name: 'Allow once' }).click();
    expect(await ran).toMatchObject({ code: 0, stdout: expect.stringContaining('Delivered') });
    expect(app.windows('consent')).toEqual([]);

    // The native build would crash beside Electron's GLib.
    if (onLinux) expect((await import('sharp')).default.versions).toHaveProperty('emscripten');

    await app.cli(['open']);
    const main = await draw(browser, app, await app.window('main'));
    await main.getByRole('heading', { level: 1 }).waitFor({ state: 'attached' });
    await app.cli(['quit']);
    await eventually(() => app.app.exit).toHaveBeenCalled();
    expect(app.errors).not.toHaveBeenCalled();
  });
});
