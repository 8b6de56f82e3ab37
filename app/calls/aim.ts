import { HarnessError } from '../common/errors.ts';
import type { Action } from '../phones/actions.ts';
import { type Bounds, contains, type Point, rectOf } from '../screen/model.ts';

/** The points that an action names. */
export function pointsOf(action: Action): Point[] {
  if (action.type === 'drag') return [action.from, action.to];
  return 'x' in action ? [{ x: action.x, y: action.y }] : [];
}

/** Refuses points that are off the screen. `known` bounds may be old, so they can pass a point but never fail one. */
export async function checkOnScreen(
  points: Point[],
  known: Bounds | undefined,
  measure: () => Promise<Bounds>,
): Promise<Bounds> {
  const strayOf = (bounds: Bounds) => points.find((point) => !contains(rectOf(bounds), point));
  const bounds = known && !strayOf(known) ? known : await measure();
  const stray = strayOf(bounds);
  if (!stray) return bounds;
  const { x, y, w, h } = bounds;
  throw new HarnessError(
    'BadArgument',
    `(${stray.x}, ${stray.y}) is off the screen, where x runs from ${x} to ${x + w - 1} and y from ${y} to ${y + h - 1}. Take the point from a fresh screen().`,
  );
}

/** The nearest point that is at least `margin` of the width and height inside the screen. */
export function clampTo(bounds: Bounds, point: Point, margin = 0): Point {
  const clamp = (value: number, start: number, size: number) =>
    Math.min(Math.max(value, start + size * margin), start + Math.min(size - 1, size * (1 - margin)));
  return { x: clamp(point.x, bounds.x, bounds.w), y: clamp(point.y, bounds.y, bounds.h) };
}
