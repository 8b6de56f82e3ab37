import type { Rect } from '../model.ts';

/** One byte for each pixel, row after row. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Edge pixels that touch: a letter, a word, an icon or an outline. */
export interface Blob extends Rect {
  /** Its sharpest step in brightness. */
  peak: number;
  /** The row, start and end of each of its runs of pixels. */
  runs: number[];
}

/** Disabled text steps by little more than this. */
const FAINTEST_EDGE = 12;
/** Edges this much weaker than a blob's sharpest are the picture behind it, or a codec's ringing. */
const WEAK_SHARE = 0.22;
const SHARPEST_USEFUL_EDGE = 110;

/** Most rows of a screen repeat the row above, and comparing them is many times quicker than computing them. */
function repeatsAbove(bytes: Uint8Array, stride: number, y: number): boolean {
  const row = (at: number) => bytes.subarray(at * stride, (at + 1) * stride);
  return y > 0 && Buffer.compare(row(y - 1), row(y)) === 0;
}

export function greyOf(rgba: Uint8Array, width: number, height: number): Bitmap {
  const pixels = new Uint8Array(width * height);
  const words = new DataView(rgba.buffer, rgba.byteOffset);
  for (let y = 0; y < height; y++) {
    const start = y * width;
    if (repeatsAbove(rgba, width * 4, y)) {
      pixels.copyWithin(start, start - width, start);
      continue;
    }
    for (let at = start; at < start + width; at++) {
      const word = words.getInt32(at * 4, true);
      pixels[at] = ((word & 255) * 77 + ((word >> 8) & 255) * 150 + ((word >> 16) & 255) * 29) >> 8;
    }
  }
  return { width, height, pixels };
}

/**
 * Each pixel's larger step to its right and lower neighbours, and the runs of the steps that count.
 * Text of any colour on any ground has such edges.
 */
function edgesOf({ width, height, pixels }: Bitmap): { edges: Bitmap; runs: number[] } {
  const steps = new Uint8Array(pixels.length);
  const words = new DataView(pixels.buffer);
  const runs: number[] = [];
  for (let y = 0; y < height - 1; y++) {
    const row = y * width;
    for (let at = row, end = row + width - 1; at < end; at++) {
      while (at + 4 < end) {
        const four = words.getInt32(at, true);
        if (four !== words.getInt32(at + 1, true) || four !== words.getInt32(at + width, true)) break;
        at += 4;
      }
      const here = pixels[at] as number;
      const step = Math.max(
        Math.abs((pixels[at + 1] as number) - here),
        Math.abs((pixels[at + width] as number) - here),
      );
      if (step <= FAINTEST_EDGE) continue;
      steps[at] = step;
      if (at > row && steps[at - 1] !== 0) runs[runs.length - 1] = at - row + 1;
      else runs.push(y, at - row, at - row + 1);
    }
  }
  return { edges: { width, height, pixels: steps }, runs };
}

/** The blobs that the edges above `threshold` form inside some runs, by union-find over runs. */
function label({ width, pixels }: Bitmap, within: number[], threshold: number): Blob[] {
  const runs: number[] = [];
  const peaks: number[] = [];
  const parents: number[] = [];
  const rootOf = (run: number): number => {
    let at = run;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at] as number] as number;
      at = parents[at] as number;
    }
    return at;
  };
  let above = 0;
  for (let span = 0; span < within.length; span += 3) {
    const y = within[span] as number;
    const limit = within[span + 2] as number;
    const row = y * width;
    for (let x = within[span + 1] as number; x < limit; x++) {
      if ((pixels[row + x] as number) <= threshold) continue;
      const start = x;
      let peak = 0;
      for (; x < limit && (pixels[row + x] as number) > threshold; x++)
        peak = Math.max(peak, pixels[row + x] as number);
      const run = parents.length;
      parents.push(run);
      peaks.push(peak);
      runs.push(y, start, x);
      while (
        (runs[above * 3] as number) < y - 1 ||
        (runs[above * 3] === y - 1 && (runs[above * 3 + 2] as number) < start)
      )
        above++;
      for (let other = above; runs[other * 3] === y - 1 && (runs[other * 3 + 1] as number) <= x; other++) {
        parents[rootOf(run)] = rootOf(other);
      }
    }
  }
  const blobs: Blob[] = [];
  const byRoot = new Array<Blob | undefined>(parents.length);
  for (let run = 0; run < parents.length; run++) {
    const y = runs[run * 3] as number;
    const start = runs[run * 3 + 1] as number;
    const end = runs[run * 3 + 2] as number;
    const root = rootOf(run);
    let blob = byRoot[root];
    if (!blob) {
      blob = { left: start, top: y, right: end, bottom: y, peak: 0, runs: [] };
      byRoot[root] = blob;
      blobs.push(blob);
    }
    blob.left = Math.min(blob.left, start);
    blob.right = Math.max(blob.right, end);
    blob.bottom = y + 1;
    blob.peak = Math.max(blob.peak, peaks[run] as number);
    blob.runs.push(y, start, end);
  }
  return blobs;
}

/** The blobs no taller than `maxHeight`. A taller one is a picture, and is searched for sharper edges inside it. */
export function blobsOf(grey: Bitmap, maxHeight: number): Blob[] {
  const { edges, runs } = edgesOf(grey);
  const found: Blob[] = [];
  const search = (within: number[], threshold: number) => {
    for (const blob of label(edges, within, threshold)) {
      const height = blob.bottom - blob.top;
      const weak = blob.peak * WEAK_SHARE;
      if (height > maxHeight) {
        if (threshold < SHARPEST_USEFUL_EDGE) search(blob.runs, threshold * 1.8);
      } else if (weak > threshold * 1.3 && height > 4) search(blob.runs, weak);
      else if (blob.runs.length > 3 || blob.right - blob.left > 1) found.push(blob);
    }
  };
  search(runs, FAINTEST_EDGE);
  return found;
}
