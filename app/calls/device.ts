import { z } from 'zod';
import { isError } from '../common/errors.ts';
import { sleep } from '../common/time.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import { phones } from '../phones/phones.ts';
import { boundsShape as bounds } from '../screen/shapes.ts';
import { type CallContext, defineCall, nothing } from './call.ts';

const none = z.object({});
const report = z.record(z.string(), z.unknown());
const probe = z.tuple([z.boolean()], z.number().nullable());

/** Asks the phone; with none attached, `absent` answers from what its kind said of that. */
async function askOr<T>(
  context: CallContext,
  ask: (eyes: PhoneEyes) => Promise<T>,
  absent: (data: Record<string, unknown>) => T,
) {
  try {
    return await ask((await context.phone()).eyes);
  } catch (error) {
    if (isError(error) && typeof error.data.state === 'string') return absent(error.data);
    throw error;
  }
}

const connectionState = defineCall({
  name: 'connection_state',
  description: '`ready`, or what stands in the way: `locked`, `unauthorized`, `no-device`, `blocked` and the like.',
  args: none,
  result: z.string(),
  effect: 'read',
  run: (context) =>
    askOr(
      context,
      (eyes) => eyes.state(context.signal),
      ({ state }) => String(state),
    ),
});

const connectionDetail = defineCall({
  name: 'connection_detail',
  description: 'What the connection itself shows, to quote to the owner.',
  args: none,
  result: z.string(),
  effect: 'read',
  run: (context) =>
    askOr(
      context,
      (eyes) => eyes.detail(context.signal),
      ({ detail }) => String(detail ?? ''),
    ),
});

const findWindow = defineCall({
  name: 'find_window',
  description: "The screen's bounds, or nothing when there is no phone.",
  args: none,
  result: bounds.nullable(),
  effect: 'read',
  run: (context) =>
    askOr(
      context,
      (eyes) => eyes.bounds(context.signal),
      () => null,
    ),
});

const ensureDevice = defineCall({
  name: 'ensure_device',
  aliases: ['ensure_mirroring'],
  description:
    "Connects if it can and gives the screen's bounds; otherwise fails, naming the step that the owner must take.",
  args: none,
  result: bounds,
  effect: 'read',
  async run({ phone, signal }) {
    const { eyes } = await phone();
    await eyes.connect?.(signal);
    return eyes.ensure(signal);
  },
});

const activate = defineCall({
  name: 'activate',
  description: 'Brings the iPhone Mirroring window forward where input needs that. Does nothing elsewhere.',
  args: none,
  result: nothing,
  effect: 'read',
  run: async (context) => (await context.phone()).eyes.focus?.activate(context.signal),
});

const focusProbe = defineCall({
  name: 'focus_probe',
  description: "Notes where the phone's window stands, for `interruption`.",
  args: none,
  result: probe,
  effect: 'read',
  async run(context) {
    const found = await (await context.phone()).eyes.focus?.probe(context.signal);
    return (found ? [found.hasFocus, found.depth] : [true]) as z.output<typeof probe>;
  },
});

const interruption = defineCall({
  name: 'interruption',
  description: "Whether the phone's window came forward or took the keyboard between two probes.",
  args: z.object({ before: probe, after: probe }),
  result: z.object({ raised: z.boolean(), stole_focus: z.boolean() }),
  effect: 'read',
  run: async (_context, { before, after }) => ({
    raised: (after[1] ?? Number.POSITIVE_INFINITY) < (before[1] ?? Number.POSITIVE_INFINITY),
    stole_focus: after[0] && !before[0],
  }),
});

const wait = defineCall({
  name: 'wait',
  description: 'Sleeps. `wait_for_text` and `wait_stable` are nearly always better.',
  args: z.object({ seconds: z.number().min(0).max(86_400).default(1) }),
  result: nothing,
  effect: 'read',
  run: ({ signal }, { seconds }) => sleep(seconds * 1000, signal),
});

const wake = defineCall({
  name: 'wake',
  description: 'Wakes the screen. It never unlocks a phone that has a passcode.',
  args: none,
  result: report,
  effect: 'act',
  run: async (context) => (await context.phone()).act({ type: 'wake' }),
});

const rotate = defineCall({
  name: 'rotate',
  description: 'Turns the screen.',
  args: z.object({ to: z.enum(['portrait', 'landscape_left', 'landscape_right']) }),
  result: report,
  effect: 'act',
  run: async (context, { to }) => (await context.phone()).act({ type: 'rotate', to }),
});

const resetInput = defineCall({
  name: 'input_reset',
  description: "Rebuilds a cloud iPhone's touch channel.",
  args: none,
  result: report,
  effect: 'act',
  helper: false,
  cli: { verb: 'input-reset', text: (result) => JSON.stringify(result), exitCode: ({ ok }) => (ok === true ? 0 : 1) },
  run: async (context) => (await context.phone()).act({ type: 'resetInput' }),
});

const listing = z.object({
  id: z.string(),
  label: z.string(),
  backend: z.string(),
  os: z.enum(['android', 'ios']),
  state: z.string(),
});

const listPhones = defineCall({
  name: 'list_phones',
  description: 'The phones that are attached or remembered.',
  args: none,
  result: z.array(listing),
  effect: 'read',
  cli: {
    verb: 'phones',
    text: (all) => all.map(({ id, label, state }) => `${id.padEnd(28)} ${state.padEnd(13)} ${label}`).join('\n'),
  },
  mcp: { tool: 'phone_list' },
  run: ({ services, signal }) => services.use(phones).list(signal),
});

/** The bindings wrap this call's result as an object with every helper on it. */
const connect = defineCall({
  name: 'connect',
  description: 'Another phone beside the default one, by platform and serial or by id, with every helper as a method.',
  args: z.object({
    platform: z.string().max(100).optional(),
    serial: z.string().max(300).optional(),
    id: z.string().max(300).optional(),
  }),
  result: z
    .object({ name: z.string(), selector: z.record(z.string(), z.string().optional()) })
    .meta({ tsType: 'Phone' }),
  effect: 'manage',
  async run({ services, caller, signal }, named) {
    const selector = named.id || named.platform || named.serial ? named : caller.selector;
    if (selector.serial && !selector.platform && named.serial) selector.platform = 'android';
    const { info } = await services.use(phones).open(selector, signal);
    return { name: info.backend, selector: { id: info.id } };
  },
});

const choosePhone = defineCall({
  name: 'choose_phone',
  description: 'Makes a listed phone the one that later calls use.',
  args: z.object({ id: z.string().min(1).max(300) }),
  result: listing.omit({ state: true }),
  effect: 'manage',
  helper: false,
  mcp: { tool: 'phone_choose' },
  async run({ services, signal, choose }, { id }) {
    const { info } = await services.use(phones).open({ id }, signal);
    choose({ id: info.id });
    return info;
  },
});

const step = defineCall({
  name: 'step',
  description: 'Tells the owner, in the live view, what you are doing now and for which task.',
  args: z.object({ step: z.string().max(2000), task: z.string().max(2000).optional() }),
  result: nothing,
  effect: 'manage',
  run: async ({ claim }, args) => claim(args),
});

export const deviceCalls = [
  connectionState,
  connectionDetail,
  ensureDevice,
  findWindow,
  activate,
  focusProbe,
  interruption,
  wait,
  wake,
  rotate,
  resetInput,
  listPhones,
  connect,
  choosePhone,
  step,
];
