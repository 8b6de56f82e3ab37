import { chanceOfKnownLanguage } from '../guesses/guesses.ts';
import { lexicon } from '../languages/lexicon.ts';
import { isJoined, lengthOf, MAX_CHARS, wordsOf } from '../languages/words.ts';
import { isMeasure, isTime } from './labels.ts';
import { mayBeMisread, oncePerScene, type Scene } from './scene.ts';
import type { Target } from './target.ts';

// Letters outside the known languages' alphabets: other scripts, and other languages' additions to known scripts.
const FOREIGN_LETTER =
  /[^\P{L}a-zàáâãäçèéêëìíîïñòóôõöùúûüÿœßªºа-яё\u0621-\u064a\p{sc=Devanagari}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/u;
const MIXED_WORD = /[a-z][а-я]|[а-я][a-z]/;
const SURE = 0.85;
/** Enough of a screen's labels to tell its language by. */
const SAMPLE = 20;

function hasForeignLetters(label: string): boolean {
  const text = label.slice(0, MAX_CHARS).normalize('NFKC').toLowerCase();
  return FOREIGN_LETTER.test(text) || MIXED_WORD.test(text);
}

/** How likely it is that a label is in a known language. */
function familiarity(label: string): number {
  if (hasForeignLetters(label)) return 0;
  return wordsOf(label).some(isJoined) ? 1 : chanceOfKnownLanguage(label);
}

/** The same for a screen, by the mean of its worded labels. */
export const familiarityOf = oncePerScene((scene): number => {
  const worded = [
    ...scene.content.map(({ text, placed }) => ({ text, sure: !mayBeMisread(placed) })),
    ...scene.fields.map(({ hint }) => ({ text: hint, sure: true })),
  ].filter(({ text }) => /\p{L}{2}/u.test(text));
  const chances = worded
    .filter((_, place) => place % Math.ceil(worded.length / SAMPLE) === 0)
    .filter(({ text }) => !isTime(text) && !isMeasure(text))
    .map(({ text, sure }) => ({ chance: familiarity(text), sure }))
    // What OCR makes of a picture is in no language.
    .filter(({ chance, sure }) => sure || chance > SURE);
  return chances.reduce((sum, { chance }) => sum + chance, 0) / (chances.length || 1);
});

/** OCR may take a whole screen for the wrong script, and what it then makes of a command can look like a name. */
const isMostlyMisread = oncePerScene((scene): boolean => {
  const worded = scene.content.filter(({ text }) => /\p{L}{4}/u.test(text));
  return worded.filter(({ placed }) => placed.element.confidence < 0.75).length > worded.length * 0.35;
});

/** Whether a label that is no known command can be taken to be none. */
export function understood(scene: Scene, { role, fromPixels, plate, placed }: Target, name: string): boolean {
  if (!/\p{L}/u.test(name)) return /\p{N}|^[-−+×÷=.,:%*#<>‹›←✕↻()[\]^√°_]+$/u.test(name);
  const own = familiarity(name);
  const everyday = own > 0 && wordsOf(name).every((word) => lexicon.common().has(word));
  if (own > SURE || everyday || isMeasure(name) || isTime(name)) return true;
  if (placed && mayBeMisread(placed) && isMostlyMisread(scene)) return false;
  // Lists are full of names, which are in no language.
  const proper = own > 0 && /^(\p{Lu}[\p{L}'’.-]*\s?){2,4}$/u.test(name) && lengthOf(wordsOf(name)) >= 2;
  if (role !== 'button') return (proper && familiarityOf(scene) > 0.2) || familiarityOf(scene) > (own > 0 ? 0.4 : 0.55);
  const bare = fromPixels && !plate && proper;
  return own > 0 && familiarityOf(scene) > (bare ? 0.3 : 0.5);
}
