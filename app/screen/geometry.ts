import { areaOf, type Rect } from './model.ts';

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;

/** The part that both cover. It has no area when they do not meet. */
export function intersect(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function union(a: Rect, b: Rect): Rect {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** How much of `inner` lies in `outer`, from 0 to 1. */
export function shareIn(inner: Rect, outer: Rect): number {
  return areaOf(intersect(inner, outer)) / (areaOf(inner) || 1);
}

export function sameRect(a: Rect, b: Rect): boolean {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;
}

/** Enough to find a free spot among hundreds of covers without the pieces multiplying. */
const MAX_PIECES = 24;

/** The largest rectangles inside `rect` that no cover touches, largest first. They may overlap each other. */
export function uncovered(rect: Rect, covers: Rect[]): Rect[] {
  let pieces = areaOf(rect) > 0 ? [rect] : [];
  for (const cover of covers) {
    if (!pieces.some((piece) => overlaps(piece, cover))) continue;
    pieces = pieces
      .flatMap((piece) =>
        overlaps(piece, cover)
          ? [
              { ...piece, bottom: cover.top },
              { ...piece, top: cover.bottom },
              { ...piece, right: cover.left },
              { ...piece, left: cover.right },
            ]
          : [piece],
      )
      .filter((piece) => widthOf(piece) >= 2 && heightOf(piece) >= 2)
      .sort((a, b) => areaOf(b) - areaOf(a))
      .slice(0, MAX_PIECES);
  }
  return pieces;
}
