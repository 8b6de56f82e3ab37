import { heightOf, sameRect, shareIn } from '../geometry.ts';
import { areaOf } from '../model.ts';
import { confidenceOf, lettersIn, SYLLABLE, spelling, type Word } from './labels.ts';
import type { Script } from './languages.ts';
import { type Layout, type Line, shapeOf } from './lines.ts';
import { LEGIBLE } from './mixed.ts';
import type { Reader } from './reader.ts';

interface Read {
  line: Line;
  words: Word[];
}

/** An icon is narrower than this for its height. */
const WIDE_SHAPE = 1.5;
/** No part of an icon is this wide for its height. */
const SURELY_TEXT_SHAPE = 4;
/** What a plus, a menu, a box or an arrow reads as. */
const LOOKALIKE = /^\P{L}*[一二三十口回个個ロ]\P{L}*$/u;

export const liesIn = (inner: Line, outer: Line) => shareIn(inner.rect, outer.rect) > 0.6;
const isWide = (line: Line) => shapeOf(line) >= WIDE_SHAPE;

/** Any icon reads as some character. A real one reads surely, and is no larger than the text around it. */
function withoutIcons(all: Read[]): Read[] {
  const heights = all
    .filter(({ line }) => isWide(line))
    .map(({ line }) => heightOf(line.rect))
    .sort((a, b) => a - b);
  const tallest = 1.15 * (heights[Math.floor(0.8 * heights.length)] ?? 0);
  return all.filter(({ line, words }) => {
    const text = spelling(words);
    const syllables = text.match(SYLLABLE)?.length ?? 0;
    const fits = syllables
      ? syllables === 1 && confidenceOf(words) >= 0.9
      : lettersIn(text) > 1 && confidenceOf(words) >= 0.8;
    return !LOOKALIKE.test(text) && (isWide(line) || (fits && heightOf(line.rect) <= tallest));
  });
}

/** The lines that are in `script`. A whole line replaces its parts, unless it reads badly and they do not. */
export async function linesInScript(
  script: Script,
  { seeds, lines, wholeOf }: Layout,
  reader: Reader,
): Promise<Read[]> {
  const wholes = seeds
    .map(wholeOf)
    .filter(({ rect }, at, all) => all.findIndex((other) => sameRect(other.rect, rect)) === at);
  const isScrap = (line: Line) =>
    shapeOf(line) < SURELY_TEXT_SHAPE &&
    wholes.some((whole) => !isWide(whole) && areaOf(whole.rect) > areaOf(line.rect) && liesIn(line, whole));
  const readAll = async (some: Line[]) => {
    const read = async (line: Line) => ({ line, words: (await reader.inScript(line, script)) ?? [] });
    const all = await Promise.all(some.filter((line) => !isScrap(line)).map(read));
    return all.filter(({ words }) => words.length > 0);
  };
  const read = await readAll(wholes);
  const legible = read.filter(({ words }) => confidenceOf(words) >= LEGIBLE);
  const parts = await readAll(lines.filter((line) => !legible.some((whole) => liesIn(line, whole.line))));
  const amountOf = ({ line, words }: Read) => areaOf(line.rect) * confidenceOf(words);
  const kept: Read[] = [];
  for (const next of withoutIcons([...read, ...parts]).sort((a, b) => amountOf(b) - amountOf(a)))
    if (!kept.some(({ line }) => liesIn(next.line, line) || liesIn(line, next.line))) kept.push(next);
  return kept;
}
