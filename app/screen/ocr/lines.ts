import { heightOf, intersect, overlaps, shareIn, union, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';
import { type Bitmap, type Blob, blobsOf } from './blobs.ts';
import { marksWith, type Reach } from './grow.ts';
import { levelled } from './level.ts';
import { inkOf } from './strip.ts';
import { type Tone, toneOf } from './tone.ts';
import { anyTextBoxOf, latinBoxOf } from './trim.ts';

/** Blobs of one tone that stand in a row, as the letters of one label do. */
export interface Line {
  rect: Rect;
  /** The picture that it was found in. */
  grey: Bitmap;
  tone: Tone;
  blobs: Rect[];
  /** The height of its tallest blob. */
  tallest: number;
}

export interface Layout {
  /** By the rules of Latin letters. */
  lines: Line[];
  /** Those, and what the rules left out. */
  seeds: Line[];
  /** A line with all that would belong to it in another script. */
  wholeOf(line: Line, reach: Reach): Line;
}

export const shapeOf = ({ rect }: Line) => widthOf(rect) / heightOf(rect);

/** Text heights, as shares of the screen's short side. */
const MIN_HEIGHT_SHARE = 0.009;
const MAX_HEIGHT_SHARE = 0.2;
const MIN_HEIGHT_PX = 5;
/** A wider gap than this, in line heights, parts two labels. */
const MAX_GAP = 0.75;
const MAX_ICONS = 4;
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

/** Whether a blob keeps to its own border, as the outline of a button or a key does, and as an O does. */
function isRing(blob: Blob): boolean {
  const inset = Math.min(heightOf(blob), widthOf(blob)) * 0.3;
  const { runs } = blob;
  for (let at = 0; at < runs.length; at += 3) {
    const y = runs[at] as number;
    const inRows = y > blob.top + inset && y < blob.bottom - inset;
    if (inRows && (runs[at + 2] as number) > blob.left + inset && (runs[at + 1] as number) < blob.right - inset)
      return false;
  }
  return true;
}

const inside = (inner: Rect, outer: Rect) =>
  inner.top > outer.top && inner.bottom < outer.bottom && inner.left > outer.left && inner.right < outer.right;

/** Leaves out the outlines around text, and the inner edges of letters. */
function withoutOutlines(pieces: Piece[], minHeight: number): Piece[] {
  const dropped = new Set<Piece>();
  for (const outer of pieces) {
    const height = heightOf(outer.rect);
    if (height < 1.5 * minHeight) continue;
    const held = pieces.filter(({ rect }) => inside(rect, outer.rect));
    const letters = held
      .map(({ rect }): Rect => rect)
      .filter((rect) => heightOf(rect) >= Math.max(minHeight, height / 8));
    const wide = widthOf(outer.rect) > 1.4 * height;
    const roomy = height > 4 * minHeight && letters.length > 0 && heightOf(letters.reduce(union)) < 0.45 * height;
    const faint = held.some(({ rect }) => rect.peak > 2 * outer.rect.peak);
    if (faint || ((wide || roomy) && isRing(outer.rect)) || letters.length > (2 * widthOf(outer.rect)) / height + 2)
      dropped.add(outer);
    else for (const piece of held) if (piece.tone.contrast * outer.tone.contrast < 0) dropped.add(piece);
  }
  return pieces.filter((piece) => !dropped.has(piece));
}

type Piece = Line & { rect: Blob };

function sameTone({ tone: a }: Line, { tone: b }: Line, ratio: number): boolean {
  const share = a.contrast / b.contrast;
  return share > 1 / ratio && share < ratio && Math.abs(a.ground - b.ground) < Math.abs(a.contrast);
}

function continues(line: Line, next: Line): boolean {
  const [a, b] = [line.rect, next.rect];
  const [low, high] = [Math.min(line.tallest, next.tallest), Math.max(line.tallest, next.tallest)];
  const shared = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return (
    b.left - a.right <= MAX_GAP * Math.min(high, 1.5 * low) &&
    shared > 0.6 * low &&
    high < 2.2 * low &&
    heightOf(a) + heightOf(b) - shared < 1.5 * high &&
    sameTone(line, next, 2.5) &&
    !(line.blobs.length === 1 && widthOf(a) > 0.7 * heightOf(a) && standsBeside(a, b))
  );
}

/** Whether `mark` is a dot, an accent, a comma or a dash of the line. */
function punctuates(line: Line, mark: Line): boolean {
  const { rect, tallest } = line;
  return (
    mark.rect.top > rect.top - 0.5 * tallest &&
    mark.rect.bottom < rect.bottom + 0.3 * tallest &&
    heightOf(mark.rect) < 0.6 * tallest &&
    widthOf(mark.rect) < 1.5 * tallest &&
    overlaps(mark.rect, {
      ...rect,
      left: rect.left - 0.6 * tallest,
      right: rect.right + 0.6 * tallest,
      top: rect.top - 0.25 * tallest,
    }) &&
    heightOf(union(rect, mark.rect)) < 1.7 * tallest &&
    sameTone(line, mark, 3)
  );
}

function join(line: Line, other: Line): void {
  if (other.tallest > 0.8 * line.tallest) line.tone = other.tone;
  line.rect = union(line.rect, other.rect);
  line.tallest = Math.max(line.tallest, other.tallest);
  line.blobs.push(...other.blobs);
}

const fromLeft = (a: Line, b: Line) => a.rect.left - b.rect.left;

/** Joins each piece, from left to right, to a line that it continues. */
function chain(pieces: Line[]): Line[] {
  const lines: Line[] = [];
  let open: Line[] = [];
  for (const piece of pieces.toSorted(fromLeft)) {
    const line = open.find((candidate) => continues(candidate, piece));
    if (line) join(line, piece);
    else {
      open = open.filter(({ rect, tallest }) => piece.rect.left - rect.right <= 2 * tallest);
      open.push(piece);
      lines.push(piece);
    }
  }
  return lines;
}

/** Whether a blob is an icon or a caret beside this text: no letter reaches both above and below its neighbours. */
function standsBeside(blob: Rect, text: Rect): boolean {
  const [above, below] = [(text.top - blob.top) / heightOf(text), (blob.bottom - text.bottom) / heightOf(text)];
  const gap = Math.max(text.left - blob.right, blob.left - text.right) / heightOf(text);
  const shape = widthOf(blob) / heightOf(blob);
  const protrudes = Math.min(above, below) > 0.05 || below > 0.45;
  return protrudes && (shape < 0.18 || (shape < 1.4 && gap > 0.3));
}

/** The line as text alone, and the icons that were at its ends. Those may yet be digits. */
function withoutIcons(line: Line): [text: Line, ...icons: Line[]] {
  const blobs = line.blobs
    .filter((blob) => !line.blobs.some((outer) => inside(blob, outer)))
    .sort((a, b) => a.left - b.left);
  const part = (own: Rect[]): Line => ({
    ...line,
    blobs: own,
    rect: own.reduce(union),
    tallest: Math.max(...own.map(heightOf)),
  });
  for (let count = 1; count <= Math.min(MAX_ICONS, blobs.length - 1); count++) {
    for (const [icons, rest] of [
      [blobs.slice(0, count), blobs.slice(count)],
      [blobs.slice(-count), blobs.slice(0, -count)],
    ] as [Rect[], Rect[]][]) {
      const text = part(rest);
      const isText = widthOf(text.rect) > 1.8 * heightOf(text.rect) && heightOf(text.rect) > 0.4 * line.tallest;
      if (isText && icons.every((blob) => standsBeside(blob, text.rect))) return [...withoutIcons(text), part(icons)];
    }
  }
  return [line];
}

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

function linesIn(grey: Bitmap): { lines: Line[]; rejects: Line[]; marks: Line[]; clutter: number } {
  const side = Math.min(grey.width, grey.height);
  const minHeight = Math.max(MIN_HEIGHT_PX, side * MIN_HEIGHT_SHARE);
  const blobs = blobsOf(grey, side * MAX_HEIGHT_SHARE);
  const marks = blobs
    .map((rect) => ({ rect, grey, tone: toneOf(grey, rect), blobs: [rect], tallest: heightOf(rect) }))
    .filter(({ tone }) => standsOut(tone, MAX_LETTER_SPREAD));
  const pieces = withoutOutlines(
    marks.map((mark) => ({ ...mark, blobs: [mark.rect] })),
    minHeight,
  );
  const isSmall = ({ tallest }: Line) => tallest < minHeight;
  const chained = chain(pieces.filter((piece) => !isSmall(piece))).sort((a, b) => widthOf(b.rect) - widthOf(a.rect));
  const lines: Line[] = [];
  for (const piece of [...chained, ...pieces.filter(isSmall).sort(fromLeft)]) {
    // Beside a large picture, a whole word is the size of a comma.
    const mayBeText = piece.tallest >= 1.5 * minHeight;
    const hosts = piece.blobs.length <= 3 ? lines.filter((line) => punctuates(line, piece)) : [];
    const [host] = hosts.sort((a, b) => a.tallest - b.tallest);
    if (host) join(host, piece);
    if (mayBeText || (!host && !isSmall(piece))) lines.push(piece);
  }
  // Punctuation may have closed the gap between two words.
  const parted = lines.map(withoutIcons);
  const rough = [
    ...chain(parted.map(([text]) => text)).flatMap(withoutIcons),
    ...parted.flatMap(([, ...icons]) => icons),
  ];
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
  return { lines, seeds, wholeOf };
}
