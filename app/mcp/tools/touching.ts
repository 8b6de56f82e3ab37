import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { drag, scroll, swipe } from '../../calls/gestures.ts';
import { typedText, typeText } from '../../calls/keys.ts';
import { HarnessError, isError } from '../../common/errors.ts';
import type { Action } from '../../phones/actions.ts';
import { directionShape, isVertical } from '../../screen/gestures.ts';
import type { Point, Reading } from '../../screen/model.ts';
import { resolveIndex, resolveText } from '../../screen/observer.ts';
import { assertionFailed, assertions, awaitConditions, checkable, conditionsOf } from './conditions.ts';
import { withoutEcho } from './no-echo.ts';
import { acted, actedText, reported } from './results.ts';

const VERIFY_MS = 2500;
/** Shares of the screen's height, on both axes. */
const DISTANCES = { short: 0.15, medium: 0.3, long: 0.5 };

const indexed = { index: z.int().optional(), observation_generation: z.int().optional() };
const target = z.object({
  text: z.string().max(1000).optional(),
  ...indexed,
  x: z.number().optional(),
  y: z.number().optional(),
});
const verify = assertions.optional();
const generationFlag = { observation_generation: '-g, --generation' };

type Aim = { point: Point; description: string; reading?: Reading };

async function aim(
  context: CallContext,
  { index, observation_generation, text, x, y }: z.output<typeof target>,
): Promise<Aim> {
  if (index !== undefined) return resolveIndex(context, index, observation_generation);
  if (text !== undefined) return resolveText(context, text);
  if (x !== undefined && y !== undefined) return { point: { x, y }, description: `(${x}, ${y})` };
  throw new HarnessError('BadArgument', 'Name a target: text, or index with observation_generation, or x and y.');
}

/**
 * Touches a target and checks the postconditions. A touch that changed nothing at all was lost, so its target is found
 * again and touched once more, unless it needed consent.
 */
async function touch(
  context: CallContext,
  args: z.output<typeof target> & { verify?: z.output<typeof verify> },
  gesture: (point: Point) => Action,
) {
  const phone = await context.phone();
  const conditions = args.verify && conditionsOf(args.verify);
  if (conditions) await checkable(context, conditions);
  const { point, description, reading } = await aim(context, args);
  const { consented } = context.tally;
  await phone.act(gesture(point), { reading });
  if (!conditions) return description;

  let after = await awaitConditions(context, conditions, VERIFY_MS);
  const lost = reading && JSON.stringify(after.reading?.elements) === JSON.stringify(reading.elements);
  if (after.failures.length > 0 && lost && context.tally.consented === consented) {
    try {
      const again = await aim(context, args);
      await phone.act(gesture(again.point), { reading: again.reading, neverAsk: true });
      after = await awaitConditions(context, conditions, VERIFY_MS);
    } catch (error) {
      if (!isError(error, 'ConsentDenied', 'StaleObservationError', 'ElementNotFoundError', 'AmbiguousTargetError'))
        throw error;
    }
  }
  if (after.failures.length > 0) throw assertionFailed(after.failures, `${description} was touched, but `);
  return description;
}

const tap = defineCall({
  name: 'tap_target',
  description: 'Taps by text, by index with observation_generation, or at x, y. `verify` is checked afterwards.',
  args: target.extend({
    verify,
    confirm_destructive: z.boolean().optional().describe('Ignored: only the owner approves.'),
  }),
  result: acted,
  effect: 'act',
  cli: { verb: 'tap', positional: ['text'], flags: generationFlag, text: actedText },
  mcp: { tool: 'phone_tap' },
  run: (context, args) => reported(context, 'tap', () => touch(context, args, (point) => ({ type: 'tap', ...point }))),
});

