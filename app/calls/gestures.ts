import { z } from 'zod';
import type { Action } from '../phones/actions.ts';
import { centreOf, type Point, rectOf } from '../screen/model.ts';
import { checkOnScreen, clampTo } from './aim.ts';
import { type CallContext, defineCall, nothing } from './call.ts';

const MAX_GESTURE_SECONDS = 60;
// A swipe that starts at the very edge is the system's Back or Home gesture.
const EDGE_MARGIN = 0.04;

const coordinate = z.number();
const seconds = (value: number) => z.number().min(0).max(MAX_GESTURE_SECONDS).default(value);
const steps = (value: number) => z.number().int().min(1).max(500).default(value);
const fraction = (value: number) => z.number().positive().max(10).default(value);

export const direction = z.enum(['up', 'down', 'left', 'right']);
export type Direction = z.output<typeof direction>;

/** A pair, or anything with `x` and `y`, such as a box or a node. */
export const place = z
  .union(
    [z.tuple([coordinate, coordinate]), z.looseObject({ x: coordinate, y: coordinate })],
    'expected an (x, y) pair, or a box',
  )
  .meta({ tsType: '[number, number] | { x: number; y: number }' });

const UNIT: Record<Direction, Point> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

async function surface(context: CallContext, at: z.output<typeof place> | undefined) {
  const phone = await context.phone();
  const bounds = await phone.eyes.ensure(context.signal);
  const { x, y } = Array.isArray(at) ? { x: at[0], y: at[1] } : (at ?? centreOf(rectOf(bounds)));
  await checkOnScreen([{ x, y }], bounds, async () => bounds);
  return { phone, bounds, x, y };
}

/** Acts, and says so when the phone saw nothing move. */
async function move(context: CallContext, action: Action<'drag' | 'scroll'>): Promise<void> {
  const movement = await (await context.phone()).act(action);
  if (movement?.moved === false)
    context.caller.notice('Nothing moved: the list is at its end, or this screen ignores scrolling.');
}

export const tap = defineCall({
  name: 'tap',
  description: 'Taps a point.',
  args: z.object({ x: coordinate, y: coordinate }),
  result: nothing,
  effect: 'act',
  run: async (context, point) => (await context.phone()).act({ type: 'tap', ...point }),
});

const doubleTap = defineCall({
  name: 'double_tap',
  description: 'Taps a point twice in quick succession.',
  args: z.object({ x: coordinate, y: coordinate }),
  result: nothing,
  effect: 'act',
  run: async (context, point) => (await context.phone()).act({ type: 'doubleTap', ...point }),
});

export const longPress = defineCall({
  name: 'long_press',
  description: 'Holds a finger on a point for `duration` seconds.',
  args: z.object({ x: coordinate, y: coordinate, duration: seconds(0.8) }),
  result: nothing,
  effect: 'act',
  run: async (context, { x, y, duration }) =>
    (await context.phone()).act({ type: 'longPress', x, y, durationMs: duration * 1000 }),
});

export const drag = defineCall({
  name: 'drag',
  description: 'Drags a finger from one point to another over `duration` seconds.',
  args: z.object({
    x1: coordinate,
    y1: coordinate,
    x2: coordinate,
    y2: coordinate,
    duration: seconds(0.35),
    steps: steps(14),
  }),
  result: nothing,
  effect: 'act',
  run: async (context, { x1, y1, x2, y2, duration, steps }) =>
    move(context, { type: 'drag', from: { x: x1, y: y1 }, to: { x: x2, y: y2 }, durationMs: duration * 1000, steps }),
});

export const swipe = defineCall({
  name: 'swipe',
  description: 'A quick swipe. `direction` is where the finger goes; `distance` is a share of the screen.',
  args: z.object({ direction, distance: fraction(0.4), at: place.optional(), duration: seconds(0.12) }),
  result: nothing,
  effect: 'act',
  async run(context, args) {
    const { bounds, x, y } = await surface(context, args.at);
    const half = {
      x: (UNIT[args.direction].x * bounds.w * args.distance) / 2,
      y: (UNIT[args.direction].y * bounds.h * args.distance) / 2,
    };
    const from = clampTo(bounds, { x: x - half.x, y: y - half.y }, EDGE_MARGIN);
    const to = clampTo(bounds, { x: x + half.x, y: y + half.y }, EDGE_MARGIN);
    await move(context, { type: 'drag', from, to, durationMs: args.duration * 1000, steps: 6 });
  },
});

export const scroll = defineCall({
  name: 'scroll',
  description: 'Scrolls with no fling. `direction` is what comes into view; `amount` is a share of the screen.',
  args: z.object({ direction: direction.default('down'), amount: fraction(0.3), at: place.optional() }),
  result: nothing,
  effect: 'act',
  async run(context, args) {
    const { bounds, x, y } = await surface(context, args.at);
    const travel = (axis: number, size: number) => Math.trunc(-axis * size * args.amount) || 0;
    const unit = UNIT[args.direction];
    await move(context, { type: 'scroll', x, y, dx: travel(unit.x, bounds.w), dy: travel(unit.y, bounds.h), steps: 6 });
  },
});

/** Reached through `send("input.scroll")` alone. */
export const scrollBy = defineCall({
  name: 'input.scroll',
  description: 'Scrolls by the finger travel `dx, dy`, centred on a point.',
  args: z.object({ x: coordinate, y: coordinate, dy: coordinate, dx: coordinate.default(0), steps: steps(6) }),
  result: nothing,
  effect: 'act',
  run: async (context, args) => move(context, { type: 'scroll', ...args }),
});

const pinch = defineCall({
  name: 'pinch',
  description: 'Pinches with two fingers. A `scale` above 1 zooms in, and one below 1 zooms out.',
  args: z.object({ scale: z.number().min(0.1).max(10), at: place.optional(), duration: seconds(0.3) }),
  result: nothing,
  effect: 'act',
  async run(context, { scale, at, duration }) {
    const { phone, bounds, x, y } = await surface(context, at);
    const { left, top, right, bottom } = rectOf(bounds);
    const widest = 1.4 * Math.min(x - left, right - x, y - top, bottom - y);
    const [fromSpan, toSpan] = scale > 1 ? [widest / scale, widest] : [widest, widest * scale];
    await phone.act({ type: 'pinch', x, y, fromSpan, toSpan, durationMs: duration * 1000 });
  },
});

export const gestureCalls = [tap, doubleTap, longPress, drag, swipe, scroll, pinch];
