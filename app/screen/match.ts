import { HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';

/** Text as it is compared: one case, one Unicode form, straight quotes, plain dashes and single plain spaces. */
export function fold(text: string): string {
  return text
    .replace(/[‘’‚‛′ʼ`´]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replaceAll('i\u0307', 'i')
    .replace(/[‐-―−]/g, '-')
    .replace(/\s+/g, ' ');
}

/** Text without the times in it, for telling a real change from a ticking clock. */
export const withoutClock = (text: string): string => text.replace(/\b\d{1,2}(?::\d\d)+/g, '');

/** In most phone fonts a capital I is a small l and an O much like a 0, and OCR must guess where the spaces are. */
export const asDrawn = (folded: string) => folded.replaceAll(' ', '').replace(/[l|]/g, 'i').replaceAll('0', 'o');

/** A test of labels against a query: a substring, or with `exact` the whole label. */
export function matcher(query: string, exact: boolean): (label: string, source?: 'tree' | 'pixels') => boolean {
  const wanted = fold(query);
  const drawn = asDrawn(wanted);
  return (label, source) => {
    const folded = fold(label);
    return (exact ? folded === wanted : folded.includes(wanted)) || (source === 'pixels' && asDrawn(folded) === drawn);
  };
}

function pairsOf(text: string): Set<string> {
  const padded = ` ${fold(text.slice(0, 200))} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}

/** From 0 to 1: the share of letter pairs that two texts have in common. */
export function similarity(a: string, b: string): number {
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size);
}

const MAX_LISTED = 30;

export function quoted(text: string): string {
  return `'${inertLine(text, 80).replace(/['\\]/g, '\\$&')}'`;
}

/** The error for a query that matches nothing. It lists what is there, nearest to the query first. */
export function notFound(what: 'visible text' | 'element', query: string, labels: string[]): HarnessError {
  const saw = [...new Set(labels)]
    .map((label) => ({ label, score: similarity(query, label) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_LISTED)
    .map(({ label }) => inertLine(label, 80));
  const message = `no ${what} matches ${quoted(query)}; saw: [${saw.map(quoted).join(', ')}]`;
  return new HarnessError('ElementNotFoundError', message, { query, saw });
}
