import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { describeWith } from '../support/programs.ts';
import { accessibilityFaults, openApp } from './app.ts';

// A walk through a whole guide is dozens of waits.
vi.setConfig({ testTimeout: 180_000 });

/** A suite in Chromium. `open` gives a test its own host and page, and fails it on any uncaught error there. */
export function describeApp(name, programs, suite) {
  describeWith(['chromium', ...programs], name, () => {
    let browser;
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterAll(() => browser?.close());
    suite(async (options) => {
      const app = await openApp(browser, options);
      onTestFinished(async () => {
        await app.close();
        expect(app.faults).toEqual([]);
      });
      return app;
    });
  });
}

export const eventually = (look) => expect.poll(look, { timeout: 45_000 });

export async function expectAccessible(page) {
  expect(await accessibilityFaults(page)).toEqual([]);
}

/** Where a point of the phone is on the page. */
export async function onPage(page, device, { x, y }) {
  const box = await page.locator('.handset').boundingBox();
  return [box.x + (x / device.width) * box.width, box.y + (y / device.height) * box.height];
}

/** Has an agent type a message to Sam and tap Send. Gives the tap's outcome, once it has one: `sent` or its error. */
export function trySending(app, device, text = 'On my way', options = {}) {
  const session = app.host.session({ name: 'Claude Code', identity: 'claude', ...options });
  session.claim({ task: options.task ?? 'Tell Sam I am on my way' });
  device.launch('Messages', { fresh: true });
  return (async () => {
    await session.call('tap_text', { query: 'Sam' });
    await session.call('tap_text', { query: 'Message' });
    if (device.focusedText !== text) await session.call('type_text', { text });
    await session.call('tap_text', { query: 'Send', exact: true });
    return 'sent';
  })()
    .catch((error) => error)
    .finally(() => session.close());
}
