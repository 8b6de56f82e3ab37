import type { Picture } from '../icons/crop.ts';
import type { Point, Rect } from '../model.ts';

/** A cell is about one point of the phone's, so that no outline fits between two. */
const CELLS_ACROSS = 400;
/** The grey of a text field on white is little more than this. */
export const FAINTEST_EDGE = 6;

/** The largest difference between two pixels in any channel. */
export function stepBetween(rgba: Uint8Array, a: number, b: number): number {
  return Math.max(
    Math.abs((rgba[a] as number) - (rgba[b] as number)),
    Math.abs((rgba[a + 1] as number) - (rgba[b + 1] as number)),
    Math.abs((rgba[a + 2] as number) - (rgba[b + 2] as number)),
  );
}

export const within = (value: number, size: number) => Math.min(size - 1, Math.max(0, Math.round(value)));

export const offsetOf = ({ width, height }: Picture, { x, y }: Point) =>
  (within(y, height) * width + within(x, width)) * 4;

export const cellOf = ({ width, height }: Picture) => Math.max(1, Math.floor(Math.min(width, height) / CELLS_ACROSS));

/** A point of the ground that something in `rect` is drawn on: the most usual colour along its sides. */
export function groundAround(picture: Picture, { left, top, right, bottom }: Rect): Point {
  const gap = cellOf(picture) + 1;
  const points = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((share) =>
    [top - gap, bottom + gap].map((y) => ({ x: left + (right - left) * share, y })),
  );
  const alike = (point: Point) =>
    points.filter(
      (other) => stepBetween(picture.rgba, offsetOf(picture, point), offsetOf(picture, other)) <= FAINTEST_EDGE,
    ).length;
  return points.reduce((best, point) => (alike(point) > alike(best) ? point : best));
}
