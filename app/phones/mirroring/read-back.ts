import { distance } from 'fastest-levenshtein';
import { asDrawn, fold } from '../../screen/match.ts';

/** Fewer letters than this turn up by chance, and in an icon that is read as text. */
const MIN_LETTERS = 4;
/** Text is looked for a piece at a time, since a field wraps it and shows only its start or its end. */
const PIECE_LETTERS = 12;
const MISREAD_SHARE = 0.25;
/** No screen shows more of either end. */
const MAX_LETTERS = 600;
const HIDDEN = /[•●·*]{3}|\[masked /;
const LINK = /:\/\/|\bwww\./i;

/** What survives OCR and a field's own formatting: letters and digits, without accents. */
const lettersOf = (text: string) =>
  asDrawn(
    fold(text)
      .normalize('NFD')
      .replace(/[^\p{L}\p{N}]/gu, ''),
  );

function holdsNearly(text: string, piece: string): boolean {
  for (let at = 0; at === 0 || at + piece.length <= text.length; at++)
    if (distance(text.slice(at, at + piece.length), piece) <= piece.length * MISREAD_SHARE) return true;
  return false;
}

function showsPartOf(wanted: string, lines: string[]): boolean {
  const ends = wanted.length > 2 * MAX_LETTERS ? wanted.slice(0, MAX_LETTERS) + wanted.slice(-MAX_LETTERS) : wanted;
  const pieces = [...(ends.match(new RegExp(`.{${PIECE_LETTERS}}`, 'g')) ?? []), ends.slice(-PIECE_LETTERS)];
  const shown = lines.join('');
  return (
    pieces.some((piece) => holdsNearly(shown, piece)) ||
    lines.some((line) => line.length >= MIN_LETTERS && holdsNearly(ends, line))
  );
}

/** The lines of `a` that `b` does not have as often. */
function without(a: string[], b: string[]): string[] {
  const left = [...b];
  return a.filter((line) => {
    const at = left.indexOf(line);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** Whether OCR can be counted on to read this text: enough of it, all in Latin letters and digits. */
export const canReadBack = (text: string) => new RegExp(`^[a-z\\d]{${MIN_LETTERS},}$`).test(lettersOf(text));

interface Paste {
  text: string;
  /** What was pasted before, which a phone that is slow to fetch the clipboard pastes again. */
  earlier?: string;
  /** The lines on the screen. */
  before: string[];
  after: string[];
}

/** `other` only where different text can be seen to have come, and `unclear` where nothing legible has. */
export function readBack({ text, earlier = '', before, after }: Paste): 'same' | 'other' | 'unclear' {
  const [wanted, stale] = [lettersOf(text), lettersOf(earlier)];
  const [was, now] = [before.map(lettersOf), after.map(lettersOf)];
  const [came, went] = [without(now, was), without(was, now)];
  if (came.join('').includes(wanted)) return 'same';
  // The earlier text may differ by less than a misreading does, as one time of day does from another.
  const staleCame = canReadBack(earlier) && came.join('').includes(stale) && !holdsNearly(went.join(''), stale);
  if (staleCame && !wanted.includes(stale)) return 'other';
  if (showsPartOf(wanted, came)) return 'same';
  // A field may show dots for a secret, and a card for a link.
  if (LINK.test(text) || without(after, before).some((line) => HIDDEN.test(line))) return 'unclear';
  const isNew = (line: string) => line.length > MIN_LETTERS && !was.some((old) => holdsNearly(old, line));
  return came.some(isNew) ? 'other' : 'unclear';
}
