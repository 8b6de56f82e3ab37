import { heightOf, shareIn, union, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';
import { chainsOf, fromLeft, inside, type Line, type Piece } from './chains.ts';

/** No letter holds this many marks. */
const FRAMED_LETTERS = 3;
/** The letters of a word are closer than this, as a share of their height. */
const LETTER_GAP = 0.4;
/** A mark under this share of a word's height is its punctuation. */
const PUNCTUATION = 0.3;
/** Words of one label have their tops or their feet level to within this share of their height. */
const LEVEL = 0.1;
/** A word with both a capital and a tail is less than this much taller than one with either. */
const MAX_RATIO = 1.4;

/** Joins each line to the one before it where `belongs` says so. */
function runsOf(lines: Line[], belongs: (run: Rect, next: Rect) => boolean): Line[] {
  const runs: Line[] = [];
  for (const next of lines) {
    const run = runs.at(-1);
    if (run && belongs(run.rect, next.rect))
      runs[runs.length - 1] = { ...run, rect: union(run.rect, next.rect), blobs: [...run.blobs, ...next.blobs] };
    else runs.push(next);
  }
  return runs;
}

function sameLabel(a: Rect, b: Rect): boolean {
  const [low, high] = [Math.min(heightOf(a), heightOf(b)), Math.max(heightOf(a), heightOf(b))];
  const level = Math.min(Math.abs(a.top - b.top), Math.abs(a.bottom - b.bottom)) <= LEVEL * low;
  return (level && high < MAX_RATIO * low) || (low < PUNCTUATION * high && heightOf(b) === low && widthOf(b) < high);
}

/**
 * Another way to cut a line that reads badly. What was taken for its letters may be tiles with words on them, or words
 * beside a tick box, a flag or a larger price. Empty if there is no other way.
 */
export function roughPartsOf(line: Line, marks: Piece[], minHeight: number): Line[] {
  const own = marks.filter(({ rect }) => shareIn(rect, line.rect) > 0.8);
  const heldBy = (frame: Rect) => own.filter(({ rect }) => inside(rect, frame));
  const frames = line.blobs.filter(
    (blob) => heldBy(blob).filter(({ tallest }) => tallest >= minHeight).length >= FRAMED_LETTERS,
  );
  const loose = own.filter(({ rect }) => line.blobs.includes(rect) && !frames.some((it) => shareIn(rect, it) > 0.8));
  const heights = loose.map(({ tallest }) => tallest).filter((height) => height >= minHeight);
  const usual = heights.sort((a, b) => a - b)[heights.length >> 1] ?? 0;
  const words = runsOf(loose.sort(fromLeft), (a, b) => b.left - a.right < LETTER_GAP * usual);
  const labels = runsOf(words, sameLabel);
  if (frames.length === 0 && labels.length < 2) return [];
  const parts = [...frames.flatMap((frame) => chainsOf(heldBy(frame), minHeight)), ...labels];
  return parts.filter(({ blobs, rect }) => blobs.length > 1 && heightOf(rect) >= 1.5 * minHeight);
}
