import { heightOf, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';
import type { Bitmap } from './blobs.ts';
import type { Tone } from './tone.ts';

/** The recogniser's network takes lines of this height, and its time goes by their width. */
const STRIP_HEIGHT = 36;

/**
 * How the text is set in the strip. Phone fonts lose nothing by a little squeezing, but they are set so tight that the
 * network runs two 1s into one and misses spaces, unless the gaps are widened.
 */
export const SETTINGS = {
  first: { height: 25, squeeze: 0.85, gaps: 1.6 },
  second: { height: 31, squeeze: 1.05, gaps: 2.2 },
  otherScript: { height: 26, squeeze: 1, gaps: 1 },
  otherScriptAgain: { height: 22, squeeze: 1.15, gaps: 1.4 },
};
export type Setting = (typeof SETTINGS)['first'];

/** The network was trained on tight lines, and reads a wider margin as a quotation mark. */
const MARGIN = 2;
const GAP_INK = 70;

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

/** Samples each row of `from` at `centres` and writes it as a column, so that two passes scale both ways. */
function scaleAndTurn(from: ArrayLike<number>, width: number, height: number, centres: number[], step: number) {
  const turned = new Float32Array(centres.length * height);
  const reach = Math.max(1, step);
  centres.forEach((centre, x) => {
    const last = Math.min(width - 1, Math.floor(centre + 2 * reach));
    for (let source = Math.max(0, Math.ceil(centre - 2 * reach)); source <= last; source++) {
      const weight = cubic(Math.abs(source - centre) / reach) / reach;
      for (let y = 0; y < height; y++)
        (turned[x * height + y] as number) += weight * (from[y * width + source] as number);
    }
  });
  return turned;
}

/** Where in the ink each column of the strip is taken from: `step` apart, and closer where there is a gap to widen. */
function columnsOf({ width, height, pixels }: Bitmap, step: number, gaps: number): number[] {
  const isGap = new Uint8Array(width).fill(1);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if ((pixels[y * width + x] as number) > GAP_INK) isGap[x] = 0;
  const columns: number[] = [];
  for (let x = Math.min(step, width) / 2; x < width; x += x > 1 && isGap[Math.floor(x)] ? step / gaps : step)
    columns.push(x - 0.5);
  return columns;
}

/**
 * The ink as a PGM file of black text on white, and the way from an x in that file back to an x in the ink.
 * Setting up a sharp pipeline for each line would take a fifth of the time of a whole screen.
 */
export function stripOf(ink: Bitmap, { height, squeeze, gaps }: Setting): { file: Buffer; toInk(x: number): number } {
  const step = ink.height / height;
  const columns = columnsOf(ink, step / squeeze, gaps);
  const rows = Array.from({ length: height }, (_, y) => (y + 0.5) * step - 0.5);
  const width = columns.length;
  const turned = scaleAndTurn(ink.pixels, ink.width, ink.height, columns, step / squeeze);
  const scaled = scaleAndTurn(turned, ink.height, width, rows, step);
  const stride = width + 2 * MARGIN;
  const pixels = new Uint8ClampedArray(stride * STRIP_HEIGHT).fill(255);
  const corner = Math.floor((STRIP_HEIGHT - height) / 2) * stride + MARGIN;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels[corner + y * stride + x] = 255 - (scaled[y * width + x] as number);
  }
  return {
    file: Buffer.concat([Buffer.from(`P5 ${stride} ${STRIP_HEIGHT} 255\n`), new Uint8Array(pixels.buffer)]),
    toInk: (x) => columns[Math.max(0, x - MARGIN)] ?? ink.width,
  };
}
