import { HarnessError } from '../../common/errors.ts';
import type { Element } from '../../screen/model.ts';
import { KEY_CODES } from './keys.ts';
import { sh } from './link.ts';

// `input text` stamps all its events at once, and Android drops events that have waited too long.
const RUN_LENGTH = 100;
const KEYS_PER_COMMAND = 200;
const KEYCODE_FORWARD_DEL = 112;

const KEY_OF: Record<string, number> = { '\n': KEY_CODES.enter, '\b': KEY_CODES.backspace, '\t': KEY_CODES.tab };
// `input` turns `%s` into a space and has no escape for it, so a run ends between the two characters.
const PIECE = new RegExp(String.raw`[\n\b\t]|(?:(?!%s)[ -~]){1,${RUN_LENGTH}}|%`, 'g');

/** The `input` commands that type the text exactly. Throws if they cannot, so that none of it is typed. */
export function typingCommands(text: string): string[] {
  const at = text.search(/[^ -~\n\b\t]/);
  if (at >= 0) {
    throw new HarnessError(
      'Unsupported',
      `Nothing was typed: character ${at + 1} is not plain ASCII, and only the on-phone reader can type it. ` +
        '`phone-harness doctor android` says why the reader is off.',
    );
  }
  return (text.match(PIECE) ?? []).map((piece) =>
    Object.hasOwn(KEY_OF, piece) ? `input keyevent ${KEY_OF[piece]}` : sh`input text ${piece.replaceAll(' ', '%s')}`,
  );
}

/** The commands that delete `length` characters on each side of the caret, which may be anywhere in the field. */
export function erasingCommands(length: number): string[] {
  return [KEYCODE_FORWARD_DEL, KEY_CODES.backspace].flatMap((key) =>
    Array.from({ length: Math.ceil(length / KEYS_PER_COMMAND) }, (_, index) => {
      const count = Math.min(KEYS_PER_COMMAND, length - index * KEYS_PER_COMMAND);
      return `input keyevent${` ${key}`.repeat(count)}`;
    }),
  );
}

/** Whether a field shows that a keyboard dropped or swapped characters. Its own formatting, as of a date, does not count. */
export function isGarbled(field: Element, typed: string): boolean {
  const [shown = '', wanted = ''] = [field.text, typed].map((text) => text.toLowerCase().replace(/[^a-z0-9]/g, ''));
  // A field that turns text into a chip, or passes the caret on when it is full, shows nothing or only the end.
  return !field.password && field.text !== field.hint && !shown.includes(wanted) && !wanted.endsWith(shown);
}
