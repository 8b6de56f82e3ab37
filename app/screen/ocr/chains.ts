import { heightOf, overlaps, union, widthOf } from '../geometry.ts';
import type { Rect } from '../model.ts';
import type { Bitmap, Blob } from './blobs.ts';
import type { Tone } from './tone.ts';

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

/** A wider gap than this, in line heights, parts two labels. */
const MAX_GAP = 0.75;
const MAX_ICONS = 4;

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

export const inside = (inner: Rect, outer: Rect) =>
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

/** A line of one blob. */
export type Piece = Line & { rect: Blob };

export function sameTone({ tone: a }: Line, { tone: b }: Line, ratio: number): boolean {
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

export const fromLeft = (a: Line, b: Line) => a.rect.left - b.rect.left;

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

/** Joins marks into rough lines. A mark under `minHeight` can only be punctuation. */
export function chainsOf(marks: Piece[], minHeight: number): Line[] {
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
  return [...chain(parted.map(([text]) => text)).flatMap(withoutIcons), ...parted.flatMap(([, ...icons]) => icons)];
}
