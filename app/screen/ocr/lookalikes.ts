import { heightOf } from '../geometry.ts';
import type { Line } from './chains.ts';
import { blobsUnder, type Label, type Word } from './labels.ts';
import { inStatusBar } from './lines.ts';

/** Tesseract doubts these between O and zero, and so scores them low either way. */
const WITH_O = /^[0O][KSN](?=\)?$)/;
const SETTLED = 0.9;
/** A bar goes further above or below the letters than this share of its height, and a capital I does not. */
const BAR_REACH = 0.08;

function isLetterHigh(line: Line, { left, right }: Word): boolean {
  const [blob, another] = blobsUnder(line, left, right);
  const feet = line.blobs.map(({ bottom }) => bottom).sort((a, b) => a - b);
  const baseline = feet[Math.floor(feet.length * 0.6)] ?? 0;
  if (!blob || another) return false;
  const slack = BAR_REACH * heightOf(blob);
  const top = Math.min(...line.blobs.filter((other) => other !== blob).map((other) => other.top));
  return Math.abs(blob.bottom - baseline) < slack && blob.top > top - slack;
}

/** The bars of a signal's strength, in the status bar, read as a short word. */
export function isSignal(line: Line, { text }: Label): boolean {
  return inStatusBar(line) && /^[aiou.][ilt]{0,2}l$/.test(text);
}

/** In phones' fonts, O is as narrow as a zero and I is a bare bar. Tesseract learnt from books, where they are not. */
export function withLookalikes(line: Line, words: Word[]): Word[] {
  return words.map((word, at) => {
    const { text, confidence } = word;
    if (WITH_O.test(text) && confidence > 0.5 && !/^\d/.test(words[at - 1]?.text ?? ''))
      return { ...word, text: `O${text.slice(1)}`, confidence: Math.max(confidence, SETTLED) };
    const next = words[at + 1];
    const leads = next !== undefined && next.confidence > 0.8 && /^[a-z]{2}/i.test(next.text);
    if (leads && /^[|Il]['’](m|ve|ll|d)$/.test(text))
      return { ...word, text: `I${text.slice(1)}`, confidence: SETTLED };
    // Before a capital, a bar at the start of a line is the edge of a table or of a picture.
    const opens = at === 0 && /^\p{Lu}/u.test(next?.text ?? '');
    return text === '|' && leads && !opens && isLetterHigh(line, word) ? { ...word, text: 'I' } : word;
  });
}
