import { heightOf } from '../geometry.ts';
import type { Line } from './chains.ts';
import { shapeOf } from './lines.ts';

/** What one screen says of the models that might read it. */
export interface Evidence<Model> {
  labels: Line[];
  /** The labels that English may have misread, and those of them that it surely has. */
  doubtful: Line[];
  misread: Line[];
  /** The misreadings look like those of one of the models' languages, so earlier vain trials do not count. */
  telling?: boolean;
  /** How surely a model reads a line in its own letters, or 0 if that is in doubt. */
  scoreOf(line: Line, model: Model): Promise<number>;
}

/** Two square characters are this wide for their height, and few icons are. */
const LABEL_SHAPE = 1.7;
/** The ground of a label varies by less than this share of its contrast, and that of a scrap of a photo by more. */
const MAX_SPREAD = 0.05;
/** As shares of the screen's width. A taller line is a row of icons, and so is one in the status bar. */
const MAX_HEIGHT_SHARE = 0.09;
const STATUS_BAR_SHARE = 0.065;
const TRIAL_LINES = 4;
/** A longer line takes more time and tells no more. */
const LONG_SHAPE = 8;

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const amountOf = (lines: Line[]) => sum(lines.map((line) => Math.min(shapeOf(line), LONG_SHAPE)));

/** Whether a line is surely text, whatever it reads as. */
export function isLabel(line: Line): boolean {
  const { rect, tone, grey } = line;
  const side = Math.min(grey.width, grey.height);
  return (
    shapeOf(line) >= LABEL_SHAPE &&
    tone.spread <= MAX_SPREAD * Math.abs(tone.contrast) &&
    heightOf(rect) <= MAX_HEIGHT_SHARE * side &&
    rect.top > STATUS_BAR_SHARE * side
  );
}

export function sampleOf(lines: Line[], count: number): Line[] {
  const fromIdeal = (line: Line) => Math.abs(shapeOf(line) - LONG_SHAPE);
  return lines.toSorted((a, b) => fromIdeal(a) - fromIdeal(b)).slice(0, count);
}

/** Finds which of some models a screen needs. A phone keeps to one language, so the last one found is tried first. */
export class ModelFinder<Model> {
  last: Model | undefined;
  readonly #models: Model[];
  readonly #shares: number[];
  readonly #settled: number;
  #vainTrials = 0;

  /**
   * All the models are tried when the last one leaves too much of a screen misread, which is to score under `settled`.
   * `shares` says how much, after no vain trial, after one, and so on.
   */
  constructor(models: Model[], shares: number[], settled: number) {
    this.#models = models;
    this.#shares = shares;
    this.#settled = settled;
  }

  /** The model and how many of the doubtful lines it reads, if it reads any. */
  async find({ labels, doubtful, misread, telling, scoreOf }: Evidence<Model>) {
    const scoresIn = async (model?: Model) => (model ? Promise.all(doubtful.map((line) => scoreOf(line, model))) : []);
    let scores = await scoresIn(this.last);
    let isNew = false;
    const left = misread.filter((line) => (scores[doubtful.indexOf(line)] ?? 0) < this.#settled);
    if (amountOf(left) > amountOf(labels) * (this.#shares[telling ? 0 : this.#vainTrials] as number)) {
      const best = await this.#trial(sampleOf(left, TRIAL_LINES), scoreOf);
      const theirs = await scoresIn(best);
      isNew = sum(theirs) > sum(scores);
      if (isNew) [this.last, scores] = [best, theirs];
      this.#vainTrials = isNew ? 0 : Math.min(this.#vainTrials + 1, this.#shares.length - 1);
    }
    const legible = scores.filter(Boolean).length;
    return this.last && legible > 0 ? { model: this.last, legible, isNew } : undefined;
  }

  async #trial(sample: Line[], scoreOf: Evidence<Model>['scoreOf']): Promise<Model | undefined> {
    const totalOf = async (model: Model) => sum(await Promise.all(sample.map((line) => scoreOf(line, model))));
    const totals = await Promise.all(this.#models.map(totalOf));
    const best = Math.max(...totals);
    return best > 0 ? this.#models[totals.indexOf(best)] : undefined;
  }
}
