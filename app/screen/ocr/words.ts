import type { Page } from 'tesseract.js';
import { confidenceOf, spelling, type Word } from './labels.ts';

function partsOf(tsv: string): Word[] {
  const words = tsv
    .split('\n')
    .map((row) => row.split('\t'))
    .map(([, , , , , , left, , width, , confidence, text = '']) => ({
      text: text.replace(/\p{Cf}/gu, '').trim(),
      confidence: Number(confidence) / 100,
      left: Number(left),
      right: Number(left) + Number(width),
    }))
    .filter(({ text }) => text);
  // A word's box may run on over the words to its right.
  return words.map((word) => ({
    ...word,
    right: Math.min(word.right, ...words.map(({ left }) => left).filter((left) => left > word.left)),
  }));
}

/** Tesseract parts Korean words into syllables. Only its plain text has the real spaces. */
function withWholeHangul(parts: Word[], text: string): Word[] {
  if (!/\p{sc=Hang}/u.test(text)) return parts;
  const words: Word[][] = [];
  let end = 0;
  for (const part of parts) {
    const start = text.indexOf(part.text, end);
    if (start === end && end > 0) words.at(-1)?.push(part);
    else words.push([part]);
    end = start + part.text.length;
  }
  return words.map((word) => ({
    text: spelling(word),
    confidence: confidenceOf(word),
    left: Math.min(...word.map(({ left }) => left)),
    right: Math.max(...word.map(({ right }) => right)),
  }));
}

/** The words in what Tesseract says of one line. */
export function wordsOf({ tsv, text, hocr }: Page): Word[] {
  const scores = [...(hocr ?? '').matchAll(/x_conf ([\d.]+)'>(\p{sc=Han})/gu)].map(([, score]) => Number(score));
  return withWholeHangul(partsOf(tsv ?? ''), text).map((word) => ({
    ...word,
    hanScores: scores.splice(0, word.text.match(/\p{sc=Han}/gu)?.length ?? 0),
  }));
}
