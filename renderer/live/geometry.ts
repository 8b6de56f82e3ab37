import type { CSSProperties } from 'react';
import type { Bounds, Point, Rect } from '../../app/screen/model.ts';

const percent = (part: number, whole: number) => `${(part / whole) * 100}%`;

/** Places something at a point of the phone, inside a box that shows its whole screen. */
export function styleAt({ x, y }: Point, bounds: Bounds): CSSProperties {
  return { left: percent(x - bounds.x, bounds.w), top: percent(y - bounds.y, bounds.h) };
}

export function styleOver({ left, top, right, bottom }: Rect, bounds: Bounds): CSSProperties {
  const size = { width: percent(right - left, bounds.w), height: percent(bottom - top, bounds.h) };
  return { ...styleAt({ x: left, y: top }, bounds), ...size };
}

/** Tells the style sheet a picture's width over its height. */
export function shaped(shape: number): CSSProperties {
  return { '--shape': shape } as CSSProperties;
}

/** The point of the phone under the pointer. A drag that leaves the picture stops at its edge. */
export function pointUnder(pointer: { clientX: number; clientY: number }, box: DOMRect, bounds: Bounds): Point {
  const along = (offset: number, size: number, units: number) =>
    Math.min(units - 1, Math.max(0, Math.round((offset / size) * units)));
  return {
    x: bounds.x + along(pointer.clientX - box.left, box.width, bounds.w),
    y: bounds.y + along(pointer.clientY - box.top, box.height, bounds.h),
  };
}
