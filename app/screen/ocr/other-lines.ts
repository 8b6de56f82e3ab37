import { heightOf, sameRect, shareIn } from '../geometry.ts';
import { areaOf } from '../model.ts';
import type { Line } from './chains.ts';
import { confidenceOf, lettersIn, SYLLABLE, spelling } from './labels.ts';
import type { Script } from './languages.ts';
import { type Layout, shapeOf } from './lines.ts';
import { LEGIBLE } from './mixed.ts';
import { isLabel } from './model-finder.ts';
import type { Read, Reader } from './reader.ts';

/** An icon is narrower than this for its height. */
const WIDE_SHAPE = 1.5;
/** No part of an icon is this wide for its height. */
const SURELY_TEXT_SHAPE = 4;
/** For each stretch as wide as the line is tall. */
const MAX_LETTERS = 4;
/** What a plus, a menu, a box or an arrow reads as. */
const LOOKALIKE = /^\P{L}*[一二三十口回个個ロ]\P{L}*$/u;

export const liesIn = (inner: Line, outer: Line) => shareIn(inner.rect, outer.rect) > 0.6;
const isWide = (line: Line) => shapeOf(line) >= WIDE_SHAPE;

const isLegible = ({ words }: Read) => confidenceOf(words) >= LEGIBLE;

/** Whether a reading is what bars, roads and the icons of a status bar read as. */
function isJunk(read: Read): boolean {
  const text = spelling(read.words);
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  return (
    LOOKALIKE.test(text) ||
    (text.match(/[一ー]/g)?.length ?? 0) > letters / 2 ||
    letters > MAX_LETTERS * shapeOf(read.line) ||
    (!isLegible(read) && !isLabel(read.line))
  );
}

/** Any icon reads as some character. A real one reads surely, and is no larger than the text around it. */
function withoutIcons(all: Read[]): Read[] {
  const heights = all
    .filter(({ line }) => isWide(line))
    .map(({ line }) => heightOf(line.rect))
    .sort((a, b) => a - b);
  const tallest = 1.15 * (heights[Math.floor(0.8 * heights.length)] ?? 0);
  return all.filter(({ line, words }) => {
    const [text, confidence, isSmall] = [spelling(words), confidenceOf(words), heightOf(line.rect) <= tallest];
    if (isWide(line)) return true;
    const syllables = text.match(SYLLABLE)?.length;
    if (syllables) return syllables === 1 && confidence >= 0.9 && isSmall;
    return isSmall ? lettersIn(text) > 1 && confidence >= 0.8 : lettersIn(text) > 2 && confidence >= 0.9;
  });
}

const distinct = (lines: Line[]) =>
  lines.filter(({ rect }, at) => lines.findIndex((other) => sameRect(other.rect, rect)) === at);

/**
 * The lines that are in `script`. Each is first read with all that may belong to it. Where that took in an icon or the
 * next line and so reads badly, it is read with less.
 */
export async function linesInScript(
  script: Script,
  { seeds, lines, wholeOf }: Layout,
  reader: Reader,
): Promise<Read[]> {
  const wholes = distinct(seeds.map((seed) => wholeOf(seed, 'far')));
  const mayBeScrap = (line: Line) =>
    shapeOf(line) < SURELY_TEXT_SHAPE &&
    wholes.some((whole) => !isWide(whole) && areaOf(whole.rect) > areaOf(line.rect) && liesIn(line, whole));
  const found: Read[] = [];
  const readAll = async (some: Line[]) => {
    const read = async (line: Line) => ({ line, words: (await reader.inScript(line, script)) ?? [] });
    const all = await Promise.all(some.filter((line) => isWide(line) || !mayBeScrap(line)).map(read));
    found.push(
      ...all.filter((read) => read.words.length > 0 && !isJunk(read) && (isLegible(read) || !mayBeScrap(read.line))),
    );
  };
  const unread = (some: Line[]) =>
    some.filter((line) => !found.some((read) => isLegible(read) && liesIn(line, read.line)));
  await readAll(wholes);
  await readAll(distinct(unread(seeds).map((seed) => wholeOf(seed, 'near'))));
  await readAll(unread(lines));
  const amountOf = ({ line, words }: Read) => areaOf(line.rect) * confidenceOf(words);
  const kept: Read[] = [];
  for (const next of withoutIcons(found).sort(
    (a, b) => Number(isLegible(b)) - Number(isLegible(a)) || amountOf(b) - amountOf(a),
  ))
    if (!kept.some(({ line }) => liesIn(next.line, line) || liesIn(line, next.line))) kept.push(next);
  return kept;
}
