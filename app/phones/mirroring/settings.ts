import { join } from 'node:path';
import { z } from 'zod';
import type { Services } from '../../common/services.ts';
import { JsonFile } from '../../store/json-file.ts';
import { defineSetting } from '../../store/settings.ts';

export const RECIPES = ['record', 'trackpad', 'wheel'] as const;
export type Recipe = (typeof RECIPES)[number];

export const iosSettings = {
  background: defineSetting({
    key: 'ios.background',
    variable: 'PHONE_HARNESS_BACKGROUND',
    description: 'Send input to iPhone Mirroring without using your pointer or keyboard, where this macOS allows it.',
    default: true,
  }),
  showWindow: defineSetting({
    key: 'ios.show_window',
    description: 'Bring the iPhone Mirroring window to the front when an agent connects.',
    default: false,
  }),
  scroll: defineSetting<string>({
    key: 'ios.scroll',
    description: 'How to scroll in iPhone Mirroring. `auto` finds the way that works on this Mac.',
    default: 'auto',
    choices: ['auto', ...RECIPES],
  }),
  restoreClipboard: defineSetting({
    key: 'ios.restore_clipboard',
    description: "Put back the Mac's clipboard text after typing. A slow iPhone could then paste that text.",
    default: false,
    guarded: true,
  }),
  pasteSettle: defineSetting({
    key: 'ios.paste_settle',
    description: 'Seconds to wait before the clipboard is put back.',
    default: 2,
    guarded: true,
  }),
  ocrLanguages: defineSetting({
    key: 'ios.ocr_languages',
    variable: 'PHONE_HARNESS_OCR_LANGS',
    description: "The languages on the iPhone's screen, such as `zh-Hant,en-US`. Empty means the Mac's own.",
    default: '',
  }),
};

const schema = z.looseObject({
  /** Whether an iPhone has ever been reached from this Mac. */
  paired: z.boolean().default(false),
  /** The way of scrolling that last moved a list, by macOS version. */
  scroll: z.record(z.string(), z.string()).default({}),
});

export const mirroringMemory = ({ paths }: Services) =>
  new JsonFile(join(paths.state, 'mirroring.json'), { schema, whenDamaged: {} });
