import type { Bitmap } from './blobs.ts';
import type { Word } from './labels.ts';

const MAX_BYTES = 24 * 1024 * 1024;
/** Video noise moves a pixel of ink by less than this, and another letter by more. */
const NOISE_LEVELS = 56;

/** What a line has read as, in each way that it has been read. */
export type Readings = Record<string, Promise<Word[]>>;

interface Known {
  pixels: Uint8Array;
  readings: Readings;
}

function looksAlike(a: Uint8Array, b: Uint8Array): boolean {
  for (let at = 0; at < a.length; at++)
    if (Math.abs((a[at] as number) - (b[at] as number)) > NOISE_LEVELS) return false;
  return true;
}

/** What each line of ink has read as. It goes by looks and not by place, so a row that scrolled is still known. */
export class WordCache {
  /** By size, least recently used first. */
  readonly #known = new Map<string, Known[]>();
  #bytes = 0;

  readingsOf({ width, height, pixels }: Bitmap): Readings {
    const size = `${width}x${height}`;
    const sameSize = this.#known.get(size) ?? [];
    this.#known.delete(size);
    this.#known.set(size, sameSize);
    const known = sameSize.find((candidate) => looksAlike(candidate.pixels, pixels));
    if (known) return known.readings;
    const readings = {};
    sameSize.push({ pixels, readings });
    this.#bytes += pixels.length;
    for (const [oldest, entries] of this.#known) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#known.delete(oldest);
      for (const entry of entries) this.#bytes -= entry.pixels.length;
    }
    return readings;
  }
}
