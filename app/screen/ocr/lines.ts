import { heightOf, intersect, shareIn, union, widthOf } from '../geometry.ts';
import { type Bitmap, blobsOf } from './blobs.ts';
import { chainsOf, type Line, type Piece, sameTone } from './chains.ts';
import { marksWith, type Reach } from './grow.ts';
import { levelled } from './level.ts';
import { roughPartsOf } from './parts.ts';
import { inkOf } from './strip.ts';
import { type Tone, toneOf } from './tone.ts';
import { anyTextBoxOf, latinBoxOf } from './trim.ts';

export interface Layout {
  /** By the rules of Latin letters. */
  lines: Line[];
  /** Those, and what the rules left out. */
  seeds: Line[];
  /** A line with all that would belong to it in another script. */
  wholeOf(line: Line, reach: Reach): Line;
  /** The labels that a line may have swallowed, if it is more than one. */
  partsOf(line: Line): Line[];
}

export const shapeOf = ({ rect }: Line) => widthOf(rect) / heightOf(rect);

/** Whether a line is as high up as a status bar, whose icons read as short words. An iPhone's is the tallest. */
export const inStatusBar = ({ rect, grey }: Line) => rect.bottom < 0.12 * Math.min(grey.width, grey.height);

/** Text heights, as shares of the screen's short side. */
const MIN_HEIGHT_SHARE = 0.009;
const MAX_HEIGHT_SHARE = 0.2;
const MIN_HEIGHT_PX = 5;
/** This many blobs with no even ground mean a photo. */
const PHOTO_CLUTTER = 300;
const WHITE = 190;
const MIN_CONTRAST = 18;
/** The ground varies by less than these shares of the contrast: around a letter, with its neighbours, and a line. */
const MAX_LETTER_SPREAD = 0.6;
const MAX_LINE_SPREAD = 0.2;
/** Any scrap of a photo passes for a lone character, so one must stand on a plain ground. */
const MAX_LONE_SPREAD = 0.1;

const standsOut = ({ contrast, spread }: Tone, maxSpread: number) =>
  Math.abs(contrast) >= MIN_CONTRAST && spread <= maxSpread * Math.abs(contrast);

/** The line cut to its ink, if it stands on an even ground and passes for text. */
function trimmed(rough: Line, textBoxOf: typeof latinBoxOf): Line[] {
  const tone = toneOf(rough.grey, rough.rect);
  const isUneven = standsOut(tone, MAX_LETTER_SPREAD) && !standsOut(tone, MAX_LONE_SPREAD);
  const flat = isUneven ? levelled(rough.grey, rough.rect, tone) : undefined;
  const grey = flat ?? rough.grey;
  const line = { ...rough, grey, tone: flat ? toneOf(flat, rough.rect) : tone };
  if (!standsOut(line.tone, shapeOf(line) > 1 ? MAX_LINE_SPREAD : MAX_LONE_SPREAD)) return [];
  const box = textBoxOf(inkOf(grey, line.rect, line.tone));
  if (!box) return [];
  const { left, top } = line.rect;
  const rect = { left: left + box.left, top: top + box.top, right: left + box.right, bottom: top + box.bottom };
  return [{ ...line, rect: intersect(rect, { left: 0, top: 0, right: grey.width, bottom: grey.height }) }];
}

function grown(line: Line, grey: Bitmap, marks: Line[], reach: Reach): Line {
  const { width, height } = grey;
  const alike = marks.filter((mark) => sameTone(line, mark, 2.5)).map(({ rect }) => rect);
  const blobs = marksWith(line.rect, alike, Math.min(width, height), reach);
  return trimmed({ ...line, grey, blobs, rect: blobs.reduce(union, blobs[0] ?? line.rect) }, anyTextBoxOf)[0] ?? line;
}

const minHeightIn = ({ width, height }: Bitmap) => Math.max(MIN_HEIGHT_PX, Math.min(width, height) * MIN_HEIGHT_SHARE);

function linesIn(grey: Bitmap): { lines: Line[]; rejects: Line[]; marks: Piece[]; clutter: number } {
  const side = Math.min(grey.width, grey.height);
  const blobs = blobsOf(grey, side * MAX_HEIGHT_SHARE);
  const marks = blobs
    .map((rect) => ({ rect, grey, tone: toneOf(grey, rect), blobs: [rect], tallest: heightOf(rect) }))
    .filter(({ tone }) => standsOut(tone, MAX_LETTER_SPREAD));
  const rough = chainsOf(marks, minHeightIn(grey));
  const found = rough.map((line) => trimmed(line, latinBoxOf));
  const rejects = rough.filter((line, at) => !found[at]?.length && standsOut(line.tone, MAX_LONE_SPREAD));
  return { lines: found.flat(), rejects, marks, clutter: blobs.length - marks.length };
}

/**
 * Over a photo, as on a home screen, the edges of letters are lost among the photo's own, so the picture is searched
 * again with all but its white turned black.
 */
function withWhiteText(lines: Line[], grey: Bitmap): Line[] {
  const levels = Uint8ClampedArray.from({ length: 256 }, (_, level) => (255 * (level - WHITE)) / (255 - WHITE));
  const pixels = new Uint8Array(grey.pixels.length);
  for (let at = 0; at < pixels.length; at++) pixels[at] = levels[grey.pixels[at] as number] as number;
  const isKnown = ({ rect }: Line) =>
    lines.some((line) => shareIn(rect, line.rect) > 0.7 && heightOf(line.rect) < 2 * heightOf(rect));
  const white = linesIn({ ...grey, pixels }).lines.filter(
    (line) => line.tone.contrast > 180 && widthOf(line.rect) > 1.8 * heightOf(line.rect) && !isKnown(line),
  );
  return [...lines.filter(({ rect }) => !white.some((line) => shareIn(rect, line.rect) > 0.7)), ...white];
}

/** Everything in a picture that is shaped like a label. */
export function layoutOf(grey: Bitmap): Layout {
  const { lines: plain, rejects, marks, clutter } = linesIn(grey);
  const lines = clutter < PHOTO_CLUTTER ? plain : withWhiteText(plain, grey);
  const wholes = { near: new Map<Line, Line>(), far: new Map<Line, Line>() };
  const seeds = [...lines, ...rejects];
  const wholeOf = (line: Line, reach: Reach) => {
    const isWhite = lines.includes(line) && !plain.includes(line);
    const whole = wholes[reach].get(line) ?? (isWhite ? line : grown(line, grey, marks, reach));
    wholes[reach].set(line, whole);
    return whole;
  };
  const partsOf = (line: Line) =>
    roughPartsOf(line, marks, minHeightIn(grey)).flatMap((part) => trimmed(part, latinBoxOf));
  return { lines, seeds, wholeOf, partsOf };
}
