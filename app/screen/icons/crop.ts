import { heightOf, widthOf } from '../geometry.ts';
import { centreOf, type Point, type Rect } from '../model.ts';
import type { Bitmap } from '../ocr/blobs.ts';

export interface Picture {
  rgba: Uint8Array;
  width: number;
  height: number;
}

/** The greys around a point. Its pixel (x, y) is the picture's square of side `step` at `origin` + (x, y) × `step`. */
export interface Crop extends Bitmap {
  picture: Picture;
  origin: Point;
  step: number;
  /** The crop's pixels in one layout point. */
  unit: number;
}

/** A phone is about this many layout points wide. */
export const SCREEN_POINTS = 390;
/** In points: enough to hold a switch that is tapped at one end. */
export const CROP_RADIUS = 58;
const PIXELS_PER_POINT = 1.4;
export const PATCH_SIDE = 32;
/** A patch shows this much more than the glyph. */
const PATCH_MARGIN = 1.25;
const SMALLEST_PATCH_POINTS = 14;
const FAINTEST_CONTRAST = 24;

/** `scale` is the picture's pixels in one layout point. */
export function cropAround(picture: Picture, point: Point, scale: number): Crop {
  const { rgba } = picture;
  const step = Math.max(1, Math.round(scale / PIXELS_PER_POINT));
  const radius = CROP_RADIUS * scale;
  const origin = { x: Math.max(0, Math.round(point.x - radius)), y: Math.max(0, Math.round(point.y - radius)) };
  const width = Math.floor((Math.min(picture.width, point.x + radius) - origin.x) / step);
  const height = Math.floor((Math.min(picture.height, point.y + radius) - origin.y) / step);
  const pixels = new Uint8Array(width * height);
  const sums = new Int32Array(width);
  const share = 1 / (256 * step * step);
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let row = 0; row < step; row++) {
      let at = ((origin.y + y * step + row) * picture.width + origin.x) * 4;
      for (let x = 0; x < width; x++) {
        let sum = 0;
        for (const end = at + step * 4; at < end; at += 4)
          sum += (rgba[at] as number) * 77 + (rgba[at + 1] as number) * 150 + (rgba[at + 2] as number) * 29;
        (sums[x] as number) += sum;
      }
    }
    for (let x = 0; x < width; x++) pixels[y * width + x] = (sums[x] as number) * share;
  }
  return { width, height, pixels, picture, origin, step, unit: scale / step };
}

export function toCrop({ origin, step }: Crop, { left, top, right, bottom }: Rect): Rect {
  const [x, y] = [(at: number) => (at - origin.x) / step, (at: number) => (at - origin.y) / step];
  return { left: x(left), top: y(top), right: x(right), bottom: y(bottom) };
}

export function toPicture({ origin, step }: Crop, { left, top, right, bottom }: Rect): Rect {
  const [x, y] = [(at: number) => Math.round(origin.x + at * step), (at: number) => Math.round(origin.y + at * step)];
  return { left: x(left), top: y(top), right: x(right), bottom: y(bottom) };
}

const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, value));

function greyAt({ width, height, pixels }: Bitmap, atX: number, atY: number): number {
  const x = clamp(atX - 0.5, width - 1.001);
  const y = clamp(atY - 0.5, height - 1.001);
  const at = (y | 0) * width + (x | 0);
  const across = x - (x | 0);
  const upper = (pixels[at] as number) * (1 - across) + (pixels[at + 1] as number) * across;
  const lower = (pixels[at + width] as number) * (1 - across) + (pixels[at + width + 1] as number) * across;
  return upper + (lower - upper) * (y - (y | 0));
}

function saturationAt({ picture: { rgba, width, height }, origin, step }: Crop, x: number, y: number): number {
  const at = ((clamp(origin.y + y * step, height - 1) | 0) * width + (clamp(origin.x + x * step, width - 1) | 0)) * 4;
  const red = rgba[at] as number;
  const green = rgba[at + 1] as number;
  const blue = rgba[at + 2] as number;
  return Math.max(red, green, blue) - Math.min(red, green, blue);
}

/** The median of one channel along a patch's border. */
function groundOf(patch: Float32Array, channel: number): number {
  const last = PATCH_SIDE - 1;
  const border: number[] = [];
  for (let along = 0; along < last; along += 2) {
    const cells = [along, along * PATCH_SIDE + last, last * PATCH_SIDE + last - along, (last - along) * PATCH_SIDE];
    for (const cell of cells) border.push(patch[cell * 2 + channel] as number);
  }
  return Float32Array.from(border).sort()[border.length >> 1] as number;
}

/**
 * What the network is shown of a rectangle: a square with two values from -1 to 1 in each cell. The first is ink, 0 on
 * the ground and 1 on the glyph whatever their colours. The second is how much more colourful than the ground it is.
 */
export function patchOf(crop: Crop, rect: Rect): Float32Array {
  const side = Math.max(widthOf(rect), heightOf(rect), SMALLEST_PATCH_POINTS * crop.unit) * PATCH_MARGIN;
  const cell = side / PATCH_SIDE;
  const taps = Math.min(3, Math.ceil(cell / 1.3));
  const centre = centreOf(rect);
  const patch = new Float32Array(PATCH_SIDE * PATCH_SIDE * 2);
  for (let at = 0; at < PATCH_SIDE * PATCH_SIDE; at++) {
    const left = centre.x - side / 2 + (at % PATCH_SIDE) * cell;
    const top = centre.y - side / 2 + Math.floor(at / PATCH_SIDE) * cell;
    let sum = 0;
    for (let down = 0.5; down < taps; down++)
      for (let across = 0.5; across < taps; across++)
        sum += greyAt(crop, left + (across * cell) / taps, top + (down * cell) / taps);
    patch[at * 2] = sum / (taps * taps);
    patch[at * 2 + 1] = saturationAt(crop, left + cell / 2, top + cell / 2);
  }
  const [grey, saturation] = [groundOf(patch, 0), groundOf(patch, 1)];
  let [contrast, lean] = [FAINTEST_CONTRAST, 0];
  for (let at = 0; at < patch.length; at += 2) {
    const ink = (patch[at] as number) - grey;
    contrast = Math.max(contrast, Math.abs(ink));
    lean += ink * Math.abs(ink);
  }
  for (let at = 0; at < patch.length; at += 2) {
    patch[at] = ((patch[at] as number) - grey) / (lean < 0 ? -contrast : contrast);
    patch[at + 1] = ((patch[at + 1] as number) - saturation) / 255;
  }
  return patch;
}
