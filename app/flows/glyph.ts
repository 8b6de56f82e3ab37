import { imageOf } from '../screen/frame.ts';
import type { Frame, Point } from '../screen/model.ts';

const CELLS = 12;
/** Of the screen's shorter side: about one touch target. */
const SIDE = 0.12;
/** A patch whose levels vary by less than this is one flat colour, but for a video codec's noise. */
const FLAT_LEVELS = 3;
const MIN_CORRELATION = 0.9;

/** What is drawn around a point, given in shares of the screen, as a few grey cells in base64. */
export async function glyphAt(frame: Frame, { x, y }: Point): Promise<string> {
  const side = Math.ceil(SIDE * Math.min(frame.width, frame.height));
  const start = (share: number, size: number) =>
    Math.round(Math.min(Math.max(share * size - side / 2, 0), size - side));
  const patch = { left: start(x, frame.width), top: start(y, frame.height), width: side, height: side };
  const cells = (await imageOf(frame)).extract(patch).resize(CELLS, CELLS).removeAlpha().greyscale().raw();
  return (await cells.toBuffer()).toString('base64');
}

/** By correlation, so that a change of brightness or to a dark theme does not count. */
export function sameGlyph(a: string, b: string): boolean {
  const [ours = [], theirs = []] = [a, b].map((glyph) => {
    const levels = [...Buffer.from(glyph, 'base64')];
    const mean = levels.reduce((sum, level) => sum + level, 0) / levels.length;
    return levels.map((level) => level - mean);
  });
  const spreads = [ours, theirs].map((levels) => Math.hypot(...levels));
  if (spreads.some((spread) => spread < FLAT_LEVELS * CELLS))
    return spreads.every((spread) => spread < 2 * FLAT_LEVELS * CELLS);
  const product = ours.reduce((sum, level, cell) => sum + level * (theirs[cell] ?? 0), 0);
  return Math.abs(product) >= MIN_CORRELATION * spreads.reduce((all, spread) => all * spread);
}
