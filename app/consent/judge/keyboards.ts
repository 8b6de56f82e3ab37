import { widthOf } from '../../screen/geometry.ts';
import { centreOf, contains, labelOf, type Point, type Rect } from '../../screen/model.ts';
import type { Verdict } from '../verdict.ts';
import { sureIcon } from './glyphs.ts';
import { type Scene, spotAt } from './scene.ts';
import { under } from './tree-target.ts';
import { judgeTyping } from './typing.ts';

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

const atRight = ({ x }: Point, frame: Rect) => x > frame.right - widthOf(frame) * 0.25;

/** What a key may type. A stock Android tree leaves the keys out, so there only their place and their picture tell. */
function typedAt(scene: Scene, point: Point, frame: Rect): string[] {
  const key = under(scene, point).findLast(({ inKeyboard, element }) => inKeyboard && labelOf(element));
  const name = key ? labelOf(key.element) : '';
  if (/^(send|return|enter|go|done|search|join)$/i.test(name)) return ['\n'];
  if (/^(delete|backspace)$/i.test(name)) return ['\b'];
  if (/^(.|space|shift|more|numbers|emoji|next keyboard)$/iu.test(name) || !atRight(point, frame)) return ['?'];
  if (sureIcon(scene.drawing?.iconAt(point)) === 'backspace') return ['\b'];
  return point.y > frame.top * 0.45 + frame.bottom * 0.55 ? ['?', '\n', '\b'] : ['?'];
}

/** The verdict on a tap as the typing that it is, or undefined if it is not on a keyboard. */
export function judgeKeyboardTap(scene: Scene, point: Point): Verdict | undefined {
  const { keyboard } = scene.reading;
  const inFrame = keyboard && contains(keyboard, point);
  if (!inFrame && !onLetterKey(scene, point)) return undefined;
  const keys = inFrame ? typedAt(scene, point, keyboard) : ['?'];
  const judged = keys.map((types) => ({ ...judgeTyping(scene, types), types }));
  const verdict = judged.find(({ decision }) => decision !== 'allow') ?? (judged[0] as Verdict);
  const name = KEY_NAMES[verdict.types ?? ''];
  // Which letter it was is part of what is being typed, so it stays out of the record.
  const deed = !name
    ? 'tap a key of the keyboard'
    : keys.length > 1
      ? `tap a key that may be ${name}`
      : `tap the keyboard’s ${name} key`;
  const blind = inFrame && atRight(point, keyboard) && !scene.shown.some(({ inKeyboard }) => inKeyboard);
  return { ...verdict, deed, target: spotAt(scene, point), blind: Boolean(blind) };
}
