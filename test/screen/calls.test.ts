import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { touch } from '../demo/by-hand.ts';
import { startTestHost } from '../support/host.ts';

let host;
let device;
beforeAll(async () => {
  host = await startTestHost();
  device = await host.services.use(demoPhones).device(undefined, { animationMs: 0 });
});
beforeEach(() => device.reset());
afterAll(() => host.close());

test('tap_text takes the first match in screen order, and counts a negative index from the end', async () => {
  device.launch('Contacts');
  await expect(host.call('tap_text', { query: 'Aaron', index: 99 })).rejects.toMatchObject({ name: 'IndexOutOfRange' });
  const matches = await host.call('find_text', { query: 'aaron' });
  expect(await host.call('tap_text', { query: 'aaron', index: -2 })).toEqual(matches.at(-2));
  expect(device.page).toMatch(/contact$/);
});

test('a row behind the keyboard is not tapped through it', async () => {
  device.launch('Contacts');
  const lowest = (await host.call('find_nodes', { query: 'Aaron' })).at(-2);
  touch(device, 'Search');
  await expect(host.call('tap_text', { query: lowest.text })).rejects.toMatchObject({ name: 'ElementNotFoundError' });
  await expect(host.call('tap_node', { node: lowest })).rejects.toMatchObject({ name: 'ElementNotFoundError' });
  expect(device.focusedText).toBe('');
});

test('tap_node follows a node that has moved', async () => {
  device.launch('Contacts');
  const [node] = await host.call('find_nodes', { query: 'Aaron Evans' });
  device.scroll(500, 1200, 0, -400);
  expect(await host.call('tap_node', { node })).toEqual(node);
  expect(await host.call('find_nodes', { query: 'display_name' })).toMatchObject([{ text: 'Aaron Evans' }]);
});

test.each(['tap_text', 'tap_ui'])('%s refuses an empty query', async (name) => {
  await expect(host.call(name, { query: ' ' })).rejects.toMatchObject({ name: 'BadArgument' });
  expect(device.log).toEqual([]);
});

test('a screenshot named .jpg is a JPEG', async () => {
  expect(await sharp(await host.call('screenshot', { path: 'a.JPG' })).metadata()).toMatchObject({ format: 'jpeg' });
});

test('find_nodes filters a list in hand by text, description or id, never class', async () => {
  const node = (fields) => ({
    text: '',
    desc: '',
    id: '',
    class: 'Bar',
    clickable: false,
    x: 1,
    y: 1,
    w: 1,
    h: 1,
    ...fields,
  });
  const nodes = [node({ id: 'a:id/url_bar' }), node({ desc: 'Bar chart', clickable: true, mine: 1 }), node({})];
  expect(await host.call('find_nodes', { query: 'bar', nodes })).toEqual(nodes.slice(0, 2));
  expect(await host.call('find_nodes', { query: 'url_bar', exact: true, nodes })).toEqual([]);
  expect(await host.call('find_nodes', { clickable_only: true, nodes })).toEqual([nodes[1]]);
});

test('tap_icon opens the app above a label', async () => {
  expect(await host.call('tap_icon', { label: 'Notes' })).toMatchObject({ text: 'Notes' });
  expect(await host.call('wait_for_app', { app_id: device.findApp('Notes').id })).toBe(true);
});

test('a wait that runs out gives nothing, and one of no length still looks', async () => {
  expect(await host.call('wait_for_text', { query: 'Nowhere', timeout: 0.05 })).toBeNull();
  expect(await host.call('wait_for_app', { app_id: 'com.nowhere', timeout: 0.05 })).toBe(false);
  expect(await host.call('wait_for_text', { query: 'Notes', timeout: 0 })).toMatchObject({
    source: 'tree',
    confidence: 1,
  });
});

test('ui() has no boxes from OCR, where screen() has', async () => {
  device.launch('Sketch');
  expect(await host.call('find_text', { query: 'Blue', exact: true })).toMatchObject([{ source: 'pixels' }]);
  expect(await host.call('find_nodes', { query: 'Blue' })).toEqual([]);
});

test('image_point maps from the size given, and refuses a size of nothing', async () => {
  expect(await host.call('image_point', { x: 100, y: 300, image_size: [540, 1200] })).toEqual([200, 600]);
  await expect(host.call('image_point', { x: 1, y: 1, image_size: [0, 5] })).rejects.toMatchObject({
    name: 'BadArgument',
  });
});

test('the screenshot command prints its path last, after the list that its marks number', async () => {
  const plain = await host.cli(['screenshot', 'plain.png']);
  expect(plain.stdout).toMatch(/^\S+plain\.png\n$/);
  const lines = (await host.cli(['screenshot', 'marked.png', '--som'])).stdout.trim().split('\n');
  expect(lines.join('\n')).toMatch(/^\[\d+\] Button "Notes"$/m);
  expect(await sharp(lines.at(-1)).metadata()).toMatchObject({ format: 'png', width: 1080, height: 2400 });
  expect(readFileSync(lines.at(-1)).equals(readFileSync(plain.stdout.trim()))).toBe(false);
});
