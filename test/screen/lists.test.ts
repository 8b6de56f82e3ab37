import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { contactNames } from '../../app/phones/demo/apps/contacts.ts';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { phones } from '../../app/phones/phones.ts';
import { ListLedger } from '../../app/screen/list-ledger.ts';
import { startTestHost } from '../support/host.ts';

const box = (text, y, source = 'tree', h = 40) => ({
  text,
  confidence: 1,
  source,
  x: 100 + text.length * 10,
  y,
  w: text.length * 20,
  h,
});

/** Pages through rows of `[title, subtitle]` under a fixed title, and gives the texts that the ledger collects. */
function collect(list, { pitch, travel, source, slip = 0 }) {
  const [top, bottom] = [300, 1800];
  const end = Math.max(0, list.length * pitch - (bottom - top));
  const ledger = new ListLedger('down');
  const rows = new Map();
  for (let offset = 0, stuck = 0; stuck < 2; ) {
    const lines = list.flatMap((texts, at) =>
      texts.map((text, line) => ({ text, y: top + at * pitch + 30 + line * 50 - offset })),
    );
    const boxes = lines
      .filter(({ y }) => y > top && y < bottom)
      .map(({ text, y }) =>
        source === 'pixels' && (y < top + 20 || y > bottom - 20)
          ? box('~cut~'.padEnd(text.length, '~'), y, source, 25)
          : box(text, y, source),
      );
    for (const { box: seen, row } of ledger.turn([box('Title', 200, source), ...boxes], offset && travel, false)) {
      if (!rows.has(row)) rows.set(row, seen.text);
    }
    if (offset === end) stuck++;
    offset = Math.min(end, offset + travel - slip);
  }
  return [...rows.values()];
}

test.each(['tree', 'pixels'])(
  'rows from the %s are each taken once, with repeats kept and cut lines left out',
  (source) => {
    const shape = fc.record({
      length: fc.integer({ min: 1, max: 60 }),
      pitch: fc.constantFrom(120, 150, 200),
      travel: fc.constantFrom(300, 600, 777, 1000),
      slip: fc.constantFrom(0, 24),
      twin: fc.nat(60),
    });
    const property = fc.property(shape, ({ length, twin, ...paging }) => {
      const list = Array.from({ length }, (_, at) => [`Person ${at === twin ? at - 1 : at}`, 'Mobile']);
      expect(collect(list, { ...paging, source })).toEqual(['Title', ...list.flat()]);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  },
);

test('a countdown on a list that has stopped is not a new row each time', () => {
  const ledger = new ListLedger('down');
  const rowsAt = (time) =>
    ledger
      .turn(
        ['One', 'Two', 'Three', 'Four', `Ends in ${time}`].map((text, at) => box(text, 300 + at * 100)),
        600,
        false,
      )
      .map(({ row }) => row);
  expect(rowsAt('00:59')).toEqual(rowsAt('00:58'));
});

describe('on the demo phone', () => {
  let host;
  afterEach(() => host.close());

  async function open(app, { tree = true, ...options } = {}) {
    host = await startTestHost();
    const device = await host.services.use(demoPhones).device(undefined, { animationMs: 0, ...options });
    device.launch(app);
    if (!tree) (await host.services.use(phones).open({ platform: 'demo' }, host.services.closing)).tree = undefined;
    return device;
  }
  const isName = (text) => /^\w+ \w+$/.test(text);

  test('the tree gives all 500 contacts in order, waiting for each batch to load', async () => {
    await open('Contacts', { animationMs: 100 });
    const progress = [];
    const on_progress = async (...counts) => void progress.push(counts);
    const { items, stop, scrolls } = await host.call('scroll_collect', { on_progress });
    expect(items.filter(isName)).toEqual(contactNames);
    expect(stop).toBe('reached-end');
    expect(progress.slice(-3)).toEqual([2, 1, 0].map((back) => [scrolls - back, items.length, 0]));
  });

  test('OCR alone gives all 500 contacts in order', { timeout: 240_000 }, async () => {
    await open('Contacts', { tree: false, size: { width: 786, height: 1704, density: 2 } });
    const extract = async (boxes) => boxes.filter(({ text }) => isName(text));
    const { items } = await host.call('scroll_collect', { extract });
    expect(items.map(({ text }) => text)).toEqual(contactNames);
    expect(items.every(({ source }) => source === 'pixels')).toBe(true);
  });

  test('`key` merges rows, other items merge by value, and the limit is told', async () => {
    await open('Contacts');
    const extract = async (boxes) => boxes.filter(({ text }) => isName(text)).map(({ text }) => text.split(' '));
    const result = await host.call('scroll_collect', { extract, key: async ([given]) => given, max_scrolls: 2 });
    expect(result).toEqual({
      items: [
        ['Aaron', 'Adams'],
        ['Bella', 'Adams'],
      ],
      stop: 'max-scrolls',
      scrolls: 2,
    });
    const { items } = await host.call('scroll_collect', { extract, max_scrolls: 1 });
    expect(new Set(items.map(String)).size).toBe(items.length);
  });

  test('a scroll longer than the list skips nothing, and keeps off the keyboard', async () => {
    const device = await open('Contacts');
    await host.call('tap_text', { query: 'Search' });
    const { items } = await host.call('scroll_collect', { amount: 1, max_scrolls: 4 });
    const names = items.filter(isName);
    expect(names.length).toBeGreaterThan(15);
    expect(names).toEqual(contactNames.slice(0, names.length));
    expect(device.focusedText).toBe('');
  });

  test('a list with no text ends a collection', async () => {
    await open('Photos');
    expect(await host.call('scroll_collect')).toMatchObject({ stop: 'reached-end', scrolls: 3 });
  });

  test.each([true, false])('scroll_until follows a feed of photos to its end (tree: %s)', async (tree) => {
    const device = await open('Photos', { tree, size: { width: 393, height: 852, density: 1 } });
    expect(await host.call('scroll_until', { done: async () => [] })).toBeNull();
    const atEnd = (await device.render()).rgba();
    device.scroll(200, 400, 0, -400);
    expect((await device.render()).rgba().equals(atEnd)).toBe(true);
  });

  test('scroll_screen gives the texts before and after', async () => {
    await open('Contacts');
    const { before, after, boxes } = await host.call('scroll_screen');
    expect([before.has('Aaron Adams'), after.has('Aaron Adams')]).toEqual([true, false]);
    expect(new Set(boxes.map(({ text }) => text))).toEqual(after);
  });
});
