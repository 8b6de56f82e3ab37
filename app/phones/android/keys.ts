import { HarnessError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';

/** Android's `KeyEvent` codes, by the names that `press` takes. */
export const KEY_CODES = {
  home: 3,
  back: 4,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  volumeup: 24,
  volumedown: 25,
  power: 26,
  tab: 61,
  space: 62,
  enter: 66,
  return: 66,
  delete: 67,
  backspace: 67,
  menu: 82,
  search: 84,
  escape: 111,
  esc: 111,
  recents: 187,
} as const;

const KEYCODE_0 = 7;
const KEYCODE_A = 29;

export function keyCodeOf(combo: string): number {
  if (Object.hasOwn(KEY_CODES, combo)) return KEY_CODES[combo as keyof typeof KEY_CODES];
  if (/^[0-9]$/.test(combo)) return KEYCODE_0 + Number(combo);
  if (/^[a-z]$/.test(combo)) return KEYCODE_A + combo.charCodeAt(0) - 'a'.charCodeAt(0);
  const name = `'${inertLine(combo, 40)}'`;
  const problem = /.\+./.test(combo) ? `cannot press chords (${name})` : `has no key named ${name}`;
  const keys = Object.keys(KEY_CODES).join(', ');
  throw new HarnessError('Unsupported', `android ${problem}. Press one of: ${keys}, a letter or a digit.`);
}
