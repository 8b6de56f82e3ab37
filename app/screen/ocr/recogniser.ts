import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import { overlaps } from '../geometry.ts';
import type { Rect } from '../model.ts';
import { type Bitmap, greyOf } from './blobs.ts';
import { isDoubtful, type Label, labelsOf, reconciled, tidied, type Word } from './labels.ts';
import { bundledFolder, type Languages } from './languages.ts';
import { type Line, linesOf } from './lines.ts';
import { withPrices } from './prices.ts';
import { inkOf, SETTINGS, type Setting, stripOf } from './strip.ts';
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
  readonly #tesseract: Worker;
  readonly #cache = new WordCache();

  private constructor(tesseract: Worker) {
    this.#tesseract = tesseract;
  }

  /** English is bundled. `folder` holds `CODE.traineddata` for each of the other languages. */
  static async start({ others, folder }: Languages): Promise<Recogniser> {
    const tesseract = await new Promise<Worker>((resolve, reject) => {
      const options = { langPath: bundledFolder(), cachePath: folder, cacheMethod: 'readOnly', errorHandler: reject };
      createWorker(['eng', ...others], OEM.LSTM_ONLY, options).then(resolve, reject);
    });
    await tesseract.setParameters({
      tessedit_pageseg_mode: PSM.RAW_LINE,
      tessedit_do_invert: '0',
      user_defined_dpi: '300',
    });
    return new Recogniser(tesseract);
  }

  async recognise({ rgba, width, height, regions }: Picture): Promise<Recognised> {
    const grey = greyOf(rgba, width, height);
    let linesRead = 0;
    const wordsIn = (rect: Rect, { tone }: Line) => {
      const ink = inkOf(grey, rect, tone);
      return this.#cache.get(ink, () => {
        linesRead++;
        return this.#read(ink);
      });
    };
    const lines = linesOf(grey).filter(({ rect }) => regions?.some((region) => overlaps(region, rect)) ?? true);
    const labels = await Promise.all(
      lines.map(async (line) => {
        const words = await wordsIn(line.rect, line);
        return labelsOf(line, await withPrices(line, words, (rect) => wordsIn(rect, line)));
      }),
    );
    return { labels: tidied(labels.flat()), linesRead };
  }

  async #read(ink: Bitmap): Promise<Word[]> {
    const words = await this.#readAs(ink, SETTINGS.first);
    return isDoubtful(words) ? reconciled(words, await this.#readAs(ink, SETTINGS.second)) : words;
  }

  async #readAs(ink: Bitmap, setting: Setting): Promise<Word[]> {
    const { file, toInk } = stripOf(ink, setting);
    const { data } = await this.#tesseract.recognize(file, {}, { text: false, tsv: true });
    return (data.tsv ?? '')
      .split('\n')
      .map((row) => row.split('\t'))
      .flatMap(([, , , , , , left, , width, , confidence, text]) =>
        text?.trim()
          ? [
              {
                text: text.trim(),
                confidence: Number(confidence) / 100,
                left: toInk(Number(left)),
                right: toInk(Number(left) + Number(width)),
              },
            ]
          : [],
      );
  }
}
