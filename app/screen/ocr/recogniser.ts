import { availableParallelism } from 'node:os';
import { createScheduler, createWorker, OEM, PSM, type Scheduler, type Worker } from 'tesseract.js';
import { heightOf, overlaps, widthOf } from '../geometry.ts';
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

/** More would save little time, and each has its own copy of the language data. */
const MAX_ENGINES = 3;

async function startEngine({ others, folder }: Languages): Promise<Worker> {
  const engine = await new Promise<Worker>((resolve, reject) => {
    const options = { langPath: bundledFolder(), cachePath: folder, cacheMethod: 'readOnly', errorHandler: reject };
    createWorker(['eng', ...others], OEM.LSTM_ONLY, options).then(resolve, reject);
  });
  await engine.setParameters({ tessedit_pageseg_mode: PSM.RAW_LINE, tessedit_do_invert: '0', user_defined_dpi: '300' });
  return engine;
}

/** Engines that share out the lines. English is bundled; `folder` holds `CODE.traineddata` for the other languages. */
export async function startTesseract(languages: Languages): Promise<Scheduler> {
  const scheduler = createScheduler();
  const count = Math.min(MAX_ENGINES, availableParallelism());
  await Promise.all(Array.from({ length: count }, async () => scheduler.addWorker(await startEngine(languages))));
  return scheduler;
}

/** Finds the lines in a picture itself, and has Tesseract read only those that it has not met before, anywhere. */
export class Recogniser {
  readonly #tesseract: Scheduler;
  readonly #cache = new WordCache();

  constructor(tesseract: Scheduler) {
    this.#tesseract = tesseract;
  }

  async recognise({ rgba, width, height, regions }: Picture): Promise<Recognised> {
    let linesRead = 0;
    const wordsIn = (rect: Rect, { grey, tone }: Line) => {
      const ink = inkOf(grey, rect, tone);
      return this.#cache.get(ink, () => {
        linesRead++;
        return this.#read(ink);
      });
    };
    const lines = linesOf(greyOf(rgba, width, height)).filter(
      ({ rect }) => regions?.some((region) => overlaps(region, rect)) ?? true,
    );
    // The longest first, so that no engine is left with one at the end.
    lines.sort((a, b) => widthOf(b.rect) / heightOf(b.rect) - widthOf(a.rect) / heightOf(a.rect));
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
    const { data } = await this.#tesseract.addJob('recognize', file, {}, { text: false, tsv: true });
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
