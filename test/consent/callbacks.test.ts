import { expect, test } from 'vitest';
import { touch } from '../demo/by-hand.ts';
import { mapViews } from '../flows/redesign.ts';
import { hosts } from './support.ts';

const start = hosts();

async function masked() {
  const host = await start();
  await host.owner.command('consent.setPolicy', { maskContacts: true });
  return host;
}

test.each([
  ['scroll_until', 'done'],
  ['scroll_collect', 'extract'],
])('%s shows `%s` the masked screen', async (name, callback) => {
  const { device, call } = await masked();
  touch(device, 'Contacts', 'Aaron Adams');
  const seen = [];
  const note = async (boxes) => {
    seen.push(...boxes.map(({ text }) => text));
    return [];
  };
  await call(name, { [callback]: note, max_scrolls: 0 });
  expect(seen).toContain('Aaron Adams');
  expect(seen.join()).not.toMatch(/@example|555 0/);
});

test('rows that are alike once masked are still collected one by one', async () => {
  const { device, call } = await masked();
  device.update(({ conversations }) => {
    conversations[0].messages = ['ann', 'bob'].map((name) => ({ mine: false, text: `Ask ${name}@example.com` }));
  });
  touch(device, 'Messages', 'Sam');
  const extract = async (boxes) => boxes.map(({ text }) => text).filter((text) => text.startsWith('Ask '));
  expect((await call('scroll_collect', { extract, max_scrolls: 0 })).items).toHaveLength(2);
});

test('what a call prints is masked too', async () => {
  const { device, call, printed } = await masked();
  touch(device, 'Contacts', 'Aaron Adams');
  await call('screenshot', { som: true });
  expect(printed.join()).toContain('Aaron Adams');
  expect(printed.join()).not.toMatch(/@example|555 0/);
});

test("so is a crawl's progress", async () => {
  const restyle = (page) =>
    mapViews(page, (view) => (view.text === 'Display' ? { ...view, text: 'ann@example.com' } : view));
  const { call, notices, owner } = await start({ device: { restyle } });
  await owner.command('consent.setPolicy', { maskContacts: true });
  await call('crawl', { package: 'Settings', budget: 8, max_depth: 1 });
  expect(notices.join()).toContain('masked');
  expect(notices.join()).not.toContain('ann@');
});
