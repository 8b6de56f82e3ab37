import { z } from 'zod';
import { inertDeep } from '../common/inert.ts';
import type { ActionType } from '../phones/actions.ts';
import { launch } from './apps.ts';
import { type Call, type CallContext, defineCall, type PhoneHandle } from './call.ts';
import { dispatcher } from './dispatcher.ts';
import { scrollBy } from './gestures.ts';
import { opOfAction, unsupported } from './ops.ts';

type Keywords = Record<string, unknown>;

/** An op is a helper under another name, so it passes the same checks and the same gate. */
interface Op {
  run(context: CallContext, keywords: Keywords): Promise<unknown>;
  needs?(phone: PhoneHandle): unknown;
}

function helper(call: string | Call, needs?: Op['needs']): Op {
  return {
    needs,
    run: (context, keywords) =>
      context.call(typeof call === 'string' ? context.services.use(dispatcher).find(call) : call, keywords),
  };
}

function action(type: ActionType, call: string | Call): [string, Op] {
  return [opOfAction[type], helper(call, (phone) => phone.supports(type))];
}

const capture: Op = {
  async run(context, { path }) {
    const frame = await (await context.phone()).screen.capture(context.signal);
    const file = { path: path ? String(path) : null, name: 'screen.png', bytes: await frame.png() };
    return [await context.caller.saveFile(file), frame.bounds];
  },
};

const [textOp, typeText] = action('text', 'type_text');

const OPS = new Map<string, Op>([
  ['screen.capture', capture],
  ['screen.bounds', helper('find_window')],
  ['screen.require', helper('ensure_device')],
  ['screen.text', helper('screen')],
  ['screen.text_pixels', helper('ocr_pixels')],
  action('tap', 'tap'),
  action('longPress', 'long_press'),
  action('drag', 'drag'),
  action('scroll', scrollBy),
  action('key', 'press'),
  [textOp, { ...typeText, run: (context, { s, ...rest }) => typeText.run(context, { text: s, ...rest }) }],
  action('home', 'home'),
  action('back', 'back'),
  action('recents', 'app_switcher'),
  action('launch', launch),
  ['apps.current', helper('current_app', ({ eyes }) => eyes.currentApp)],
  ['apps.list', helper('list_apps', ({ eyes }) => eyes.listApps)],
  ['session.state', helper('connection_state')],
  ['session.require', helper('ensure_device')],
  ['session.refocus', helper('activate')],
  ['session.detail', helper('connection_detail')],
  ['focus.probe', helper('focus_probe')],
  ['focus.diff', helper('interruption')],
  action('openUrl', 'open_url'),
  ['tree', helper('ui', ({ eyes }) => eyes.tree)],
  action('shell', 'shell'),
  action('wake', 'wake'),
  action('rotate', 'rotate'),
  action('resetInput', 'input_reset'),
  action('doubleTap', 'double_tap'),
  action('pinch', 'pinch'),
  action('clear', 'clear_text'),
  action('openSettings', 'open_settings'),
  action('getClipboard', 'get_clipboard'),
  action('setClipboard', 'set_clipboard'),
  action('pushFile', 'push_file'),
]);

export const ops = defineCall({
  name: 'ops',
  description: 'The ops that this phone supports.',
  args: z.object({}),
  result: z.array(z.string()),
  effect: 'read',
  async run(context) {
    const phone = await context.phone();
    return [...OPS].filter(([, { needs }]) => !needs || needs(phone)).map(([name]) => name);
  },
});

const supports = defineCall({
  name: 'supports',
  description: 'Whether this phone supports an op, such as `nav.back`.',
  args: z.object({ op: z.string().max(100) }),
  result: z.boolean(),
  effect: 'read',
  run: async (context, { op }) => (await context.call(ops, {})).includes(op),
});

const send = defineCall({
  name: 'send',
  description: 'Runs an op by name, with its keywords. The gate applies as to any helper.',
  args: z.object({ op: z.string().max(100), kw: z.record(z.string(), z.unknown()).default({}) }),
  result: z.unknown(),
  effect: 'act',
  verbatim: true,
  async run(context, { op, kw }) {
    const found = OPS.get(op);
    if (!found || (found.needs && !found.needs(await context.phone())))
      throw unsupported((await context.phone()).eyes, op);
    const result = await found.run(context, kw);
    return op === opOfAction.shell || op === opOfAction.getClipboard ? result : inertDeep(result);
  },
});

export const rawCalls = [send, supports, ops];
