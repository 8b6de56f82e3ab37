import { z } from 'zod';
import { callback, defineCall, truthy } from '../../calls/call.ts';
import { HarnessError } from '../../common/errors.ts';
import { gate } from '../../consent/services.ts';
import { directionShape, placeShape } from '../gestures.ts';
import { type ListedBox, ListLedger } from '../list-ledger.ts';
import { ListPager, textsOf } from '../list-pager.ts';
import { type Box, boxShape } from '../shapes.ts';

const direction = directionShape.default('down').describe('Where the content to be revealed lies.');
const amount = z.number().positive().default(0.6).describe('How far each scroll goes, as a share of the screen.');
const settle = z.number().min(0).default(2.5).describe('The longest wait for the list to stop or load, in seconds.');
const at = placeShape.nullable().default(null).describe('A point on the list, if it is not in the middle.');
const count = (byDefault: number) => z.int().min(0).default(byDefault);
const optional = <T extends z.ZodType>(shape: T) => shape.nullable().default(null);

export const scrollScreen = defineCall({
  name: 'scroll_screen',
  description: 'Scrolls once, and gives the texts before and after, and the boxes now on the screen.',
  args: z.object({ direction, amount, settle, moved_thresh: optional(z.number()).describe('Not used.'), at }),
  result: z.object({ before: z.set(z.string()), after: z.set(z.string()), boxes: z.array(boxShape) }),
  effect: 'act',
  async run({ phone, signal }, args) {
    const pager = await ListPager.open(await phone(), args, signal);
    const before = new Set(textsOf(pager.boxes));
    await pager.turn();
    return { before, after: new Set(textsOf(pager.boxes)), boxes: pager.boxes };
  },
});

export const scrollUntil = defineCall({
  name: 'scroll_until',
  description: "Scrolls until `done(boxes)` gives a truthy value, and gives that value; nothing at the list's end.",
  args: z.object({
    done: callback<[Box[]]>('(boxes: Box[]) => unknown'),
    direction,
    amount,
    max_scrolls: count(60),
    settle,
    at,
  }),
  result: z.unknown(),
  effect: 'act',
  async run({ phone, signal }, args) {
    const pager = await ListPager.open(await phone(), args, signal);
    let stuck = 0;
    for (let scrolls = 0; ; scrolls++) {
      const found = await args.done(pager.boxes);
      if (truthy(found)) return found;
      if (stuck >= 2 || scrolls >= args.max_scrolls) return null;
      const moved = (await pager.turn()).changed || (await pager.pictureMoved());
      stuck = moved || (stuck === 0 && (await pager.awaitMore())) ? 0 : stuck + 1;
    }
  },
});

/** What makes each item the same as another: the row that it was read from, or else its value. */
function identities(items: unknown[], page: ListedBox[]): string[] {
  const free = new Set(page);
  return items.map((item) => {
    const given = boxShape.safeParse(item).data;
    const isSource = ({ box }: ListedBox) =>
      given
        ? box.x === given.x && box.y === given.y && box.text === given.text
        : box.text.trim() === item || box.text === item;
    const source = [...free].find(isSource);
    if (!source) return JSON.stringify(item);
    free.delete(source);
    return `row ${source.row}`;
  });
}

export const scrollCollect = defineCall({
  name: 'scroll_collect',
  description:
    'Scrolls to the end of a list and gives its items in order. Rows that say the same are all kept, unless `key` merges them.',
  args: z.object({
    extract: optional(callback<[Box[]]>('(boxes: Box[]) => unknown[] | Promise<unknown[]>')),
    key: optional(callback<[unknown]>('(item: any) => unknown')),
    direction,
    amount,
    max_scrolls: count(400),
    end_after: count(3).describe('How many scrolls in a row with no new item mean the end.'),
    settle,
    on_progress: optional(
      callback<[number, number, number]>('(scroll: number, total: number, added: number) => unknown'),
    ),
    at,
  }),
  result: z.object({
    items: z.array(z.unknown()).meta({ tsType: 'any[]' }),
    stop: z.enum(['reached-end', 'max-scrolls']),
    scrolls: z.int(),
  }),
  effect: 'act',
  async run({ phone, signal, services }, args) {
    const pager = await ListPager.open(await phone(), { ...args, glance: true }, signal);
    const ledger = new ListLedger(args.direction);
    const collected = new Map<string, unknown>();
    const ingest = async (travel: number, isLast: boolean) => {
      const page = ledger.turn(pager.boxes, travel, isLast);
      const boxes = page.map(({ box }) => box);
      const items = args.extract ? await args.extract(boxes) : textsOf(boxes);
      if (!Array.isArray(items)) throw new HarnessError('BadArgument', '`extract` must return a list of items.');
      // `extract` is shown masked rows, so its items are traced to those.
      const keys = args.key ? [] : identities(items, args.extract ? services.use(gate).redact(page) : page);
      const before = collected.size;
      for (const [place, item] of items.entries()) {
        const key = keys[place] ?? JSON.stringify(await args.key?.(item));
        if (!collected.has(key)) collected.set(key, item);
      }
      return collected.size - before;
    };
    await ingest(0, args.max_scrolls === 0);
    let [scrolls, fruitless] = [0, 0];
    while (scrolls < args.max_scrolls) {
      const { travel, changed } = await pager.turn();
      const mayEnd = fruitless + 1 >= args.end_after;
      if (!changed && !mayEnd) await pager.awaitMore();
      const added = await ingest(travel, ++scrolls === args.max_scrolls);
      await args.on_progress?.(scrolls, collected.size, added);
      fruitless = added ? 0 : fruitless + 1;
      if (!added && mayEnd) return { items: [...collected.values()], stop: 'reached-end' as const, scrolls };
    }
    return { items: [...collected.values()], stop: 'max-scrolls' as const, scrolls };
  },
});
