import { heightOf, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';
import type { Bitmap } from './blobs.ts';
import type { Tone } from './tone.ts';

/** A gradient steps by less than this share of the contrast from one pixel to the next, nearly everywhere. */
const MAX_STEP = 0.06;
const MAX_ROUGH_SHARE = 0.04;
/** Room for the margin that a line gets. */
const PAD = 2;

/**
 * A picture with only the line in `rect`, and the gradient behind it made flat. Nothing, if the ground above and below
 * the line is not smooth.
 */
export function levelled(
  { width, height, pixels }: Bitmap,
  rect: Rect,
  { ground, contrast }: Tone,
): Bitmap | undefined {
  const [left, top, right, bottom] = [rect.left - PAD, rect.top - PAD, rect.right + PAD, rect.bottom + PAD];
  if (left < 0 || top < 0 || right >= width || bottom >= height || widthOf(rect) < 1.5 * heightOf(rect))
    return undefined;
  const at = (x: number, y: number) => pixels[y * width + x] as number;
  let rough = 0;
  for (const y of [top, bottom])
    for (let x = left; x < right; x++) if (Math.abs(at(x + 1, y) - at(x, y)) > MAX_STEP * Math.abs(contrast)) rough++;
  if (rough > 2 * MAX_ROUGH_SHARE * widthOf(rect)) return undefined;
  const flat = new Uint8ClampedArray(pixels.length);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const behind = at(x, top) + ((at(x, bottom) - at(x, top)) * (y - top)) / (bottom - top);
      const reach = Math.max(Math.abs(ground + contrast - behind), Math.abs(contrast) / 2);
      flat[y * width + x] = ground + ((at(x, y) - behind) * Math.abs(contrast)) / reach;
    }
  }
  return { width, height, pixels: new Uint8Array(flat.buffer) };
}
