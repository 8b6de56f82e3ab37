import type { Frame, Point, Rect } from './model.ts';

/** Goes between a frame's pixels and the units of its bounds. */
export function spaceOf({ width, height, bounds }: Frame) {
  const [across, down] = [bounds.w / width, bounds.h / height];
  const toPixel = ({ x, y }: Point): Point => ({ x: (x - bounds.x) / across, y: (y - bounds.y) / down });
  const toUnit = ({ x, y }: Point): Point => ({ x: bounds.x + x * across, y: bounds.y + y * down });
  const byCorners = (map: (point: Point) => Point) => (rect: Rect) => {
    const [from, to] = [map({ x: rect.left, y: rect.top }), map({ x: rect.right, y: rect.bottom })];
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  };
  return { across, down, toPixel, inPixels: byCorners(toPixel), inUnits: byCorners(toUnit) };
}
