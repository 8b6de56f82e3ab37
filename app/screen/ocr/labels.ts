import { heightOf, overlaps, shareIn, union } from '../geometry.ts';
import { centreOf, type Rect } from '../model.ts';
import type { Line } from './lines.ts';

/** `left` and `right` count from the start of its line. */
export interface Word {
  text: string;
  confidence: number;
  left: number;
  right: number;
}

export interface Label {
  text: string;
  confidence: number;
  rect: Rect;
}

/** An icon reads as a few characters, so the fewer a word has, the surer it must be. By count of letters and digits. */
const SURE_ENOUGH = [Number.POSITIVE_INFINITY, 0.8, 0.7, 0.55, 0.4];
const LONG_WORD_SURE_ENOUGH = 0.25;
/** Lone letters are real when this many line up, as on a keyboard or an index. */
const LETTERS_IN_A_ROW = 3;
const UNSPACED =
  /(?<=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]) (?=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])/gu;

const lettersIn = (text: string) => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

function isText({ text, confidence }: Word): boolean {
  return confidence >= (SURE_ENOUGH[lettersIn(text)] ?? LONG_WORD_SURE_ENOUGH);
}

function blobsUnder(line: Line, left: number, right: number): Rect[] {
  const span = { ...line.rect, left: line.rect.left + left, right: line.rect.left + right };
  return line.blobs.filter((blob) => overlaps(blob, span));
}

/** Shops raise the cents and draw no point, and $4.99 must not read as $499. */
function withRaisedCents(line: Line, word: Word): string {
  if (!/^\p{Sc}[\d,]*\d{3}$/u.test(word.text)) return word.text;
  const blobs = blobsUnder(line, word.left, word.right).sort((a, b) => a.right - b.right);
  const [last, whole] = [blobs.at(-1), blobs.reduce(union, blobs[0] ?? line.rect)];
  const raised = last && whole.bottom - last.bottom > 0.28 * heightOf(whole);
  return raised ? word.text.replace(/\d\d$/, '.$&') : word.text;
}

/** The label in a line, without the icons at its ends. */
export function labelsOf(line: Line, words: Word[]): Label[] {
  const isMagnifier = (word: Word, at: number) =>
    at === 0 && /^[QO]$/.test(word.text) && /^\p{L}/u.test(words[1]?.text ?? '');
  const isPart = (word: Word, at: number) => isText(word) && !isMagnifier(word, at);
  // A sign or an ampersand at either end belongs to the text. An arrow does not.
  const isSign = ({ text, confidence }: Word) => confidence > 0.8 && /^([&%?!:\-\p{Sc}]|\.\.\.)$/u.test(text);
  if (!words.some(isPart)) return [];
  // Names and foreign words score low, but beside real text they are text too.
  const isName = ({ text }: Word) => /^\p{L}\p{Ll}{2,}\p{P}*$/u.test(text);
  const keeps = (word: Word, at: number) => isPart(word, at) || isSign(word) || isName(word);
  const kept = words.slice(words.findIndex(keeps), words.findLastIndex(keeps) + 1);
  const weight = (word: Word) => word.text.length;
  const confidence =
    kept.reduce((sum, word) => sum + word.confidence * weight(word), 0) /
    kept.reduce((sum, word) => sum + weight(word), 0);
  const blobs =
    kept.length < words.length ? blobsUnder(line, (kept[0] as Word).left + 2, (kept.at(-1) as Word).right - 2) : [];
  const { left, top, right, bottom } = blobs.reduce(union, blobs[0] ?? line.rect);
  const text = kept
    .map((word) => withRaisedCents(line, word))
    .join(' ')
    .replace(UNSPACED, '');
  return [{ text, confidence, rect: { left, top, right, bottom } }];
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
  const lone = labels.filter(({ text }) => /^[a-z]$/i.test(text));
  const isIcon = (label: Label) =>
    lone.includes(label) &&
    new Set(lone.filter(({ rect }) => linedUp(label.rect, rect)).map(({ text }) => text)).size < LETTERS_IN_A_ROW;
  const isScrap = (label: Label) =>
    labels.some((other) => other.text.length > 2 * label.text.length && shareIn(label.rect, other.rect) > 0.8);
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
