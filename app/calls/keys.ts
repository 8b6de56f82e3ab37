import { z } from 'zod';
import { holdsMask } from '../screen/masking.ts';
import { defineCall, nothing } from './call.ts';

const MAX_TEXT_CHARS = 20_000;

export const typedText = z.string().max(MAX_TEXT_CHARS);

export const typeText = defineCall({
  name: 'type_text',
  description: 'Adds text to the focused field; `replace` empties the field first. A newline presses Enter.',
  args: z.object({
    text: typedText,
    delay: z.number().min(0).max(5).default(0.03),
    keystrokes: z.boolean().default(false),
    replace: z.boolean().default(false),
  }),
  result: nothing,
  effect: 'act',
  async run(context, { text, delay, keystrokes, replace }) {
    const phone = await context.phone();
    const typing = { type: 'text', text: text.replace(/\r\n?/g, '\n'), delayMs: delay * 1000, keystrokes } as const;
    // The old text must not be lost to new text that is then refused: a mask by the gate, or anything by the phone.
    if (replace && !holdsMask(text)) {
      await phone.vet(typing);
      await phone.act({ type: 'clear' });
    }
    if (text) await phone.act(typing);
  },
});

const press = defineCall({
  name: 'press',
  description: 'Presses a key, such as `enter`, `tab` or `backspace`, or on a mirrored iPhone a chord such as `cmd+a`.',
  args: z.object({ combo: z.string().min(1).max(100) }),
  result: nothing,
  effect: 'act',
  run: async (context, { combo }) =>
    (await context.phone()).act({ type: 'key', combo: combo.toLowerCase().replace(/\s+/g, '') || 'space' }),
});

function plainAction(name: string, type: 'clear' | 'home' | 'back' | 'recents', description: string) {
  return defineCall({
    name,
    description,
    args: z.object({}),
    result: nothing,
    effect: 'act',
    run: async (context) => (await context.phone()).act({ type }),
  });
}

export const getClipboard = defineCall({
  name: 'get_clipboard',
  description: "Reads the phone's clipboard, once the owner agrees.",
  args: z.object({}),
  result: z.string(),
  effect: 'act',
  verbatim: true,
  run: async (context) => (await context.phone()).act({ type: 'getClipboard' }),
});

export const setClipboard = defineCall({
  name: 'set_clipboard',
  description: "Puts text on the phone's clipboard.",
  args: z.object({ text: typedText }),
  result: nothing,
  effect: 'act',
  run: async (context, { text }) => (await context.phone()).act({ type: 'setClipboard', text }),
});

export const keyCalls = [
  typeText,
  plainAction('clear_text', 'clear', 'Empties the focused field.'),
  press,
  plainAction('home', 'home', 'Goes to the home screen.'),
  plainAction('back', 'back', 'Goes back. An iPhone has no such key.'),
  plainAction('app_switcher', 'recents', 'Shows the recent apps.'),
  getClipboard,
  setClipboard,
];
