import { spelling, type Word } from './labels.ts';
import type { Script } from './languages.ts';

/** Two models that read each other's text with confidence, each in its own spelling. */
interface Twins {
  pair: [Script, Script];
  /** How much a line speaks for the second, less what speaks for the first. */
  vote(first: Word[], second: Word[]): number;
}

const count = (words: Word[], letters: RegExp) => spelling(words).match(letters)?.length ?? 0;
const hanIn = (words: Word[]) =>
  words.flatMap(({ text, hanScores }) =>
    (text.match(/\p{sc=Han}/gu) ?? []).map((han, at) => ({ han, score: hanScores?.[at] ?? 0 })),
  );

export const TWINS: Twins[] = [
  {
    pair: ['chi_sim', 'chi_tra'],
    // Where they differ, the one that has the character as it is drawn is usually a little surer.
    vote(first, second) {
      const [simple, traditional] = [hanIn(first), hanIn(second)];
      if (simple.length !== traditional.length) return 0;
      return simple.reduce((sum, { han, score }, at) => {
        const other = traditional[at];
        return other && other.han !== han ? sum + Math.sign(other.score - score) : sum;
      }, 0);
    },
  },
  {
    pair: ['kir', 'ukr'],
    // The Ukrainian model spells ы as ьі.
    vote: (first, second) => 2 * (count(second, /(?<!ь)і/gu) - count(first, /[ыэёъ]/giu)),
  },
];
