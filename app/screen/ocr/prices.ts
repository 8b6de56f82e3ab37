import { heightOf, union } from '../geometry.ts';
import type { Rect } from '../model.ts';
import type { Line } from './chains.ts';
import { blobsUnder, confidenceOf, middleOf, type Word } from './labels.ts';

/** Cents end this far above the price's foot, as a share of its height. */
const RAISED = 0.28;

function partsOf(line: Line, word: Word): [whole: Rect, cents: Rect] | undefined {
  const own = blobsUnder(line, word.left, word.right);
  if (!/^\p{Sc}\d[^.]*$/u.test(word.text) || own.length === 0) return undefined;
  const all = own.reduce(union);
  const blobs = blobsUnder(line, word.left, word.right + heightOf(all)).sort((a, b) => a.left - b.left);
  const isRaised = (blob: Rect) => all.bottom - blob.bottom > RAISED * heightOf(all);
  const start = blobs.findLastIndex((blob) => own.includes(blob) && !isRaised(blob)) + 1;
  const cents = blobs.slice(start).filter((_, at, after) => after.slice(0, at + 1).every(isRaised));
  return cents.length ? [blobs.slice(0, start).reduce(union), cents.reduce(union)] : undefined;
}

/** Shops raise the cents and draw no point, so that $4.99 reads as $499. The two parts are read again, apart. */
export async function withPrices(line: Line, words: Word[], read: (rect: Rect) => Promise<Word[]>): Promise<Word[]> {
  const mended: Word[] = [];
  let [pricedFrom, pricedTo] = [0, 0];
  for (const word of words) {
    if (middleOf(word) >= pricedFrom && middleOf(word) < pricedTo) continue;
    const rects = partsOf(line, word);
    const parts = await Promise.all(rects?.map(read) ?? []);
    const [whole = '', cents = ''] = parts.map((part) => part.map(({ text }) => text).join(''));
    const centsInWord = rects !== undefined && rects[1].left - line.rect.left < word.right - 2;
    if (
      rects &&
      /^\d\d$/.test(cents) &&
      word.text.startsWith(whole) &&
      whole &&
      !(centsInWord && whole === word.text)
    ) {
      [pricedFrom, pricedTo] = [word.left, rects[1].right - line.rect.left];
      mended.push({
        text: `${whole}.${cents}`,
        confidence: confidenceOf(parts.flat()),
        left: word.left,
        right: pricedTo,
      });
    } else if (centsInWord && /\d{3}$/.test(word.text)) {
      // No price is better than one that is a hundred times too high.
      mended.push({ ...word, text: `${word.text.slice(0, 1)}?`, confidence: 0 });
    } else mended.push(word);
  }
  return mended;
}
