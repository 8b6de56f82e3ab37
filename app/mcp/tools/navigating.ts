import { z } from 'zod';
import { openApp, openSettings, openUrl } from '../../calls/apps.ts';
import { defineCall } from '../../calls/call.ts';
import { getClipboard, setClipboard, typedText } from '../../calls/keys.ts';
import { HarnessError } from '../../common/errors.ts';
import type { Action } from '../../phones/actions.ts';
import { layoutOf } from '../../screen/layout.ts';
import { dialogButton } from './dialog-buttons.ts';
import { acted, actedText, reported } from './results.ts';

const KEYS = {
  HOME: { type: 'home' },
  BACK: { type: 'back' },
  APP_SWITCH: { type: 'recents' },
  ENTER: { type: 'key', combo: 'enter' },
  VOLUME_UP: { type: 'key', combo: 'volumeup' },
  VOLUME_DOWN: { type: 'key', combo: 'volumedown' },
  POWER: { type: 'key', combo: 'power' },
  DELETE: { type: 'key', combo: 'delete' },
  TAB: { type: 'key', combo: 'tab' },
} satisfies Record<string, Action>;

const keyName = z.enum(Object.keys(KEYS) as (keyof typeof KEYS)[]);
const tool = { result: acted, effect: 'act', helper: false } as const;

const pressKey = defineCall({
  ...tool,
  name: 'press_key',
  description: 'Presses a system key.',
  args: z.object({ key: z.preprocess((key) => (typeof key === 'string' ? key.toUpperCase() : key), keyName) }),
  cli: { verb: 'press', positional: ['key'], text: actedText },
  mcp: { tool: 'phone_press_key' },
  run: (context, { key }) =>
    reported(context, `press ${key}`, async () => (await context.phone()).act<Action['type']>(KEYS[key])),
});

const launch = defineCall({
  ...tool,
  name: 'launch_app',
  description: 'Opens an app by its name or id.',
  args: z.object({ app_name: z.string(), stop_existing: z.boolean().default(false) }),
  cli: { verb: 'launch', positional: ['app_name'], text: actedText },
  mcp: { tool: 'phone_open_app' },
  run: (context, { app_name: name, stop_existing: fresh }) =>
    reported(context, 'open_app', async () => void (await context.call(openApp, { name, fresh }))),
});

const visit = defineCall({
  ...tool,
  name: 'visit_url',
  description: 'Opens an http or https link.',
  args: z.object({ url: z.string().regex(/^https?:\/\//i, 'expected a link that starts with http:// or https://') }),
  mcp: { tool: 'phone_open_url' },
  run: (context, args) => reported(context, 'open_url', async () => void (await context.call(openUrl, args))),
});

const settings = defineCall({
  ...tool,
  name: 'show_settings',
  description: openSettings.description,
  args: openSettings.args,
  cli: { verb: 'settings', positional: ['section'], text: actedText },
  mcp: { tool: 'phone_open_settings' },
  run: (context, args) => reported(context, 'open_settings', () => context.call(openSettings, args)),
});

const dismissDialog = defineCall({
  ...tool,
  name: 'answer_dialog',
  description: "Answers the phone's own dialog.",
  args: z.object({ action: z.enum(['allow', 'deny', 'dismiss']).default('deny') }),
  mcp: { tool: 'phone_dismiss_dialog' },
  run: (context, { action }) =>
    reported(context, `dialog_${action}`, async () => {
      const phone = await context.phone();
      const reading = await phone.screen.read({ signal: context.signal });
      const button = dialogButton(reading, action);
      const point = button && layoutOf(reading).aim(button);
      if (!point)
        throw new HarnessError(
          'ElementNotFoundError',
          `No dialog with a button to ${action} it is showing. Observe, and tap by text.`,
        );
      await phone.act({ type: 'tap', ...point }, { reading });
      return button.element.text || button.element.desc;
    }),
});

const status = z.literal('success');

const copy = defineCall({
  ...tool,
  name: 'write_clipboard',
  description: setClipboard.description,
  args: setClipboard.args,
  result: z.object({ status, clipboard_set: z.boolean() }),
  mcp: { tool: 'phone_set_clipboard' },
  async run(context, args) {
    await context.call(setClipboard, args);
    return { status: 'success' as const, clipboard_set: true };
  },
});

const paste = defineCall({
  ...tool,
  name: 'read_clipboard',
  description: getClipboard.description,
  args: getClipboard.args,
  result: z.object({ status, clipboard_text: z.string() }),
  mcp: { tool: 'phone_get_clipboard' },
  run: async (context) => ({ status: 'success' as const, clipboard_text: await context.call(getClipboard, {}) }),
});

const clipboard = defineCall({
  ...tool,
  name: 'clipboard',
  description: "Prints the phone's clipboard, or sets it.",
  args: z.object({ set: typedText.optional() }),
  result: z.union([copy.result, paste.result]),
  cli: { verb: 'clipboard', text: (result) => ('clipboard_text' in result ? result.clipboard_text : '') },
  run: (context, { set }) => (set === undefined ? context.call(paste, {}) : context.call(copy, { text: set })),
});

export const navigatingCalls = [pressKey, launch, visit, settings, dismissDialog, copy, paste, clipboard];
