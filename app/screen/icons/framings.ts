import { heightOf, intersect, shareIn, union, widthOf } from '../geometry.ts';
import { areaOf, centreOf, contains, type Point, type Rect } from '../model.ts';
import { type Bitmap, type Blob, blobsOf } from '../ocr/blobs.ts';
import { type Crop, toCrop } from './crop.ts';

// Lengths are in layout points.
/** How far a finger may be from what it means. */
const REACH = 14;
const LARGEST_BUTTON = 76;
/** From loose to tight: the widest gap between the parts of one glyph, and the size that they may add up to. */
const JOINS = [
  { gap: 8, size: 38 },
  { gap: 6, size: 27 },
  { gap: 2.5, size: 30 },
  { gap: 0, size: 30 },
];
/** Half the side of what is looked at when the marks at the point have no outline of their own. */
const PLAIN_RADIUS = 16;
/** Marks this much fainter than a glyph are the picture behind it. */
const FAINT_SHARE = 0.3;
const MOST_FRAMINGS = 5;
/** Greys within this of the ground have their contrast doubled. */
const NEAR_GROUND = 28;

export const sideOf = (rect: Rect): number => Math.max(widthOf(rect), heightOf(rect));

function gapBetween(a: Rect, b: Rect): number {
  const across = Math.max(0, a.left - b.right, b.left - a.right);
  const down = Math.max(0, a.top - b.bottom, b.top - a.bottom);
  return Math.sqrt(across * across + down * down);
}

function squareAround({ x, y }: Point, radius: number): Rect {
  return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
}

function encloses(outer: Rect, inner: Rect): boolean {
  return outer.left < inner.left && outer.top < inner.top && outer.right > inner.right && outer.bottom > inner.bottom;
}

function stretched({ width, height, pixels }: Bitmap): Bitmap {
  const counts = new Int32Array(256);
  for (let at = 0; at < pixels.length; at += 7) (counts[pixels[at] as number] as number)++;
  const ground = counts.indexOf(Math.max(...counts));
  const farSlope = (255 - 4 * NEAR_GROUND) / (255 - 2 * NEAR_GROUND);
  const levels = new Uint8Array(256);
  for (let grey = 1, level = 0; grey < 256; grey++) {
    level += Math.abs(grey - 0.5 - ground) < NEAR_GROUND ? 2 : farSlope;
    levels[grey] = level;
  }
  const result = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) result[at] = levels[pixels[at] as number] as number;
  return { width, height, pixels: result };
}

/** The pale track of a switch that is off has an unbroken outline only at a contrast that also brings out JPEG noise. */
function paleTracks(crop: Crop): Blob[] {
  return blobsOf(stretched(crop), LARGEST_BUTTON * crop.unit).filter((blob) => {
    const [width, height] = [widthOf(blob) / crop.unit, heightOf(blob) / crop.unit];
    return width > 30 && width < LARGEST_BUTTON && width > height * 1.3 && width < height * 2.6;
  });
}

function distanceToEdges({ runs }: Blob, { x, y }: Point): number {
  let least = Infinity;
  for (let at = 0; at < runs.length; at += 3) {
    const across = Math.max(0, (runs[at + 1] as number) - x, x - (runs[at + 2] as number));
    least = Math.min(least, across ** 2 + ((runs[at] as number) - y) ** 2);
  }
  return Math.sqrt(least);
}

/** The seed with its neighbours, nearest first, for as long as they could be one glyph. */
function joined(seed: Blob, parts: Blob[], gap: number, size: number): Rect {
  const largest = Math.max(size, sideOf(seed) * 1.15);
  let rect: Rect = seed;
  let rest = parts.filter((part) => part.peak >= seed.peak * FAINT_SHARE);
  for (;;) {
    rest = rest.filter((part) => shareIn(part, rect) < 1 && sideOf(union(rect, part)) <= largest);
    const next = leastBy(rest, (part) => gapBetween(rect, part));
    if (!next || gapBetween(rect, next) > gap) return rect;
    rect = union(rect, next);
  }
}

function leastBy(blobs: Blob[], cost: (blob: Blob) => number): Blob | undefined {
  const costs = blobs.map(cost);
  return blobs[costs.indexOf(Math.min(...costs))];
}

/** The groups around the outermost part at the finger, then those inside that part. */
function groupsAt(parts: Blob[], finger: Rect, reach: number, unit: number): Rect[] {
  const near = parts.filter((part) => gapBetween(part, finger) <= reach);
  const outermost = near.filter((part) => !near.some((other) => encloses(other, part)));
  // A large, sharp mark wins over a speck that is a little nearer.
  const weightOf = (part: Blob) => Math.min(sideOf(part), 20 * unit) / 5 + (part.peak / 40) * unit;
  const seed = leastBy(outermost, (part) => gapBetween(part, finger) - weightOf(part));
  if (!seed) return [];
  const inside = parts.filter((part) => encloses(seed, part));
  return [
    ...JOINS.map(({ gap, size }) => joined(seed, parts, gap * unit, size * unit)),
    ...groupsAt(inside, finger, Infinity, unit),
  ];
}

/**
 * The rectangles of a crop that may be the glyph at a point, from the widest to the closest: a button before the glyph
 * on it, an arrow with the bar under it before the arrow alone. Empty when nothing is drawn there.
 * `point` and `within` are in the picture's pixels.
 */
export function framingsOf(crop: Crop, point: Point, within?: Rect): Rect[] {
  const { unit, width, height } = crop;
  const finger = toCrop(crop, squareAround(point, 0));
  const centre = centreOf(finger);
  const whole = { left: 0, top: 0, right: width - 1, bottom: height - 1 };
  const bounds = within ? toCrop(crop, within) : whole;
  const reach = REACH * unit * (within ? 2 : 1);
  const blobs = [...blobsOf(crop, LARGEST_BUTTON * unit), ...paleTracks(crop)];
  const isPart = (blob: Blob) => encloses(whole, blob) && sideOf(blob) <= LARGEST_BUTTON * unit;
  const parts = blobs.filter((blob) => isPart(blob) && contains(bounds, centreOf(blob)));
  const groups = groupsAt(parts, finger, reach, unit);

  const plain = intersect(squareAround(centre, PLAIN_RADIUS * unit), whole);
  if (!groups[0]) return blobs.some((blob) => distanceToEdges(blob, centre) <= REACH * unit) ? [plain] : [];
  // A slider, a long word or a photograph runs out of the crop.
  const sprawl = Math.min(...blobs.filter((blob) => !isPart(blob)).map((blob) => distanceToEdges(blob, centre)));
  // Edges start one pixel before the ink.
  const framings = groups.map(({ left, top, right, bottom }) => ({ left: left + 1, top: top + 1, right, bottom }));
  const distinct: Rect[] = sprawl + 2 * unit < gapBetween(groups[0], finger) ? [plain] : [];
  for (const rect of framings) {
    const isSeen = distinct.some((seen) => areaOf(intersect(seen, rect)) >= 0.9 * areaOf(union(seen, rect)));
    if (!isSeen) distinct.push(rect);
  }
  return distinct.slice(0, MOST_FRAMINGS);
}
