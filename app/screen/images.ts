import { HarnessError } from '../common/errors.ts';
import { imageOf } from './frame.ts';
import type { Bounds, Frame, Point, Rect } from './model.ts';

/** Model providers shrink anything longer, without telling the model. */
const MAX_IMAGE_SIDE = 1568;

export interface Size {
  width: number;
  height: number;
}

export interface Mark {
  index: number;
  rect: Rect;
}

interface ScaledImage extends Size {
  bytes: Buffer;
  mimeType: 'image/jpeg';
  /** A sentence that says how a point in the image becomes a point to tap. Show it beside the image. */
  mapping: string;
}

/** The largest size within the limit that has the same proportions. Nothing is enlarged. */
export function fitted({ width, height }: Size, limit: Size): Size {
  const scale = Math.min(1, limit.width / width, limit.height / height);
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

export function imagePoint(bounds: Bounds, { width, height }: Size, { x, y }: Point): Point {
  if (width <= 0 || height <= 0) {
    throw new HarnessError('BadArgument', `image_size must be two positive numbers, not (${width}, ${height}).`);
  }
  return { x: bounds.x + (x * bounds.w) / width, y: bounds.y + (y * bounds.h) / height };
}

function mappingOf(bounds: Bounds, { width, height }: Size): string {
  const term = (axis: string, factor: number, offset: number) =>
    `${axis}*${Number(factor.toFixed(4))}${offset ? `${offset > 0 ? '+' : ''}${offset}` : ''}`;
  const [x, y] = [term('x', bounds.w / width, bounds.x), term('y', bounds.h / height, bounds.y)];
  return `The image is ${width}x${height} and the screen ${bounds.w}x${bounds.h}. To tap (x, y) of the image, tap (${x}, ${y}).`;
}

/** The frame at `size`, with a numbered outline for each mark. */
export async function marked(frame: Frame, size: Size, marks: Mark[]) {
  const image = (await imageOf(frame)).resize(size.width, size.height, { fit: 'fill' });
  if (marks.length === 0) return image;
  const { drawMarks } = await import('./marks.ts');
  return image.composite([{ input: drawMarks(frame.bounds, size, marks) }]);
}

/** A picture for a model: the whole screen in its own proportions, never longer than `MAX_IMAGE_SIDE`. */
export async function scaledImage(frame: Frame, { maxSide = 1280, marks = [] as Mark[] } = {}): Promise<ScaledImage> {
  const side = Math.min(maxSide, MAX_IMAGE_SIDE);
  const size = fitted(frame, { width: side, height: side });
  const bytes = await (await marked(frame, size, marks)).jpeg({ quality: 80 }).toBuffer();
  return { ...size, bytes, mimeType: 'image/jpeg', mapping: mappingOf(frame.bounds, size) };
}
