import type { Line } from './chains.ts';
import { confidenceOf, spelling } from './labels.ts';
import { SCRIPTS, type Script } from './languages.ts';
import type { Layout } from './lines.ts';
import { LEGIBLE, ownLettersIn } from './mixed.ts';
import { isLabel, ModelFinder, sampleOf, sum } from './model-finder.ts';
import type { Read, Reader } from './reader.ts';
import { TWINS } from './twins.ts';

/** Confidence in English. */
const SURE = 0.85;
const MISREAD = 0.65;
/** Accented Latin reads as Cyrillic with less confidence than this. */
const SURELY_CYRILLIC = 0.9;
const WORTH_A_TRIAL = [0.2, 0.35, 0.5];
const TWIN_LINES = 8;
/** The lead in votes that a twin needs, just after a trial and on later screens. */
const TWIN_MARGIN = { first: 2, later: 4 };
/** The simplified model reads traditional Chinese well enough for a trial. */
const CANDIDATES = (Object.keys(SCRIPTS) as Script[]).filter((script) => script !== 'chi_tra');
/** A script that reads fewer of the doubtful lines than this has read them by chance. */
const MIN_LEGIBLE_SHARE = 0.2;
/** Japanese reads much Chinese, so without kana its score counts for this share. */
const WITHOUT_KANA = 0.7;

/** English reads Cyrillic with fair confidence, but with capitals, a 3 or a 6 amid a word, or a soft sign as its last b. */
const GARBLED = /[a-z][A-Z][a-z]*[A-Z]|[a-z]{2}[BHKMT][aeoyup]|^[36][a-zA-Z]{4}|[a-z]{2}[tT]b$|[A-Z]{3}b/;
const MIN_GARBLED_SHARE = 0.12;

/** Junk has digits and signs among its letters. */
async function scoreOf(line: Line, script: Script, reader: Reader): Promise<number> {
  const own = ((await reader.glance(line, script)) ?? []).filter((word) => ownLettersIn([word], script));
  const letters = ownLettersIn(own, script);
  const score = confidenceOf(own) * Math.min(1, letters / spelling(own).replace(/[\p{P}\p{M}]/gu, '').length);
  if (letters < 2 || score < (/\p{sc=Cyrl}/u.test(spelling(own)) ? SURELY_CYRILLIC : LEGIBLE)) return 0;
  return script === 'jpn' && !/[\p{sc=Hira}\p{sc=Kana}]/u.test(spelling(own)) ? WITHOUT_KANA * score : score;
}

/** The twin that clearly gets more votes. Failing that, the commoner one after a trial, and later the one in use. */
async function betterTwin(script: Script, lines: Line[], reader: Reader, isNew: boolean): Promise<Script> {
  const twins = TWINS.find(({ pair }) => pair.includes(script));
  if (!twins) return script;
  const [first, second] = twins.pair;
  const votes = sampleOf(lines, TWIN_LINES).map(async (line) => {
    const [a = [], b = []] = await Promise.all([reader.glance(line, first), reader.glance(line, second)]);
    return twins.vote(a, b);
  });
  const lead = sum(await Promise.all(votes));
  if (isNew) return lead >= TWIN_MARGIN.first ? second : first;
  return Math.abs(lead) < TWIN_MARGIN.later ? script : lead > 0 ? second : first;
}

/** Finds which script a screen has besides Latin, from the lines that read badly as English. */
export class ScriptFinder {
  readonly #finder = new ModelFinder<Script>(CANDIDATES, WORTH_A_TRIAL, WITHOUT_KANA * LEGIBLE);

  async scriptOf(english: Read[], { wholeOf }: Layout, reader: Reader): Promise<Script | undefined> {
    const labels = english.filter(({ line }) => isLabel(line));
    const below = (level: number) => labels.filter(({ words }) => confidenceOf(words) < level).map(({ line }) => line);
    const doubtful = below(SURE);
    const garbled = labels.filter(
      ({ words }) => confidenceOf(words) < SURE && words.some(({ text }) => GARBLED.test(text)),
    );
    const telling = garbled.length >= Math.max(2, labels.length * MIN_GARBLED_SHARE);
    const found = await this.#finder.find({
      labels: labels.map(({ line }) => line),
      doubtful,
      misread: telling ? doubtful : below(MISREAD),
      telling,
      scoreOf: async (line, script) =>
        (await scoreOf(wholeOf(line, 'far'), script, reader)) || scoreOf(line, script, reader),
    });
    if (!found || found.legible < MIN_LEGIBLE_SHARE * doubtful.length) return undefined;
    this.#finder.last = await betterTwin(
      found.model,
      doubtful.map((line) => wholeOf(line, 'far')),
      reader,
      found.isNew,
    );
    return this.#finder.last;
  }
}
