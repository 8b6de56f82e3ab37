import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, contains, type Element, labelOf, type Point, type Rect } from '../../screen/model.ts';
import type { Verdict } from '../verdict.ts';
import { sureIcon } from './glyphs.ts';
import { type Scene, spotAt } from './scene.ts';
import { under } from './tree-target.ts';
import { judgeClear, judgeEditing, judgeTyping } from './typing.ts';

const KEY_NAMES: Record<string, string> = { '\n': 'Enter', '\b': 'Backspace' };

/** Whether a point is on a letter in a row of lone letters, which is how OCR sees a keyboard. */
function onLetterKey(scene: Scene, point: Point): boolean {
  if (!scene.hasPixels || scene.share(point).y < 0.5) return false;
  const reach = scene.width * 0.04;
  const row = scene.lines
    .filter(({ text }) => /^\p{L}$/u.test(text))
    .map(({ rect }) => centreOf(rect))
    .filter(({ y }) => Math.abs(y - point.y) < reach);
  // A week has seven initials, and they stand further apart.
  const close = row.filter(({ x }) => row.some((next) => next.x > x && next.x - x < scene.width * 0.115));
  return close.length >= 3 && row.some(({ x }) => Math.abs(x - point.x) < reach);
}

/** A point as shares of a keyboard's frame. */
const placeIn = (frame: Rect, { x, y }: Point) => ({
  x: (x - frame.left) / widthOf(frame),
  y: (y - frame.top) / heightOf(frame),
});

/**
 * What a key may type, where the empty text stands for a key such as Shift. A stock Android tree leaves the keys out, so
 * there only their place and their picture tell.
 */
function typedAt(scene: Scene, point: Point, frame: Rect, key: Element | undefined): string[] {
  const names = key ? [labelOf(key), key.id] : [];
  const named = (pattern: RegExp) => names.some((name) => pattern.test(name));
  if (named(/^(send|return|enter|go|done|search|join)$/i)) return ['\n'];
  if (named(/^(delete|backspace)$/i)) return ['\b'];
  if (named(/^(.|space)$/iu)) return ['?'];
  const { x, y } = placeIn(frame, point);
  if (named(/^(shift|more|numbers|emoji|next keyboard)$/i)) return [''];
  if (x <= 0.75) return [!key && x > 0.18 && y > 0.18 && y < 0.7 ? '?' : ''];
  if (sureIcon(scene.drawing?.iconAt(point)) === 'backspace') return ['\b'];
  // A tablet has these two in its upper rows, and an iPhone names them in its own language.
  const wide = widthOf(frame) > heightOf(frame) * 2 && x > 0.85;
  return y > 0.55 || wide || (key && y > 0.15) ? ['', '\n', '\b'] : [''];
}

/** The verdict on a touch as the typing that it is, or undefined if it is not on a keyboard. */
export function judgeKeyboardTap(scene: Scene, point: Point, verb: string): Verdict | undefined {
  const { keyboard } = scene.reading;
  const frame = keyboard && contains(keyboard, point) ? keyboard : undefined;
  if (!frame && !onLetterKey(scene, point)) return undefined;
  const key = under(scene, point).findLast(({ inKeyboard, element }) => inKeyboard && labelOf(element))?.element;
  const target = spotAt(scene, point);
  const editing = key && judgeEditing(scene, labelOf(key));
  if (editing) return { ...editing, target };
  const keys = frame ? typedAt(scene, point, frame, key) : ['?'];
  const judged = keys.map((types) => {
    // Held or swiped, Backspace goes on erasing.
    const repeats = types === '\b' && verb !== 'tap';
    return { ...(repeats ? judgeClear(scene, verb, false) : judgeTyping(scene, types || '?')), types };
  });
  const verdict = judged.find(({ decision }) => decision !== 'allow') ?? (judged[0] as Verdict);
  const name = KEY_NAMES[verdict.types ?? ''];
  // Which letter it was is part of what is being typed, so it stays out of the record.
  const which = !name
    ? 'a key of the keyboard'
    : keys.length > 1
      ? `a key that may be ${name}`
      : `the keyboard’s ${name} key`;
  return { ...verdict, deed: `${verb} ${which}`, target, blind: !key && frame && placeIn(frame, point).x > 0.75 };
}
