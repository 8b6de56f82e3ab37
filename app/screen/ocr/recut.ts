import type { Line } from './chains.ts';
import { confidenceOf, labelsOf, lettersIn, spelling } from './labels.ts';
import { inStatusBar, type Layout } from './lines.ts';
import { liesIn } from './other-lines.ts';
import type { Read, Reader } from './reader.ts';

const POOR = 0.75;
const SURE = 0.88;
/** The parts must have this share of the letters that the whole gave, or they are only fragments of it. */
const MIN_KEPT = 0.75;

/** Scraps of pictures read as two small letters, or as a digit. */
const isWord = ({ words }: Read) => confidenceOf(words) >= SURE && /[\p{L}\d]{3}|[\p{Lu}\d]{2}/u.test(spelling(words));

const lettersOf = (reads: Read[]) =>
  reads.flatMap(({ line, words }) => labelsOf(line, words)).reduce((sum, { text }) => sum + lettersIn(text), 0);

/** A line as it was read, or its parts if it reads poorly and they read well. */
export async function recut(read: Read, { lines, partsOf }: Layout, reader: Reader): Promise<Read[]> {
  if (confidenceOf(read.words) >= POOR || inStatusBar(read.line)) return [read];
  const isNew = (part: Line) => !lines.some((line) => line !== read.line && liesIn(part, line));
  const parts = partsOf(read.line).filter(isNew);
  const sure = (await Promise.all(parts.map(async (line) => ({ line, words: await reader.english(line) })))).filter(
    isWord,
  );
  return sure.length > 0 && lettersOf(sure) >= MIN_KEPT * lettersOf([read]) ? sure : [read];
}
