import { availableParallelism } from 'node:os';
import { createScheduler, createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import type { Word } from './labels.ts';
import { BUNDLED, bundledFolder, type Languages, type Model } from './languages.ts';
import { wordsOf } from './words.ts';

export interface Tesseract {
  /** The words in the image of one line, in reading order. */
  read(model: Model, file: Buffer): Promise<Word[]>;
}

/** More would save little time, and each has its own copy of the language data. */
const MAX_ENGINES = Math.min(3, availableParallelism());
/** An engine starts in the time that about this many lines take. */
const LINES_WORTH_AN_ENGINE = 16;
/** Most of the models that are tried on a screen are not needed again. */
const UNUSED_MS = 30_000;

async function startEngine(model: Model, { others, folder }: Languages): Promise<Worker> {
  const added = model === 'eng' ? others.filter((code) => !BUNDLED.includes(code)) : [];
  const engine = await new Promise<Worker>((resolve, reject) => {
    const cacheMethod = added.length ? 'readOnly' : 'none';
    const options = { langPath: bundledFolder(model), cachePath: folder, cacheMethod, errorHandler: reject };
    // Chinese and Japanese would look for their models of vertical text.
    const config = model === 'eng' ? '' : 'tessedit_load_sublangs ';
    createWorker([model, ...added], OEM.LSTM_ONLY, options, config).then(resolve, reject);
  });
  await engine.setParameters({
    tessedit_pageseg_mode: PSM.RAW_LINE,
    tessedit_do_invert: '0',
    user_defined_dpi: '300',
    preserve_interword_spaces: '1',
    hocr_char_boxes: '1',
  });
  return engine;
}

/** The engines of one model, which share out its lines. */
class Pool {
  readonly #scheduler = createScheduler();
  readonly #engines: Promise<unknown>[] = [];
  readonly #model: Model;
  readonly #languages: Languages;
  waiting = 0;

  constructor(model: Model, languages: Languages) {
    this.#model = model;
    this.#languages = languages;
  }

  /** Resolves when `count` engines are there, or as many as there may be. */
  grow(count: number): Promise<unknown> {
    const wanted = Math.min(count, MAX_ENGINES);
    while (this.#engines.length < wanted)
      this.#engines.push(startEngine(this.#model, this.#languages).then((engine) => this.#scheduler.addWorker(engine)));
    return Promise.all(this.#engines.slice(0, wanted));
  }

  async read(file: Buffer): Promise<Word[]> {
    await this.grow(Math.ceil(++this.waiting / LINES_WORTH_AN_ENGINE));
    const { data } = await this.#scheduler.addJob(
      'recognize',
      file,
      {},
      { text: true, tsv: true, hocr: this.#model.startsWith('chi') },
    );
    this.waiting--;
    return wordsOf(data);
  }

  end(): Promise<unknown> {
    return this.#scheduler.terminate();
  }
}

/**
 * English starts at once, together with the added languages, whose `CODE.traineddata` is in `folder`. Another model
 * starts with its first line, and ends when none has come for a while.
 */
export async function startTesseract(languages: Languages): Promise<Tesseract> {
  const english = new Pool('eng', languages);
  await english.grow(MAX_ENGINES);
  const running = new Map<Model, { pool: Pool; unused: NodeJS.Timeout }>();
  const start = (model: Model) => {
    const pool = new Pool(model, languages);
    const unused: NodeJS.Timeout = setTimeout(() => {
      if (pool.waiting) return unused.refresh();
      running.delete(model);
      return pool.end();
    }, UNUSED_MS);
    running.set(model, { pool, unused });
    return { pool, unused };
  };
  return {
    read(model, file) {
      if (model === 'eng') return english.read(file);
      const { pool, unused } = running.get(model) ?? start(model);
      unused.refresh();
      return pool.read(file);
    },
  };
}
