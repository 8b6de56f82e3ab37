import type { Bitmap } from './blobs.ts';
import type { Word } from './labels.ts';

const MAX_BYTES = 24 * 1024 * 1024;
/** Video noise moves a pixel of ink by less than this, and another letter by more. */
const NOISE_LEVELS = 56;

interface Known {
  pixels: Uint8Array;
  words: Promise<Word[]>;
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

  get({ width, height, pixels }: Bitmap, read: () => Promise<Word[]>): Promise<Word[]> {
    const size = `${width}x${height}`;
    const sameSize = this.#known.get(size) ?? [];
    this.#known.delete(size);
    this.#known.set(size, sameSize);
    const known = sameSize.find((candidate) => looksAlike(candidate.pixels, pixels));
    if (known) return known.words;
    const words = read();
    sameSize.push({ pixels, words });
    this.#bytes += pixels.length;
    for (const [oldest, entries] of this.#known) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#known.delete(oldest);
      for (const entry of entries) this.#bytes -= entry.pixels.length;
    }
    return words;
  }
}
