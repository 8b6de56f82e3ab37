import { heightOf } from '../geometry.ts';
import { confidenceOf, spelling } from './labels.ts';
import { SCRIPTS, type Script } from './languages.ts';
import { type Layout, type Line, shapeOf } from './lines.ts';
import { LEGIBLE, ownLettersIn } from './mixed.ts';
import type { Reader } from './reader.ts';
import { TWINS } from './twins.ts';

/** Two square characters are this wide for their height, and few icons are. */
const LABEL_SHAPE = 1.7;
/** The ground of a label varies by less than this share of its contrast, and that of a scrap of a photo by more. */
const MAX_SPREAD = 0.05;
/** As shares of the screen's width. A taller line is a row of icons, and so is one in the status bar. */
const MAX_HEIGHT_SHARE = 0.09;
const STATUS_BAR_SHARE = 0.065;
/** Confidence in English. */
const SURE = 0.85;
const ILLEGIBLE = 0.65;
/** The share of a screen's text that must be illegible for a trial. Each trial that finds nothing raises it. */
const WORTH_A_TRIAL = [0.2, 0.35, 0.5];
const TRIAL_LINES = 4;
const TWIN_LINES = 8;
/** A longer line takes more time and tells no more. */
const LONG_SHAPE = 8;

/** Twins are told apart later. */
const CANDIDATES = (Object.keys(SCRIPTS) as Script[]).filter((script) => !TWINS.some(({ pair }) => pair[1] === script));
/** Japanese reads much Chinese, so without kana its score counts for this share. */
const WITHOUT_KANA = 0.7;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const amountOf = (lines: Line[]) => sum(lines.map((line) => Math.min(shapeOf(line), LONG_SHAPE)));

function isLabel(line: Line): boolean {
  const { rect, tone, grey } = line;
  const side = Math.min(grey.width, grey.height);
  return (
    shapeOf(line) >= LABEL_SHAPE &&
    tone.spread <= MAX_SPREAD * Math.abs(tone.contrast) &&
    heightOf(rect) <= MAX_HEIGHT_SHARE * side &&
    rect.top > STATUS_BAR_SHARE * side
  );
}

async function where(lines: Line[], test: (line: Line) => Promise<boolean>): Promise<Line[]> {
  const passed = await Promise.all(lines.map(test));
  return lines.filter((_, at) => passed[at]);
}

function sampleOf(lines: Line[], count: number): Line[] {
  const fromIdeal = (line: Line) => Math.abs(shapeOf(line) - LONG_SHAPE);
  return [...new Set(lines)].sort((a, b) => fromIdeal(a) - fromIdeal(b)).slice(0, count);
}

/** How surely a line is in a script, or 0 if that is in doubt. Junk has digits and signs among its letters. */
async function scoreOf(line: Line, script: Script, reader: Reader): Promise<number> {
  const own = ((await reader.glance(line, script)) ?? []).filter((word) => ownLettersIn([word], script));
  const letters = ownLettersIn(own, script);
  const score = (confidenceOf(own) * letters) / spelling(own).replace(/[\p{P}\p{M}]/gu, '').length;
  return letters >= 2 && score >= LEGIBLE ? Math.min(score, confidenceOf(own)) : 0;
}

/** The script that reads a few of these lines best, if any reads them. */
async function trial(lines: Line[], reader: Reader): Promise<Script | undefined> {
  const sample = sampleOf(lines, TRIAL_LINES);
  const totalOf = async (script: Script) => {
    const scores = sample.map(async (line) => {
      const hasKana = /[\p{sc=Hira}\p{sc=Kana}]/u.test(spelling((await reader.glance(line, script)) ?? []));
      return (await scoreOf(line, script, reader)) * (script === 'jpn' && !hasKana ? WITHOUT_KANA : 1);
    });
    return { script, total: sum(await Promise.all(scores)) };
  };
  const [best] = (await Promise.all(CANDIDATES.map(totalOf))).sort((a, b) => b.total - a.total);
  return best?.total ? best.script : undefined;
}

/** The twin of `script` if it gets `margin` more votes. */
async function betterTwin(script: Script, lines: Line[], reader: Reader, margin: number): Promise<Script> {
  const twins = TWINS.find(({ pair }) => pair.includes(script));
  if (!twins) return script;
  const [first, second] = twins.pair;
  const votes = sampleOf(lines, TWIN_LINES).map(async (line) => {
    const [a = [], b = []] = await Promise.all([reader.glance(line, first), reader.glance(line, second)]);
    return twins.vote(a, b);
  });
  const lead = sum(await Promise.all(votes));
  return lead >= margin ? second : -lead >= margin ? first : script;
}

/** Finds which script a screen has besides Latin. A phone keeps to one, so the last one found is tried first. */
export class ScriptFinder {
  #last: Script | undefined;
  #vainTrials = 0;

  async scriptOf({ lines, wholeOf }: Layout, reader: Reader): Promise<Script | undefined> {
    const labels = lines.filter(isLabel);
    const below = (level: number) => async (line: Line) => confidenceOf(await reader.english(line)) < level;
    const doubtful = await where(labels, below(SURE));
    const legibleIn = async (script: Script | undefined): Promise<Line[]> =>
      script ? where(doubtful, async (line) => (await scoreOf(wholeOf(line), script, reader)) > 0) : [];
    let legible = await legibleIn(this.#last);
    let margin = 4;
    const illegible = (await where(doubtful, below(ILLEGIBLE))).filter((line) => !legible.includes(line));
    if (amountOf(illegible) > amountOf(labels) * (WORTH_A_TRIAL[this.#vainTrials] as number)) {
      const found = await trial(illegible.map(wholeOf), reader);
      const better = await legibleIn(found);
      if (amountOf(better) > amountOf(legible)) [this.#last, legible, this.#vainTrials, margin] = [found, better, 0, 2];
      else this.#vainTrials = Math.min(this.#vainTrials + 1, WORTH_A_TRIAL.length - 1);
    }
    if (!this.#last || legible.length === 0) return undefined;
    this.#last = await betterTwin(this.#last, legible.map(wholeOf), reader, margin);
    return this.#last;
  }
}
