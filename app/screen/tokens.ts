/**
 * A count of tokens that errs high: never under one for four characters, and more for digits, punctuation and other
 * scripts, which tokenisers split finer.
 */
export function tokensIn(text: string): number {
  const pieces = text.match(/[A-Z]?[a-z]{1,7}|[A-Z]{1,3}|\d{1,3}|[!-/:-@[-`{-~]{1,2}|\n|[^\s!-~]/g) ?? [];
  return Math.max(pieces.length, Math.ceil(text.length / 4));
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
