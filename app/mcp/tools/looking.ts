import { z } from 'zod';
import { defineCall } from '../../calls/call.ts';
import { HarnessError } from '../../common/errors.ts';
import { scrollCollect, scrollUntil } from '../../screen/calls/lists.ts';
import { screenshot } from '../../screen/calls/pictures.ts';
import { waitStable } from '../../screen/calls/waiting.ts';
import { loadSharp } from '../../screen/frame.ts';
import { directionShape } from '../../screen/gestures.ts';
import { scaledImage } from '../../screen/images.ts';
import { matcher } from '../../screen/match.ts';
import { observe } from '../../screen/observer.ts';
import { appId, assertionFailed, assertions, awaitConditions, conditionsOf, texts } from './conditions.ts';
import { changes, changesOf, changesText, images, shownText } from './results.ts';

const flag = (byDefault: boolean) => z.boolean().default(byDefault);

const observeCall = defineCall({
  name: 'observe',
  description: 'Lists what is on the screen, numbered. An index is good for its observation_generation alone.',
  args: z.object({
    include_som_image: flag(false),
    include_raw_image: flag(false),
    filter_interactive_only: flag(true).describe('false leaves long text uncut.'),
    page: z.int().min(1).default(1),
  }),
  result: z.object({
    foreground_app: z.string().nullable(),
    screen_size: z.string(),
    keyboard_visible: z.boolean(),
    element_count: z.number(),
    compact_dom: z.string(),
    observation_generation: z.number(),
    image_mapping: z.string().optional(),
    images,
  }),
  effect: 'read',
  cli: {
    verb: 'observe',
    flags: { filter_interactive_only: '--no-filter' },
    text: (seen) => shownText(seen.compact_dom, seen.observation_generation, seen.foreground_app, seen.screen_size),
  },
  mcp: { tool: 'phone_observe' },
  async run(context, args) {
    const { reading, body, count, generation, marks } = await observe(context, {
      page: args.page,
      whole: !args.filter_interactive_only,
    });
    const wanted = [...(args.include_som_image ? [marks] : []), ...(args.include_raw_image ? [[]] : [])];
    const frame = wanted.length > 0 && (await (await context.phone()).screen.capture(context.signal));
    const pictures = frame ? await Promise.all(wanted.map((drawn) => scaledImage(frame, { marks: drawn }))) : [];
    return {
      foreground_app: reading.app,
      screen_size: `${reading.bounds.w}x${reading.bounds.h}`,
      keyboard_visible: reading.keyboard !== null,
      element_count: count,
      compact_dom: body,
      observation_generation: generation,
      ...(frame && {
        image_mapping: pictures[0]?.mapping,
        images: pictures.map(({ mimeType, bytes }) => ({ mimeType, bytes: new Uint8Array(bytes) })),
      }),
    };
  },
});

const assertState = defineCall({
  name: 'assert_state',
  description: 'Fails unless the screen meets these conditions now.',
  args: assertions,
  result: z.object({
    status: z.literal('assertion_passed'),
    verification: z.object({ passed: z.boolean() }),
    foreground_app: z.string().nullable(),
  }),
  effect: 'read',
  helper: false,
  mcp: { tool: 'phone_assert_state' },
  async run(context, args) {
    const { reading, failures } = await awaitConditions(context, conditionsOf(args), 0);
    if (failures.length > 0) throw assertionFailed(failures);
    return {
      status: 'assertion_passed' as const,
      verification: { passed: true },
      foreground_app: reading?.app ?? null,
    };
  },
});

