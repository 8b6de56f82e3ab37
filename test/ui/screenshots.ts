// Takes the pictures in docs/images from the real app. Build first, then: npx tsx test/ui/screenshots.ts
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { packageFile } from '../../app/common/package-files.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { launchBrowser } from '../support/browser.ts';
import { openApp } from './app.ts';

const STEPS = [
  ['Open Messages', 'open_app', { name: 'Messages' }],
  ['Open the chat with Sam', 'tap_text', { query: 'Sam' }],
  ['Write the message', 'tap_text', { query: 'Message' }],
  ['Write the message', 'type_text', { text: 'On my way' }],
];
/** Long enough for the last picture to be drawn and the tap marker to fade. */
const REST_MS = 2000;

const browser = await launchBrowser();
const adb = await startAdbSimulator(null);
const app = await openApp(browser, {
  env: { ...adb.env, PHONE_HARNESS_PLATFORM: 'demo' },
  context: { deviceScaleFactor: 1.5 },
  beforeLoad: (_page, host) => {
    for (const folder of ['.claude', '.cursor']) mkdirSync(join(host.home, folder));
  },
});
const { page, button, heading, host } = app;

async function save(name, colorScheme = 'light') {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(REST_MS);
  await sharp(await page.screenshot())
    .png({ palette: true, effort: 10, dither: 0.6 })
    .toFile(packageFile('docs', 'images', `${name}.png`));
}

try {
  await save('welcome');
  for (const name of [/^Android phone/, 'Google Pixel', 'Done', /^With a cable/]) await button(name).click();
  await heading('Plug in your phone');
  await save('set-up');
  await button('Set up later').click();

  const session = host.session({ name: 'Claude Code' });
  for (const [step, call, args] of STEPS) {
    session.claim({ task: 'Tell Sam I am on my way', step });
    await session.call(call, args);
    await page.waitForTimeout(REST_MS / 2);
  }
  session.claim({ step: 'Send the message' });
  const sent = session.call('tap_ui', { query: 'Send' });
  await app.popup.waitFor();
  await save('live-view');
  await button('Allow once').click();
  await sent;
  await session.call('wait_for_text', { query: 'Delivered' });
  await save('steps', 'dark');

  await app.go('agents');
  await button('Connect Claude Code').click();
  await button('Undo Claude Code').waitFor();
  await session.close();
  await save('connect-agent');
} finally {
  await app.close();
  await Promise.all([browser.close(), adb.close()]);
}
