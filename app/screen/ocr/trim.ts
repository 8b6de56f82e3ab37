import { heightOf } from '../geometry.ts';
import type { Rect } from '../model.ts';
import type { Bitmap } from './blobs.ts';

const INKED = 70;
/** A caret is no wider than this share of its height. */
const CARET_SHAPE = 0.18;
/** Text is no taller than this share of its caret. */
const TEXT_BESIDE_CARET = 0.82;
/** For each stretch as wide as the line is tall. Text has about three. */
const MIN_STROKES = 1.15;

function boxOf({ width, height, pixels }: Bitmap, from: number, to: number): Rect | undefined {
  const box = { left: to, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    for (let x = from; x < to; x++) {
      if ((pixels[y * width + x] as number) < INKED) continue;
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x + 1);
      box.top = Math.min(box.top, y);
      box.bottom = y + 1;
    }
  }
  return box.right > 0 ? box : undefined;
}

/** The box without a caret at either end: a solid bar that, unlike an l, goes on below the baseline. */
function withoutCaret(ink: Bitmap, box: Rect): Rect {
  const height = box.bottom - box.top;
  const inked = (x: number, y: number) => (ink.pixels[y * ink.width + x] as number) >= INKED;
  const count = (from: number, to: number, test: (at: number) => boolean) => {
    let total = 0;
    for (let at = from; at < to; at++) if (test(at)) total++;
    return total;
  };
  const barAt = (start: number, step: number) => {
    let width = 0;
    while (width < height && count(box.top, box.bottom, (y) => inked(start + width * step, y)) >= 0.93 * height)
      width++;
    const beside = start + (width + 1) * step;
    const isBracket = inked(beside, box.top) && inked(beside, box.bottom - 1);
    return width <= CARET_SHAPE * height && !isBracket ? width : 0;
  };
  const [first, last] = [barAt(box.left, 1), barAt(box.right - 1, -1)];
  const rest = first + last > 0 ? boxOf(ink, box.left + first, box.right - last) : undefined;
  if (!rest || rest.right - rest.left < height / 3) return box;
  const rows = Array.from({ length: height }, (_, y) => count(rest.left, rest.right, (x) => inked(x, box.top + y)));
  const busy = 0.35 * Math.max(...rows);
  const baseline = rows.findLastIndex((row) => row >= busy) + 1;
  // The stem of a p goes below the baseline too, so a bar counts only if it is taller than all the text.
  return baseline < 0.9 * height && baseline > 0.65 * height && rest.top > box.top ? rest : box;
}

const padded = ({ left, top, right, bottom }: Rect) => ({
  left: left - 1,
  top: top - 1,
  right: right + 1,
  bottom: bottom + 1,
});

/** The part of a line's ink that is text, with a pixel to spare. It is the same whether a caret is on or off. */
function textBoxOf(ink: Bitmap): Rect | undefined {
  const box = boxOf(ink, 0, ink.width);
  return box && padded(withoutCaret(ink, box));
}

/** The same in any script. Many of their characters end in a bar, as 제 does, so a caret must stand well out. */
export function anyTextBoxOf(ink: Bitmap): Rect | undefined {
  const [text, all] = [textBoxOf(ink), boxOf(ink, 0, ink.width)];
  return all && text && heightOf(text) > TEXT_BESIDE_CARET * heightOf(all) + 2 ? padded(all) : text;
}

/** Whether the ink crosses its box as often as letters do. A bar or a rule would take as long to read as a paragraph. */
function hasStrokes({ width, pixels }: Bitmap, { left, top, right, bottom }: Rect): boolean {
  const crossingsAt = (share: number, level: number) => {
    const row = Math.floor(top + (bottom - top) * share) * width;
    let count = 0;
    for (let x = left + 1, wasInked = false; x < right - 1; x++) {
      const inked = (pixels[row + x] as number) >= level;
      if (inked && !wasInked) count++;
      wasInked = inked;
    }
    return count;
  };
  // A line may be partly grey, as a suggestion is where it repeats the query.
  const levels = right - left > 4.5 * (bottom - top) ? [128, INKED] : [128];
  const crossings = [0.3, 0.5, 0.7].flatMap((share) => levels.map((level) => crossingsAt(share, level)));
  return Math.max(...crossings) >= (MIN_STROKES * (right - left)) / (bottom - top);
}

export function latinBoxOf(ink: Bitmap): Rect | undefined {
  const box = textBoxOf(ink);
  return box && hasStrokes(ink, box) ? box : undefined;
}
