import type { Bitmap } from './blobs.ts';
import { confidenceOf, isDoubtful, reconciled, type Word } from './labels.ts';
import type { Model, Script } from './languages.ts';
import type { Line } from './lines.ts';
import { inScript, LEGIBLE, ownLettersIn } from './mixed.ts';
import { inkOf, SETTINGS, stripOf } from './strip.ts';
import type { Tesseract } from './tesseract.ts';
import type { Readings, WordCache } from './word-cache.ts';

/** Reads the lines of one picture, each at most once in each way. */
export class Reader {
  /** How many lines had not been seen before. */
  linesRead = 0;
  readonly #tesseract: Tesseract;
  readonly #cache: WordCache;
  readonly #seen = new Map<Line, { ink: Bitmap; readings: Readings }>();

  constructor(tesseract: Tesseract, cache: WordCache) {
    this.#tesseract = tesseract;
    this.#cache = cache;
  }

  async english(line: Line): Promise<Word[]> {
    const words = await this.#read(line, 'eng', 'first');
    return isDoubtful(words) ? reconciled(words, await this.#read(line, 'eng', 'second')) : words;
  }

  /** The line if it is in `script`, at one reading, which is enough to tell scripts apart. */
  async glance(line: Line, script: Script): Promise<Word[] | undefined> {
    const [words, english] = await Promise.all([this.#read(line, script, 'otherScript'), this.english(line)]);
    return inScript(words, english, script);
  }

  /** The line if it is in `script`. */
  async inScript(line: Line, script: Script): Promise<Word[] | undefined> {
    const [first, english] = await Promise.all([this.#read(line, script, 'otherScript'), this.english(line)]);
    const isSettled =
      confidenceOf(first) >= LEGIBLE || confidenceOf(english) >= LEGIBLE || ownLettersIn(first, script) < 2;
    const words = isSettled ? first : reconciled(first, await this.#read(line, script, 'otherScriptAgain'));
    return inScript(words, english, script);
  }

  #read(line: Line, model: Model, setting: keyof typeof SETTINGS): Promise<Word[]> {
    const { ink, readings } = this.#seen.get(line) ?? this.#lookAt(line);
    const way = `${model} ${setting}`;
    if (Object.keys(readings).length === 0) this.linesRead++;
    readings[way] ??= this.#ask(model, stripOf(ink, SETTINGS[setting]));
    return readings[way];
  }

  #lookAt(line: Line) {
    const ink = inkOf(line.grey, line.rect, line.tone);
    const seen = { ink, readings: this.#cache.readingsOf(ink) };
    this.#seen.set(line, seen);
    return seen;
  }

  async #ask(model: Model, { file, toInk }: ReturnType<typeof stripOf>): Promise<Word[]> {
    const words = await this.#tesseract.read(model, file);
    return words.map((word) => ({ ...word, left: toInk(word.left), right: toInk(word.right) }));
  }
}
