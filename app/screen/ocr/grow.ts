import { heightOf, shareIn, union, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';

/** The parts of one character are closer than this, as a share of its height and of the screen's short side. */
const STACK_GAP = 0.24;
const STACK_GAP_SHARE = 0.008;
/** In line heights. */
const SPACE = 0.5;
const ICON_GAP = 0.55;
/** A short line may be only the top of its characters. In a line of this shape, some character is whole. */
const LONG_SHAPE = 6;
/** How many times as tall a line may get. */
const MAX_GROWTH = { near: 1.35, far: 2.6 };
/** What grows by more than this, to more than this share of the screen's short side, has become two lines. */
const TWO_LINES_GROWTH = 1.7;
const TWO_LINES_SHARE = 0.058;
export type Reach = keyof typeof MAX_GROWTH;

function belongs(mark: Rect, line: Rect, side: number): boolean {
  const both = union(mark, line);
  const height = heightOf(both);
  const across = widthOf(both) - widthOf(mark) - widthOf(line);
  const down = height - heightOf(mark) - heightOf(line);
  if (height < 1.25 * heightOf(line) && down < 0) return across <= SPACE * height;
  const isFrame = shareIn(line, mark) > 0.9;
  return across < 0.1 * height && down <= Math.min(STACK_GAP * height, STACK_GAP_SHARE * side) && !isFrame;
}

/** Leaves out the first marks in this order if they are an icon: square, as tall as the text, and well apart from it. */
function withoutFirstIcon(marks: Rect[], order: (a: Rect, b: Rect) => number): Rect[] {
  const sorted = marks.toSorted(order);
  for (let count = 1; count < sorted.length; count++) {
    const [icon, text] = [sorted.slice(0, count).reduce(union), sorted.slice(count).reduce(union)];
    if (widthOf(icon) > 2 * heightOf(text)) break;
    const gap = Math.max(text.left - icon.right, icon.left - text.right);
    const isSquare = widthOf(icon) > 0.7 * heightOf(icon) && widthOf(icon) < 1.4 * heightOf(icon);
    const isWord = widthOf(text) > 1.5 * heightOf(text);
    if (isSquare && isWord && gap > ICON_GAP * heightOf(text) && heightOf(icon) > 0.8 * heightOf(text))
      return sorted.slice(count);
  }
  return marks;
}

/**
 * The marks that belong with `seed`. Outside Latin, a character may be several marks above one another, as 글 and 三
 * are, and a word may have dots far above and below it.
 */
export function marksWith(seed: Rect, marks: Rect[], side: number, reach: Reach): Rect[] {
  const height = heightOf(seed);
  const growth = MAX_GROWTH[widthOf(seed) > LONG_SHAPE * height ? 'near' : reach];
  const limit = Math.min(growth * height, Math.max(TWO_LINES_GROWTH * height, TWO_LINES_SHARE * side));
  const near = new Set(marks.filter((mark) => heightOf(union(mark, seed)) <= limit));
  const taken: Rect[] = [];
  for (let rect = seed, before = -1; taken.length > before; ) {
    before = taken.length;
    for (const mark of near) {
      if (heightOf(union(mark, rect)) > limit || !belongs(mark, rect, side)) continue;
      rect = union(rect, mark);
      taken.push(mark);
      near.delete(mark);
    }
  }
  return withoutFirstIcon(
    withoutFirstIcon(taken, (a, b) => a.left - b.left),
    (a, b) => b.right - a.right,
  );
}
