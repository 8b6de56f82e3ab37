import { z } from 'zod';
import type { Action } from '../phones/actions.ts';
import {
  directionShape as direction,
  placeShape as place,
  pointOf,
  scrollAction,
  strokeOf,
} from '../screen/gestures.ts';
import { type Bounds, centreOf, rectOf } from '../screen/model.ts';
import { type CallContext, defineCall, nothing } from './call.ts';
import { rest } from './rest.ts';

const MAX_GESTURE_SECONDS = 60;
const OPENING_MS = 1000;
const OPENERS: unknown[] = ['tap', 'home', 'back', 'recents', 'openUrl', 'openSettings'];

const coordinate = z.number();
const seconds = (value: number) => z.number().min(0).max(MAX_GESTURE_SECONDS).default(value);
const steps = (value: number) => z.number().int().min(1).max(500).default(value);
const fraction = (value: number) => z.number().positive().max(10).default(value);

async function boundsOf({ phone, signal }: CallContext): Promise<Bounds> {
  return (await phone()).eyes.ensure(signal);
}

/** Acts, and says so when the phone saw nothing move. */
async function move(context: CallContext, action: Action<'drag' | 'scroll'>): Promise<void> {
  const phone = await context.phone();
  // A page that is still sliding in drops a gesture.
  const opening = phone.screen.sinceTouchMs < OPENING_MS && OPENERS.includes(phone.lastAction());
  if (opening) await rest(context, OPENING_MS);
  const movement = await phone.act(action);
  if (movement?.moved === false)
    context.caller.notice('Nothing moved: the list is at its end, or this screen ignores scrolling.');
}

const tap = defineCall({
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

const longPress = defineCall({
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
    const { from, to } = strokeOf(await boundsOf(context), args.direction, args.distance, args.at ?? null);
    await move(context, { type: 'drag', from, to, durationMs: args.duration * 1000, steps: 6 });
  },
});

export const scroll = defineCall({
  name: 'scroll',
  description: 'Scrolls with no fling. `direction` is what comes into view; `amount` is a share of the screen.',
  args: z.object({ direction: direction.default('down'), amount: fraction(0.3), at: place.optional() }),
  result: nothing,
  effect: 'act',
  run: async (context, { at = null, ...args }) =>
    move(context, scrollAction(await boundsOf(context), { ...args, at }, 6)),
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
    const bounds = await boundsOf(context);
    const { x, y } = at ? pointOf(at) : centreOf(rectOf(bounds));
    const { left, top, right, bottom } = rectOf(bounds);
    const widest = 1.4 * Math.min(x - left, right - x, y - top, bottom - y);
    const [fromSpan, toSpan] = scale > 1 ? [widest / scale, widest] : [widest, widest * scale];
    await (await context.phone()).act({ type: 'pinch', x, y, fromSpan, toSpan, durationMs: duration * 1000 });
  },
});

export const gestureCalls = [tap, doubleTap, longPress, drag, swipe, scroll, pinch];
