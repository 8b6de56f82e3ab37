import { overlaps } from '../geometry.ts';
import type { Rect } from '../model.ts';
import { AccentFinder } from './accents.ts';
import { greyOf } from './blobs.ts';
import type { Line } from './chains.ts';
import { type Label, labelsOf, tidied } from './labels.ts';
import { layoutOf, shapeOf } from './lines.ts';
import { isSignal } from './lookalikes.ts';
import { liesIn, linesInScript } from './other-lines.ts';
import { withPrices } from './prices.ts';
import { Reader } from './reader.ts';
import { recut } from './recut.ts';
import { ScriptFinder } from './scripts.ts';
import type { Tesseract } from './tesseract.ts';
import { WordCache } from './word-cache.ts';

export interface Picture {
  rgba: Uint8Array;
  width: number;
  height: number;
  /** Only lines that touch one of these are read. */
  regions?: Rect[];
}

export interface Recognised {
  labels: Label[];
  /** How many lines had to be read, since they had not been seen before. */
  linesRead: number;
}

/** Finds the lines in a picture itself, and has Tesseract read only those that it has not met before, anywhere. */
export class Recogniser {
  readonly #tesseract: Tesseract;
  readonly #cache = new WordCache();
  readonly #scripts = new ScriptFinder();
  readonly #accents = new AccentFinder();

  constructor(tesseract: Tesseract) {
    this.#tesseract = tesseract;
  }

  async recognise({ rgba, width, height, regions }: Picture): Promise<Recognised> {
    const reader = new Reader(this.#tesseract, this.#cache);
    const isAsked = ({ rect }: Line) => regions?.some((region) => overlaps(region, rect)) ?? true;
    const all = layoutOf(greyOf(rgba, width, height));
    // The longest first, so that no engine is left with one at the end.
    const lines = all.lines.filter(isAsked).sort((a, b) => shapeOf(b) - shapeOf(a));
    const layout = { ...all, lines, seeds: all.seeds.filter(isAsked) };
    const english = await Promise.all(lines.map(async (line) => ({ line, words: await reader.english(line) })));
    const script = await this.#scripts.scriptOf(english, layout, reader);
    const others = script ? await linesInScript(script, layout, reader) : [];
    const left = english.filter(({ line }) => !others.some((other) => liesIn(line, other.line)));
    const cut = (await Promise.all(left.map((read) => recut(read, layout, reader)))).flat();
    const latin = script ? cut : await this.#accents.withAccents(cut, reader);
    const labels = await Promise.all(
      [...latin, ...others].map(async ({ line, words }) =>
        labelsOf(line, await withPrices(line, words, (rect) => reader.english({ ...line, rect }))).filter(
          (label) => !isSignal(line, label),
        ),
      ),
    );
    return { labels: tidied(labels.flat()), linesRead: reader.linesRead };
  }
}
