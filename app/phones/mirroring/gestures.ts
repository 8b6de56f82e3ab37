import type { Delivery, ScrollPhase, Step } from '../../../native/desktop/desktop.ts';
import { type Bounds, centreOf, type Point, rectOf } from '../../screen/model.ts';
import type { Recipe } from './settings.ts';

export const TAP_MS = 50;
const FRAME_MS = 16;
/** One report has a trackpad scroll travel about this far for each frame, whatever the frame's delta. */
const POINTS_PER_FRAME = 7;
const MAX_FRAMES = 90;
const GLIDE_DECAY = 0.94;

/** The app follows the pointer by its movements, so in the foreground it is walked in through the window's centre. */
function approach(window: Bounds, delivery: Delivery, { x, y }: Point): Step[] {
  if (delivery === 'background') return [];
  return [
    { type: 'move', ...centreOf(rectOf(window)), pauseMs: FRAME_MS },
    { type: 'move', x, y, pauseMs: 50 },
  ];
}

export function pressSteps(window: Bounds, delivery: Delivery, at: Point, holdMs: number, times = 1): Step[] {
  const presses = Array.from({ length: times }, (_, index): Step[] => [
    { type: 'down', ...at, pauseMs: holdMs },
    { type: 'up', ...at, pauseMs: index < times - 1 ? TAP_MS : 0 },
  ]);
  return [...approach(window, delivery, at), ...presses.flat()];
}

export function dragSteps(window: Bounds, delivery: Delivery, [from, to]: [Point, Point], ms: number, count: number) {
  const moves = Array.from({ length: count }, (_, index): Step => {
    const part = (index + 1) / count;
    return {
      type: 'drag',
      x: from.x + (to.x - from.x) * part,
      y: from.y + (to.y - from.y) * part,
      pauseMs: ms / count,
    };
  });
  const [down, up]: [Step, Step] = [
    { type: 'down', ...from, pauseMs: 20 },
    { type: 'up', ...to, pauseMs: 0 },
  ];
  return [...approach(window, delivery, from), down, ...moves, up];
}

export interface Scroll {
  /** The finger's travel. */
  dx: number;
  dy: number;
  steps: number;
  /** Whether the content should glide on, as after a swipe. */
  flick: boolean;
}

/** Whole deltas that add up to the travel. The first is never zero, or iOS ignores the whole gesture. */
function split({ dx, dy }: Scroll, count: number): { dx: number; dy: number }[] {
  const upTo = (total: number, step: number) => Math.sign(total) * Math.ceil((Math.abs(total) * step) / count);
  const share = (total: number, step: number) => upTo(total, step + 1) - upTo(total, step) || 0;
  return Array.from({ length: count }, (_, step) => ({ dx: share(dx, step), dy: share(dy, step) }));
}

function trackpadSteps(at: Point, scroll: Scroll): Step[] {
  const frame = (phase: ScrollPhase, delta = { dx: 0, dy: 0 }, pauseMs = FRAME_MS): Step => ({
    type: 'trackpad',
    ...at,
    ...delta,
    phase,
    pauseMs,
  });
  const wanted = scroll.flick ? scroll.steps : Math.ceil(Math.hypot(scroll.dx, scroll.dy) / POINTS_PER_FRAME);
  const deltas = split(scroll, Math.min(MAX_FRAMES, Math.max(5, wanted)));
  const steps = [
    frame('may-begin', undefined, 100),
    ...deltas.map((delta, index) => frame(index === 0 ? 'began' : 'changed', delta)),
  ];
  // Fingers that rest before they lift leave no speed behind.
  if (!scroll.flick) return [...steps, frame('changed', undefined, 100), frame('ended')];
  steps.push(frame('ended'));
  for (let index = 0; index < MAX_FRAMES; index++) {
    const slowed = (total: number) => Math.trunc((total / deltas.length) * GLIDE_DECAY ** (index + 1)) || 0;
    const delta = { dx: slowed(scroll.dx), dy: slowed(scroll.dy) };
    if (index > 0 && Math.hypot(delta.dx, delta.dy) < POINTS_PER_FRAME) break;
    steps.push(frame(index === 0 ? 'glide-began' : 'glide', delta));
  }
  return [...steps, frame('glide-ended')];
}

/** No recipe presses the button, so none can land as a tap. */
export function scrollSteps(window: Bounds, recipe: Recipe, at: Point, scroll: Scroll): Step[] {
  const wheel = split(scroll, scroll.steps).map((delta): Step => ({ type: 'wheel', ...at, ...delta, pauseMs: 30 }));
  if (recipe === 'record') return [{ type: 'move', ...at, pauseMs: 50 }, ...wheel];
  const steps = recipe === 'wheel' ? wheel : trackpadSteps(at, scroll);
  // The last events are routed by the pointer too, so it stays a moment longer.
  return [...approach(window, 'foreground', at), ...steps, { type: 'move', ...at, pauseMs: 150 }];
}
