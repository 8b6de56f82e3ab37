import { confidenceOf, lettersIn, middleOf, spelling, type Word } from './labels.ts';
import { SCRIPTS, type Script } from './languages.ts';

/** A model seldom reads another script, or a picture, with this much confidence. */
export const LEGIBLE = 0.75;
const CREDIBLE = 0.35;
const SURELY_LATIN = 0.88;
/** English reads much as some Latin word, above all Cyrillic, so the screen's own script gets a start. */
const START = 0.15;
/** What the Cyrillic models make of Y, and of OK. */
const LATIN_AFTER_ALL = /Ү|^[ОO][КK]$/u;
const NUMBER = /^[\d.,:]+$/;

export const ownLettersIn = (words: Word[], script: Script) => spelling(words).match(SCRIPTS[script])?.length ?? 0;

function beats(words: Word[], english: Word[]): boolean {
  const isWord = confidenceOf(english) >= SURELY_LATIN && /[a-z]{4}/i.test(spelling(english));
  const start = LATIN_AFTER_ALL.test(spelling(words)) ? -START : isWord ? 0 : START;
  return confidenceOf(words) + start > confidenceOf(english);
}

const spans = (outer: Word, inner: Word) => middleOf(inner) >= outer.left && middleOf(inner) <= outer.right;
const meet = (a: Word, b: Word) => spans(a, b) || spans(b, a);

/** Puts in the names, addresses and numbers that English reads better. */
function withLatin(words: Word[], english: Word[], script: Script): Word[] {
  let mixed = words;
  for (const latin of english) {
    const rivals = mixed.filter((word) => !english.includes(word) && meet(latin, word));
    if (latin.confidence < 0.6 || lettersIn(latin.text) < 2 || !rivals[0]) continue;
    // The models of Chinese and Japanese know Latin too, so they do not mistake it for their own.
    const isOwn =
      /\p{sc=Han}/u.test(spelling(rivals)) || 2 * ownLettersIn(rivals, script) > lettersIn(spelling(rivals));
    // The Arabic model drops the first digit of a number.
    const isFuller = NUMBER.test(latin.text) && NUMBER.test(spelling(rivals)) && latin.text.includes(spelling(rivals));
    const isSurer = isOwn
      ? latin.confidence >= SURELY_LATIN && !beats(rivals, [latin])
      : latin.confidence > confidenceOf(rivals);
    if (!isFuller && !isSurer) continue;
    mixed = mixed.flatMap((word) => (word === rivals[0] ? latin : rivals.includes(word) ? [] : word));
  }
  return mixed;
}

/** The line as `script` and English read it together, or nothing if it is not in that script. */
export function inScript(words: Word[], english: Word[], script: Script): Word[] | undefined {
  // A language that was added reads its own script best.
  if (ownLettersIn(english, script) && confidenceOf(english) >= LEGIBLE) return undefined;
  const mixed = withLatin(words, english, script);
  const own = mixed.filter((word) => ownLettersIn([word], script));
  // In a line that is plainly English, Tap is not Тар.
  const isMostlyLatin = 2 * ownLettersIn(own, script) < (spelling(mixed).match(/[a-z]/gi)?.length ?? 0);
  if (isMostlyLatin && english.every(({ confidence }) => confidence >= SURELY_LATIN)) return undefined;
  const rivals = english.filter((latin) => own.some((word) => meet(word, latin)));
  return confidenceOf(own) >= CREDIBLE && beats(own, rivals) ? mixed : undefined;
}
