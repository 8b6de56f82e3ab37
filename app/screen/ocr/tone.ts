import type { Rect } from '../model.ts';
import type { Bitmap } from './blobs.ts';

/** The brightness of a mark and of what it is drawn on. */
export interface Tone {
  ground: number;
  /** From the ground to the ink: negative for dark on light. */
  contrast: number;
  /** How much the ground varies around the mark. */
  spread: number;
}

/** The levels below which each of these shares of a histogram lies. `shares` must rise. */
function percentiles<Shares extends number[]>(histogram: Uint32Array, total: number, ...shares: Shares): Shares {
  let [level, seen] = [0, histogram[0] as number];
  return shares.map((share) => {
    while (seen < share * total && level < 255) seen += histogram[++level] as number;
    return level;
  }) as Shares;
}

const all = new Uint32Array(256);
const border = new Uint32Array(256);

/** `rect` is the box of a mark's edges, so its border runs just outside the mark. */
export function toneOf({ width, pixels }: Bitmap, { left, top, right, bottom }: Rect): Tone {
  all.fill(0);
  border.fill(0);
  for (let y = top; y <= bottom; y++) {
    const [start, end] = [y * width + left, y * width + right];
    for (let at = start; at <= end; at++) (all[pixels[at] as number] as number)++;
    const step = y === top || y === bottom ? 1 : right - left;
    for (let at = start; at <= end; at += step) (border[pixels[at] as number] as number)++;
  }
  const [across, down] = [right - left, bottom - top];
  const [low, ground, high] = percentiles<[number, number, number]>(border, 2 * (across + down), 0.3, 0.5, 0.7);
  const [dark, light] = percentiles<[number, number]>(all, (across + 1) * (down + 1), 0.02, 0.98);
  return { ground, contrast: ground - dark > light - ground ? dark - ground : light - ground, spread: high - low };
}
