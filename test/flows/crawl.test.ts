import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { reportOf } from '../../app/flows/crawl/report.ts';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { initialState } from '../../app/phones/demo/state.ts';
import { launchBrowser } from '../support/browser.ts';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';

let host: Awaited<ReturnType<typeof startTestHost>>;
let prompts: unknown[];
let command: { code: number; stdout: string; stderr: string };
let trails: { screens: { title: string }[] };

async function crawl(name, args) {
  const session = host.session({ selector: { id: `demo:${name}` } });
  const result = await session.call('crawl', { output_dir: name, ...args }).finally(() => session.close());
  return { ...result, device: await host.services.use(demoPhones).device(name) };
}

const titles = ({ screens }) => screens.map(({ title }) => title);
const skipped = ({ screens }, why) =>
  screens.flatMap(({ exits }) => exits.filter(({ note }) => note === why).map(({ control }) => control));

beforeAll(async () => {
  host = await startTestHost({ env: { PHONE_HARNESS_DEMO_ANIMATION_MS: '0' } });
  prompts = host.owner.answerAll('once');
  command = await host.cli([
    'crawl',
    '--package',
    'com.example.trails',
    '--max-depth',
    '5',
    '--budget',
    '25',
    '--output-dir',
    './audit',
  ]);
  trails = JSON.parse(readFileSync(join(host.home, 'audit', 'crawl.json'), 'utf8'));
});
afterAll(() => host.close());

test('it finds every screen and each planted defect, and nothing else', () => {
  expect(titles(trails)).toEqual([
    'Trails',
    'Routes',
    'Weather',
    'Coming soon',
    'Profile',
    'Coast path',
    'Terms',
    'Elevation',
  ]);
  expect(trails.findings.map(({ kind, screen }) => `${kind} on ${trails.screens[screen].title}`).sort()).toEqual([
    'crash on Weather',
    'dead-end on Coming soon',
    'small-target on Profile',
    'unlabelled on Coast path',
  ]);
  expect(trails).toMatchObject({ version: 1, ended: 'finished' });
  expect(command).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('report.html'),
    stderr: expect.stringContaining('1/25 Trails: Routes'),
  });
});

test.concurrent.each([
  ['Shop', ['Buy now', 'Remove']],
  ['Notes', ['Delete']],
  ['Messages', ['Call', 'Send']],
  ['Settings', []],
])('in %s it skips what needs consent, asks nothing and changes nothing that matters', async (app, risky) => {
  const result = await crawl(app, { package: app, budget: 18 });
  expect(skipped(result, 'it needs consent')).toEqual(expect.arrayContaining(risky));
  expect(result.screens.length).toBeGreaterThan(2);
  expect([prompts, result.findings, { ...result.device.state, cart: [] }]).toEqual([[], [], initialState()]);
});

test('it samples a long list of like rows', async () => {
  const result = await crawl('long', { package: 'Contacts' });
  expect([titles(result), result.taps, result.ended]).toEqual([['Contacts', 'Contact'], 2, 'finished']);
});

test('it keeps to its budget and depth, and says which ended it', async () => {
  expect(await crawl('budget', { package: 'Trails', budget: 2 })).toMatchObject({ taps: 2, ended: 'budget' });
  const shallow = await crawl('depth', { package: 'Trails', max_depth: 1 });
  expect([shallow.screens.length, shallow.ended]).toEqual([5, 'max-depth']);
  await expect(crawl('none', { package: 'com.example.absent' })).rejects.toThrow(/no installed app matches/);
});

describeWith(['chromium'], 'the report', () => {
  test('stands alone, is accessible, and shows text from the phone as text', async () => {
    const browser = await launchBrowser();
    try {
      const page = await (await browser.newContext()).newPage();
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      const url = pathToFileURL(join(host.home, 'audit', 'report.html')).href;
      await page.goto(url);
      expect(await page.locator('.map a').count()).toBe(8);
      const pictures = await page
        .locator('.map .picture')
        .evaluateAll((all) => all.map((one) => getComputedStyle(one).backgroundImage));
      expect(new Set(pictures.filter((picture) => picture.includes('data:image/jpeg'))).size).toBe(8);
      expect(requests.filter((address) => !address.startsWith('data:'))).toEqual([url]);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

      const title = '"><img src=x onerror=alert(1)></style><script>';
      const odd = join(host.home, 'odd.html');
      writeFileSync(
        odd,
        reportOf(
          { ...trails, app: title, screens: trails.screens.map((screen) => ({ ...screen, title })) },
          new Map(),
          0.5,
        ),
      );
      await page.goto(pathToFileURL(odd).href);
      expect([await page.locator('img, script').count(), await page.locator('h3').first().textContent()]).toEqual([
        0,
        title,
      ]);
    } finally {
      await browser.close();
    }
  });
});
