import { inertLine } from '../common/inert.ts';
import { asksForSecret } from '../consent/secrets.ts';
import type { Action } from '../phones/actions.ts';
import { contains, labelOf, type Point, type Reading } from '../screen/model.ts';
import { controlAt, controlsOf, focusedField } from './controls.ts';

/** OCR misses some lone digits. */
const KEYPAD_DIGITS = 6;

export const KEYPAD_REQUEST = 'Enter the number on the keypad';

export function showsKeypad(reading: Reading): boolean {
  const labels = controlsOf(reading).map(({ label }) => label);
  const digits = labels.flatMap((label) => (/^(\d ?){1,3}[A-Z ]{0,5}$/.test(label) ? (label.match(/\d/g) ?? []) : []));
  const isCalculator = labels.some((label) => /^(=|equals)$/i.test(label));
  return new Set(digits).size >= KEYPAD_DIGITS && !isCalculator;
}

/**
 * Where the owner's input may be a password or a PIN, what to ask of them at replay. Such input is never recorded, not
 * even as places on the screen, and the gate would not let a replay enter it.
 */
export function secretEntry(action: Action, reading: Reading | undefined): string | undefined {
  const typing = action.type === 'text' || action.type === 'key';
  const touch = action.type === 'drag' ? action.from : 'x' in action && action.type !== 'scroll' ? action : undefined;
  if (!typing && !touch) return undefined;
  if (!reading) return 'Do what you did here, where the screen could not be read';
  if (reading.elements.some(({ id }) => /keyguard|lockPattern/i.test(id))) return 'Unlock the phone';

  const field = focusedField(reading);
  const { y, h } = reading.bounds;
  // With no tree, nothing says whether a keyboard is up.
  const onKeys = (point: Point) =>
    reading.keyboard ? contains(reading.keyboard, point) : !reading.hasTree && point.y > y + h / 2;
  const keying = typing || (touch && onKeys(touch));
  if (keying && field?.placed.element.password) {
    const enter =
      action.type === 'key'
        ? /^(enter|return)$/.test(action.combo)
        : action.type === 'text' && action.text.endsWith('\n');
    return `Fill in "${inertLine(field.label || 'Password', 60)}"${enter ? ', then press Enter' : ''}`;
  }
  if (keying && !field && reading.elements.some((item) => item.password || asksForSecret(labelOf(item))))
    return 'Enter your password or code';
  const onWord = touch && /\p{Ll}{2}/u.test(controlAt(reading, touch)?.label ?? '');
  return !onWord && !(keying && field) && showsKeypad(reading) ? KEYPAD_REQUEST : undefined;
}
