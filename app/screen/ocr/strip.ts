import { heightOf, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';
import type { Bitmap } from './blobs.ts';
import type { Tone } from './tone.ts';

/** The recogniser's network takes lines of this height, and its time goes by their width. */
const STRIP_HEIGHT = 36;
const TEXT_HEIGHT = 27;
/** Phone fonts are wide enough to lose nothing by this. */
const SQUEEZE = 0.9;
/** The network was trained on tight lines, and reads a wider margin as a quotation mark. */
const MARGIN = 2;

/** The inside of `rect` as ink from 0 to 255, whatever its colours. */
export function inkOf({ width, pixels }: Bitmap, rect: Rect, { ground, contrast, spread }: Tone): Bitmap {
  const floor = spread / 2 / Math.abs(contrast);
  const levels = Uint8ClampedArray.from(
    { length: 256 },
    (_, level) => (255 * ((level - ground) / contrast - floor)) / (1 - floor),
  );
  const ink = { width: widthOf(rect), height: heightOf(rect), pixels: new Uint8Array(widthOf(rect) * heightOf(rect)) };
  for (let y = 0, to = 0; y < ink.height; y++) {
    for (let from = (rect.top + y) * width + rect.left, end = from + ink.width; from < end; from++) {
      ink.pixels[to++] = levels[pixels[from] as number] as number;
    }
  }
  return ink;
}

/** The Catmull-Rom curve. */
const cubic = (x: number) => (x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0);

/** Scales the rows of `from` to `length` and writes them as columns, so that two passes scale both ways. */
function scaleAndTurn(from: ArrayLike<number>, width: number, height: number, length: number): Float32Array {
  const turned = new Float32Array(length * height);
  const step = width / length;
  const reach = Math.max(1, step);
  for (let x = 0; x < length; x++) {
    const centre = (x + 0.5) * step - 0.5;
    const last = Math.min(width - 1, Math.floor(centre + 2 * reach));
    for (let source = Math.max(0, Math.ceil(centre - 2 * reach)); source <= last; source++) {
      const weight = cubic(Math.abs(source - centre) / reach) / reach;
      for (let y = 0; y < height; y++)
        (turned[x * height + y] as number) += weight * (from[y * width + source] as number);
    }
  }
  return turned;
}

/**
 * The ink as a PGM file of black text on white, and the way from an x in that file back to an x in the ink.
 * Setting up a sharp pipeline for each line would take a fifth of the time of a whole screen.
 */
export function stripOf(ink: Bitmap): { file: Buffer; toInk(x: number): number } {
  const width = Math.max(1, Math.round((ink.width * SQUEEZE * TEXT_HEIGHT) / ink.height));
  const scaled = scaleAndTurn(scaleAndTurn(ink.pixels, ink.width, ink.height, width), ink.height, width, TEXT_HEIGHT);
  const stride = width + 2 * MARGIN;
  const pixels = new Uint8ClampedArray(stride * STRIP_HEIGHT).fill(255);
  const corner = Math.floor((STRIP_HEIGHT - TEXT_HEIGHT) / 2) * stride + MARGIN;
  for (let y = 0; y < TEXT_HEIGHT; y++) {
    for (let x = 0; x < width; x++) pixels[corner + y * stride + x] = 255 - (scaled[y * width + x] as number);
  }
  return {
    file: Buffer.concat([Buffer.from(`P5 ${stride} ${STRIP_HEIGHT} 255\n`), new Uint8Array(pixels.buffer)]),
    toInk: (x) => Math.min(ink.width, Math.max(0, ((x - MARGIN) * ink.width) / width)),
  };
}
