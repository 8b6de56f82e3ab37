const ASCII_PIECES = /[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\d{1,3}|[!-/:-@[-`{-~]{1,2}|\n| (?=\d)/g;
/** Greek, Cyrillic, Hebrew, Arabic and accented Latin; then Chinese, Japanese and Korean. */
const ALPHABETS = /[\u00c0-\u00ff\u0391-\u03ce\u0401-\u045f\u05d0-\u05ea\u0621-\u064a]/;
const SYLLABARIES = /[\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]/;

/** A count of tokens that errs high: never under one for four characters, and one for each byte of a rare script. */
export function tokensIn(text: string): number {
  let count = text.match(ASCII_PIECES)?.length ?? 0;
  for (const char of text.match(/\P{ASCII}/gu) ?? []) {
    count += ALPHABETS.test(char) ? 1 : SYLLABARIES.test(char) ? 1.5 : Buffer.byteLength(char);
  }
  return Math.ceil(Math.max(count, text.length / 4));
}

/** The lines, in order, in pages of at most `budget` tokens. A page has at least one line. */
export function paginate<T extends { text: string }>(lines: T[], budget: number): T[][] {
  const pages: T[][] = [[]];
  let used = 0;
  for (const line of lines) {
    const cost = tokensIn(`${line.text}\n`);
    if (used > 0 && used + cost > budget) {
      pages.push([]);
      used = 0;
    }
    pages.at(-1)?.push(line);
    used += cost;
  }
  return pages;
}
