import { heightOf, shareIn, union, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';

/** The parts of one character are closer than this, as a share of its height and of the screen's short side. */
const STACK_GAP = 0.24;
const STACK_GAP_SHARE = 0.008;
/** In line heights. */
const SPACE = 0.5;
/** A short line may be only the top of its characters. In a line of this shape, some character is whole. */
const LONG_SHAPE = 6;
const MAX_GROWTH = { short: 2.6, long: 1.4 };

function belongs(mark: Rect, line: Rect, side: number): boolean {
  const both = union(mark, line);
  const height = heightOf(both);
  const across = widthOf(both) - widthOf(mark) - widthOf(line);
  const down = height - heightOf(mark) - heightOf(line);
  if (height < 1.25 * heightOf(line) && down < 0) return across <= SPACE * height;
  const isFrame = shareIn(line, mark) > 0.9;
  return across < 0.1 * height && down <= Math.min(STACK_GAP * height, STACK_GAP_SHARE * side) && !isFrame;
}

/**
 * The marks that belong with `seed`. Outside Latin, a character may be several marks above one another, as 글 and 三
 * are, and a word may have dots far above and below it.
 */
export function marksWith(seed: Rect, marks: Rect[], side: number): Rect[] {
  const limit = heightOf(seed) * (widthOf(seed) > LONG_SHAPE * heightOf(seed) ? MAX_GROWTH.long : MAX_GROWTH.short);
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
  return taken;
}