const longPress = defineCall({
  name: 'long_press_target',
  description: 'Long-presses a target, named as for phone_tap.',
  args: target.extend({ duration_ms: z.number().min(1).max(60_000).default(800), verify }),
  result: acted,
  effect: 'act',
  helper: false,
  mcp: { tool: 'phone_long_press' },
  run: (context, args) =>
    reported(context, 'long_press', () =>
      touch(context, args, (point) => ({ type: 'longPress', ...point, durationMs: args.duration_ms })),
    ),
});

const doubleTap = defineCall({
  name: 'double_tap_target',
  description: 'Double-taps a target, named as for phone_tap.',
  args: target.extend({ verify }),
  result: acted,
  effect: 'act',
  helper: false,
  mcp: { tool: 'phone_double_tap' },
  run: (context, args) =>
    reported(context, 'double_tap', () => touch(context, args, (point) => ({ type: 'doubleTap', ...point }))),
});

const type = defineCall({
  name: 'type_into',
  description: 'Types into the focused field, or the one at index.',
  args: z.object({
    text: typedText,
    ...indexed,
    clear_existing: z.boolean().default(true),
    press_enter: z.boolean().default(false),
  }),
  result: acted,
  effect: 'act',
  helper: false,
  cli: { verb: 'type', positional: ['text'], flags: generationFlag, text: actedText },
  mcp: { tool: 'phone_type' },
  async run(context, { text, index, observation_generation, clear_existing, press_enter }) {
    const result = await reported(context, 'type', async () => {
      if (index !== undefined)
        await touch(context, { index, observation_generation }, (point) => ({ type: 'tap', ...point }));
      await context.call(typeText, { text, replace: clear_existing });
      if (press_enter) await (await context.phone()).act({ type: 'key', combo: 'enter' });
    });
    // With no generation it is an error's message, and not a list of labels.
    if (result.observation_generation === null) return result;
    return { ...result, updated_compact_dom: withoutEcho(result.updated_compact_dom, text) };
  },
});

const coordinate = z.number().optional();

const swipeTool = defineCall({
  name: 'swipe_screen',
  description: 'Flicks. direction is where the finger goes; or give start and end points.',
  args: z.object({
    direction: directionShape.optional(),
    distance: z.enum(['short', 'medium', 'long']).default('medium'),
    start_x: coordinate,
    start_y: coordinate,
    end_x: coordinate,
    end_y: coordinate,
    duration_ms: z.number().min(1).max(60_000).default(250),
  }),
  result: acted,
  effect: 'act',
  helper: false,
  cli: { verb: 'swipe', positional: ['direction'], text: actedText },
  mcp: { tool: 'phone_swipe' },
  run: (context, { direction, distance, start_x: x1, start_y: y1, end_x: x2, end_y: y2, duration_ms }) =>
    reported(context, 'swipe', async () => {
      const duration = duration_ms / 1000;
      if (x1 !== undefined && y1 !== undefined && x2 !== undefined && y2 !== undefined)
        return context.call(drag, { x1, y1, x2, y2, duration });
      if (!direction || x2 !== undefined || y2 !== undefined || (x1 === undefined) !== (y1 === undefined))
        throw new HarnessError('BadArgument', 'Give a direction, or all of start_x, start_y, end_x and end_y.');
      const { w, h } = await (await context.phone()).eyes.ensure(context.signal);
      const at = x1 !== undefined && y1 !== undefined ? { x: x1, y: y1 } : undefined;
      return context.call(swipe, {
        direction,
        distance: DISTANCES[distance] * (isVertical(direction) ? 1 : h / w),
        at,
        duration,
      });
    }),
});

const scrollTool = defineCall({
  name: 'scroll_view',
  description: 'Scrolls a list without skipping rows. direction is what comes into view.',
  args: scroll.args.omit({ at: true }),
  result: acted,
  effect: 'act',
  helper: false,
  cli: { verb: 'scroll', positional: ['direction'], text: actedText },
  mcp: { tool: 'phone_scroll' },
  run: (context, args) => reported(context, 'scroll', () => context.call(scroll, args)),
});

export const touchingCalls = [tap, type, swipeTool, scrollTool, longPress, doubleTap];
