import AxeBuilder from '@axe-core/playwright';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { startTestHost } from '../support/host.ts';

const WINDOW = { width: 1040, height: 720 };

/**
 * The real host, and its page in a tab of its own. `route` is where to go; without one the page chooses.
 * `faults` collects uncaught errors and whatever the content security policy blocked.
 */
export async function openApp(
  browser,
  { route, context: contextOptions, beforeLoad, host: given, ...hostOptions } = {},
) {
  const env = { PHONE_HARNESS_DEMO_ANIMATION_MS: '0', ...hostOptions.env };
  const host = given ?? (await startTestHost({ ...hostOptions, env }));
  const context = await browser.newContext({
    viewport: WINDOW,
    locale: 'en-GB',
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...contextOptions,
  });
  context.setDefaultTimeout(45_000);
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().message));
  context.on('console', (line) => /Content Security Policy/i.test(line.text()) && faults.push(line.text()));

  const page = await context.newPage();
  const go = (to) => page.evaluate((hash) => location.assign(hash), `#/${to}`);
  await beforeLoad?.(page, host);
  await page.goto(await host.pageUrl());
  await page.getByRole('heading', { level: 1 }).waitFor({ state: 'attached' });
  if (route) {
    await page.getByRole('button', { name: 'Set up later' }).click();
    await go(route);
  }
  return {
    host,
    context,
    page,
    faults,
    go,
    popup: page.getByRole('alertdialog'),
    button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
    heading: (name) => page.getByRole('heading', { name }).waitFor(),
    demo: (name, options) => host.services.use(demoPhones).device(name, options),
    /** One of the desktop app's windows: the same page, joined to the host as the preload would join it. */
    async desktopWindow(role, viewport) {
      const window = await context.newPage();
      await window.setViewportSize(viewport);
      const link = host.host.connectWindow(role, (message) =>
        window.evaluate((copy) => globalThis.deliver(copy), structuredClone(message)).catch(() => {}),
      );
      window.on('close', link.close);
      await window.exposeFunction('toHost', link.receive);
      await window.addInitScript(
        'phoneHarness = { send: (message) => toHost(message), onMessage: (to) => deliver = to }',
      );
      await window.goto(new URL(`/index.html?window=${role}`, page.url()).href);
      return window;
    },
    async close() {
      await context.close();
      await host.close();
    },
  };
}

/** Every rule that axe knows, in light and in dark. Gives a line for each breach. */
export async function accessibilityFaults(page) {
  const found = [];
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)));
  }
  return found;
}
