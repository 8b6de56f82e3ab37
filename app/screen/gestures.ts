import { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import type { Action } from '../phones/actions.ts';
import { type Bounds, centreOf, contains, type Point, type Rect, rectOf } from './model.ts';

export const directionShape = z.enum(['up', 'down', 'left', 'right']);
export type Direction = z.output<typeof directionShape>;

/** A place: an `[x, y]` pair, or anything with `x` and `y`, such as a box or a node. */
export const placeShape = z.union([z.tuple([z.number(), z.number()]), z.looseObject({ x: z.number(), y: z.number() })]);
export type Place = z.output<typeof placeShape>;

export const pointOf = (at: Place): Point => (Array.isArray(at) ? { x: at[0], y: at[1] } : at);

/** A touch that starts nearer the edge than this is taken by the system, for Back, Home or the notification shade. */
const EDGE_SHARE = 0.06;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export const isVertical = (direction: Direction): boolean => direction === 'up' || direction === 'down';

/**
 * The finger's path: `share` of the screen long, centred on `at` or else on the area. It slides along to stay inside
 * the area and clear of the screen's edges, and is shortened only when it cannot fit.
 */
export function strokeOf(
  bounds: Bounds,
  finger: Direction,
  share: number,
  at: Place | null,
  area: Rect = rectOf(bounds),
): { from: Point; to: Point } {
  const screen = rectOf(bounds);
  const { x, y } = at ? pointOf(at) : centreOf(area);
  if (!contains(screen, { x, y })) {
    const range = `x from ${screen.left} to ${screen.right - 1} and y from ${screen.top} to ${screen.bottom - 1}`;
    throw new HarnessError('BadArgument', `at=(${x}, ${y}) is off the screen. Use ${range}.`);
  }
  const vertical = isVertical(finger);
  const size = vertical ? bounds.h : bounds.w;
  const [start, end] = vertical ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  const low = Math.max(area[start], screen[start] + size * EDGE_SHARE);
  const high = Math.min(area[end], screen[end] - size * EDGE_SHARE);
  const half = Math.trunc(Math.min(size * share, high - low)) / 2;
  const middle = clamp(vertical ? y : x, low + half, high - half);
  const reach = finger === 'down' || finger === 'right' ? half : -half;
  const point = (along: number) => (vertical ? { x, y: along } : { x: along, y });
  return { from: point(middle - reach), to: point(middle + reach) };
}

const OPPOSITE = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;

/** The scroll that reveals what lies in `direction`. */
export function scrollAction(
  bounds: Bounds,
  { direction, amount, at }: { direction: Direction; amount: number; at: Place | null },
  steps: number,
  area?: Rect,
): Action<'scroll'> {
  const { from, to } = strokeOf(bounds, OPPOSITE[direction], amount, at, area);
  const [dx, dy] = [Math.round(to.x - from.x), Math.round(to.y - from.y)];
  return { type: 'scroll', x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, dx, dy, steps };
}
