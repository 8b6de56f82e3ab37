import type { Point } from '../../../screen/model.ts';
import type { Action } from '../../actions.ts';
import type { Stroke } from './protocol.ts';

const FRAME_MS = 8;
const MAX_MOVES = 120;
/** Android wants at least 40 ms, and at most 300, between the taps. */
const DOUBLE_TAP_GAP_MS = 80;
const SCROLL_MS = 48;
/** Android takes a fling's speed from the last 100 ms of the touch. */
const REST_MS = 110;

const place = (fingers: Point[]) => fingers.flatMap(({ x, y }) => [Math.trunc(x), Math.trunc(y)]);

/** Fingers that move in straight lines, rest for `restMs` if that is given, and lift. */
function glide(from: Point[], to: Point[], durationMs: number, restMs = 0): Stroke {
  const count = Math.max(2, Math.min(MAX_MOVES, Math.ceil(durationMs / FRAME_MS)));
  const timeAt = (step: number) => Math.round((durationMs * step) / count);
  const [start, end] = [place(from), place(to)];
  const moves = Array.from({ length: count }, (_, step) => [
    timeAt(step + 1) - timeAt(step),
    ...start.map((value, axis) => Math.round(value + (((end[axis] ?? value) - value) * (step + 1)) / count)),
  ]);
  return [[0, ...start], ...moves, ...(restMs ? [[restMs, ...end]] : []), [0, ...end]];
}

export function press(point: Point, holdMs = 0, afterMs = 0): Stroke {
  return [afterMs, Math.round(holdMs)].map((pause) => [pause, ...place([point])]);
}

export const doubleTap = (point: Point): Stroke[] => [press(point), press(point, 0, DOUBLE_TAP_GAP_MS)];

export const drag = ({ from, to, durationMs }: Action<'drag'>): Stroke => glide([from], [to], durationMs);

export const scroll = (from: Point, to: Point): Stroke => glide([from], [to], SCROLL_MS, REST_MS);

/** The fingers lie along whichever axis has more room, and stay on the screen. */
export function pinch(action: Action<'pinch'>, screen: { width: number; height: number }): Stroke {
  const { x, y, fromSpan, toSpan, durationMs } = action;
  const across = Math.min(x, screen.width - 1 - x);
  const down = Math.min(y, screen.height - 1 - y);
  // Both spans shrink alike, which keeps the zoom that was asked for.
  const fit = Math.min(1, (2 * Math.max(across, down)) / Math.max(fromSpan, toSpan));
  const fingers = (span: number) =>
    [-1, 1].map((side) => {
      const offset = (side * span * fit) / 2;
      return across > down ? { x: x + offset, y } : { x, y: y + offset };
    });
  return glide(fingers(fromSpan), fingers(toSpan), durationMs);
}

export function lengthMs(strokes: Stroke[]): number {
  return strokes.flat().reduce((sum, [pause = 0]) => sum + pause, 0);
}
