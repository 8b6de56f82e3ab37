import type { Bitmap } from './blobs.ts';
import type { Line } from './chains.ts';
import { confidenceOf, isDoubtful, reconciled, spelling, type Word } from './labels.ts';
import type { Accented, Model, Script } from './languages.ts';
import { withLookalikes } from './lookalikes.ts';
import { inScript, LEGIBLE, ownLettersIn } from './mixed.ts';
import { inkOf, SETTINGS, stripOf } from './strip.ts';
import type { Tesseract } from './tesseract.ts';
import type { Readings, WordCache } from './word-cache.ts';

export interface Read {
  line: Line;
  words: Word[];
}

/** A number easily loses its point, so one that has it in another reading gets it back. */
function withPoints(words: Word[], other: Word[]): Word[] {
  const decimals = spelling(other).match(/\d+\.\d+/g) ?? [];
  const mended = (number: string) => decimals.find((decimal) => decimal.replace('.', '') === number) ?? number;
  return words.map((word) => ({ ...word, text: word.text.replace(/[\d.]+/g, mended) }));
}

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
    const best = isDoubtful(words) ? reconciled(words, await this.#read(line, 'eng', 'second')) : words;
    return withLookalikes(line, best);
  }

  accented(line: Line, model: Accented): Promise<Word[]> {
    return this.#read(line, model, 'first');
  }

  /** The line if it is in `script`, at one reading, which is enough to tell scripts apart. */
  async glance(line: Line, script: Script): Promise<Word[] | undefined> {
    const [words, english] = await Promise.all([this.#read(line, script, 'otherScript'), this.english(line)]);
    return inScript(words, english, script);
  }

  /** The line if it is in `script`. */
  async inScript(line: Line, script: Script): Promise<Word[] | undefined> {
    const [first, english] = await Promise.all([this.#read(line, script, 'otherScript'), this.english(line)]);
    const isSure = confidenceOf(first) >= LEGIBLE;
    if (
      (isSure && !/\d\d/.test(spelling(first))) ||
      confidenceOf(english) >= LEGIBLE ||
      ownLettersIn(first, script) < 2
    )
      return inScript(first, english, script);
    const second = await this.#read(line, script, 'otherScriptAgain');
    return inScript(isSure ? withPoints(first, second) : reconciled(first, second), english, script);
  }

  inkOf(line: Line): Bitmap {
    return this.#lookAt(line).ink;
  }

  #read(line: Line, model: Model, setting: keyof typeof SETTINGS): Promise<Word[]> {
    const { ink, readings } = this.#lookAt(line);
    const way = `${model} ${setting}`;
    if (Object.keys(readings).length === 0) this.linesRead++;
    readings[way] ??= this.#ask(model, stripOf(ink, SETTINGS[setting]));
    return readings[way];
  }

  #lookAt(line: Line) {
    const known = this.#seen.get(line);
    if (known) return known;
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
