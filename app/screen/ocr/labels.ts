import { heightOf, overlaps, shareIn, union, widthOf } from '../geometry.ts';
import { centreOf, type Rect } from '../model.ts';
import type { Line } from './chains.ts';

/** `left` and `right` count from the start of its line. */
export interface Word {
  text: string;
  confidence: number;
  left: number;
  right: number;
  /** How sure the model is of each Chinese character. */
  hanScores?: number[];
}

export interface Label {
  text: string;
  confidence: number;
  rect: Rect;
}

/** An icon reads as a few characters, so the fewer a word has, the surer it must be. By count of letters and digits. */
const SURE_ENOUGH = [Number.POSITIVE_INFINITY, 0.8, 0.7, 0.55, 0.4];
const LONG_WORD_SURE_ENOUGH = 0.25;
const DOUBTFUL = 0.7;
const AGREED = 0.7;
/** Lone letters are real when this many line up, as on a keyboard or an index. */
const LETTERS_IN_A_ROW = 3;
/** Tesseract puts spaces into scripts that have none. */
const UNSPACED = /(?<=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]) | (?=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])/gu;
/** One character of Chinese, Japanese or Korean says as much as a short word. */
export const SYLLABLE = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/gu;
const OTHER_SCRIPT = /(?!\p{sc=Latn})\p{L}/u;
/** What a chevron or a caret leaves when it touches the text. */
const STRAY = /^[‘{<|](?=\p{L})|(?<=\S)\|$/gu;

export const middleOf = ({ left, right }: Word) => (left + right) / 2;
export const lettersIn = (text: string) => text.match(/[\p{L}\p{M}\p{N}]/gu)?.length ?? 0;

function isText({ text, confidence }: Word): boolean {
  return confidence >= (SURE_ENOUGH[lettersIn(text.replace(SYLLABLE, 'xx'))] ?? LONG_WORD_SURE_ENOUGH);
}

export function confidenceOf(words: Word[]): number {
  const sum = (value: (word: Word) => number) => words.reduce((total, word) => total + value(word), 0);
  return sum(({ text, confidence }) => text.length * confidence) / (sum(({ text }) => text.length) || 1);
}

export const spelling = (words: Word[]) => words.map(({ text }) => text).join('');
const digitsIn = (words: Word[]) => words.reduce((sum, { text }) => sum + (text.match(/[\d.]/g)?.length ?? 0), 0);

/** Whether a second reading is worth its time: for text read with doubt, and for a number, where a 1 is easily lost. */
export function isDoubtful(words: Word[]): boolean {
  const text = spelling(words);
  const wordlike = /[\p{L}\d]{3}|\d\d/u.test(text) && lettersIn(text) > 0.7 * text.length;
  return /[\d:.]1|1\d|\p{Sc}\p{L}/u.test(text) || (confidenceOf(words) < DOUBTFUL && wordlike);
}

/** The surer or fuller of two readings. Junk seldom reads the same twice, so a word that both have is believed. */
export function reconciled(first: Word[], second: Word[]): Word[] {
  const lead = confidenceOf(second) - confidenceOf(first) + 0.15 * Math.sign(digitsIn(second) - digitsIn(first));
  const [best, other] = lead > 0 ? [second, first] : [first, second];
  const again = spelling(other);
  const agreed = ({ text }: Word) =>
    lettersIn(text) >= 4 ? again.includes(text) : again.length >= 3 && again === spelling(best);
  return best.map((word) => (agreed(word) ? { ...word, confidence: Math.max(word.confidence, AGREED) } : word));
}

export function blobsUnder(line: Line, left: number, right: number): Rect[] {
  const span = { ...line.rect, left: line.rect.left + left, right: line.rect.left + right };
  return line.blobs.filter((blob) => overlaps(blob, span));
}

/** The label in a line, without the icons at its ends. */
export function labelsOf(line: Line, words: Word[]): Label[] {
  const isMagnifier = (word: Word, at: number) =>
    at === 0 && /^[QO]$/.test(word.text) && /^\p{L}/u.test(words[1]?.text ?? '');
  const isPart = (word: Word, at: number) => isText(word) && !isMagnifier(word, at);
  // A sign or an ampersand at either end belongs to the text. An arrow does not.
  const isSign = ({ text, confidence }: Word) => confidence > 0.8 && /^([&%?!:()（）\-\p{Sc}]|\.\.\.)$/u.test(text);
  if (!words.some(isPart)) return [];
  // Names and foreign words score low, but beside real text they are text too.
  const isName = ({ text }: Word) => /^\p{L}\p{Ll}{2,}\p{P}*$/u.test(text);
  // A doubtful space costs both its words their score, and a number must not lose a part to that.
  const isFigure = ({ text }: Word, at: number) =>
    /^[+(]?\d[\d.,:)-]*$/.test(text) &&
    (text.length > 1 || [at - 1, at + 1].some((next) => /\d/.test(words[next]?.text ?? '')));
  // So do the rare characters of another script, and the digits beside them.
  const isForeign = ({ text, confidence }: Word) =>
    OTHER_SCRIPT.test(text)
      ? lettersIn(text) > 1 || confidence >= LONG_WORD_SURE_ENOUGH
      : /^\d$/.test(text) && confidence >= DOUBTFUL && OTHER_SCRIPT.test(spelling(words));
  const keeps = (word: Word, at: number) =>
    isPart(word, at) || isForeign(word) || isSign(word) || isName(word) || isFigure(word, at);
  const kept = words.slice(words.findIndex(keeps), words.findLastIndex(keeps) + 1);
  const [start, end] = [Math.min(...kept.map(({ left }) => left)), Math.max(...kept.map(({ right }) => right))];
  const blobs = kept.length < words.length ? blobsUnder(line, start + 2, end - 2) : [];
  const { left, top, right, bottom } = blobs.reduce(union, blobs[0] ?? line.rect);
  const text = kept
    .map((word) => word.text)
    .join(' ')
    .replace(UNSPACED, '')
    .replace(STRAY, '');
  return [{ text, confidence: confidenceOf(kept), rect: { left, top, right, bottom } }];
}

function linedUp(a: Rect, b: Rect): boolean {
  const [ours, theirs, height] = [centreOf(a), centreOf(b), heightOf(a)];
  return (
    Math.abs(heightOf(b) - height) < height / 3 &&
    Math.min(Math.abs(ours.x - theirs.x), Math.abs(ours.y - theirs.y)) < height / 3
  );
}

/** The labels of a screen in reading order, without the icons that pass for a letter and the scraps inside others. */
export function tidied(labels: Label[]): Label[] {
  // No digit is as wide as it is tall.
  const lone = labels.filter(
    ({ text, rect }) => /^[a-z]$/i.test(text) || (/^\d$/.test(text) && widthOf(rect) > 0.88 * heightOf(rect)),
  );
  const isIcon = (label: Label) =>
    lone.includes(label) &&
    new Set(lone.filter(({ rect }) => linedUp(label.rect, rect)).map(({ text }) => text)).size < LETTERS_IN_A_ROW;
  const isScrap = (label: Label) =>
    labels.some(
      (other) =>
        other.text.length > 2 * label.text.length &&
        other.confidence > DOUBTFUL &&
        shareIn(label.rect, other.rect) > 0.8,
    );
  const fromTop = labels
    .filter((label) => !isIcon(label) && !isScrap(label))
    .sort((a, b) => centreOf(a.rect).y - centreOf(b.rect).y);
  const rows: Label[][] = [];
  for (const label of fromTop) {
    const row = rows.at(-1);
    if (row?.[0] && centreOf(label.rect).y < row[0].rect.bottom) row.push(label);
    else rows.push([label]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.rect.left - b.rect.left));
}