const waitFor = defineCall({
  name: 'wait_for',
  description: 'Waits for these conditions. A timeout is not an error.',
  args: z.object({
    text_present: texts,
    text_absent: texts,
    app_package: appId,
    timeout_ms: z.number().min(0).max(600_000).default(5000),
    poll_interval_ms: z.number().optional().describe('Ignored.'),
  }),
  result: changes.extend({
    status: z.enum(['condition_met', 'timeout_reached']),
    passed: z.boolean(),
    unmet: z.array(z.string()).optional(),
  }),
  effect: 'read',
  helper: false,
  cli: {
    verb: 'wait',
    flags: { text_present: '--text', text_absent: '--absent', app_package: '--app', timeout_ms: '--timeout <ms>' },
    text: (result) => changesText(result.unmet ? `Timed out: ${result.unmet.join('; ')}.` : 'Condition met.', result),
    exitCode: ({ passed }) => (passed ? 0 : 1),
  },
  mcp: { tool: 'phone_wait_for' },
  async run(context, { text_present: present, text_absent: absent, app_package: app, timeout_ms }) {
    if (present.length + absent.length === 0 && !app)
      throw new HarnessError('BadArgument', 'Say what to wait for: text that is present or absent, or an app.');
    const { failures } = await awaitConditions(context, { present, absent, app }, timeout_ms);
    const passed = failures.length === 0;
    const status = passed ? ('condition_met' as const) : ('timeout_reached' as const);
    return { status, passed, ...(!passed && { unmet: failures }), ...(await changesOf(context)) };
  },
});

const settle = defineCall({
  name: 'settle',
  description: 'Waits up to `timeout` seconds for the screen to come to rest.',
  args: waitStable.args.pick({ timeout: true }),
  result: z.object({ settled: z.boolean() }),
  effect: 'read',
  helper: false,
  cli: {
    verb: 'settle',
    text: ({ settled }) => (settled ? 'Settled.' : 'Still moving.'),
    exitCode: ({ settled }) => (settled ? 0 : 1),
  },
  run: async (context, args) => ({ settled: await context.call(waitStable, args) }),
});

const saveScreenshot = defineCall({
  name: 'save_screenshot',
  description: 'Saves a PNG of the screen.',
  args: z.object({ output_path: z.string().min(1), include_som: flag(false) }),
  result: z.object({
    status: z.literal('success'),
    saved_path: z.string(),
    width: z.number(),
    height: z.number(),
    som_annotated: z.boolean(),
  }),
  effect: 'read',
  helper: false,
  mcp: { tool: 'phone_save_screenshot', writes: true },
  async run(context, { output_path: path, include_som: som }) {
    let size = { width: 0, height: 0 };
    const saveFile: typeof context.caller.saveFile = async (file) => {
      size = await (await loadSharp())(file.bytes).metadata();
      return context.caller.saveFile(file);
    };
    const saved_path = await screenshot.run({ ...context, caller: { ...context.caller, saveFile } }, { path, som });
    return { status: 'success' as const, saved_path, width: size.width, height: size.height, som_annotated: som };
  },
});

const walkList = defineCall({
  name: 'walk_list',
  description: 'Scrolls a list until until_text shows; without it, to the end, and gives every row.',
  args: z.object({
    until_text: z.string().min(1).max(1000).optional(),
    direction: directionShape.default('down'),
    max_scrolls: z.int().min(0).max(2000).default(60),
  }),
  result: changes.extend({ status: z.literal('success'), stop: z.string(), items: z.array(z.unknown()).optional() }),
  effect: 'act',
  helper: false,
  mcp: { tool: 'phone_walk_list' },
  async run(context, { until_text, ...walk }) {
    if (until_text === undefined) {
      const { items, stop } = await context.call(scrollCollect, walk);
      return { status: 'success' as const, stop, items, ...(await changesOf(context)) };
    }
    const matches = matcher(until_text, false);
    const found = await context.call(scrollUntil, {
      ...walk,
      done: async (boxes) => boxes.some(({ text, source }) => matches(text, source)),
    });
    return { status: 'success' as const, stop: found ? 'found' : 'not-found', ...(await changesOf(context)) };
  },
});

export const lookingCalls = [observeCall, assertState, waitFor, settle, saveScreenshot, walkList];
