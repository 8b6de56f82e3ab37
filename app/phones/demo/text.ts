import type { View } from './view.ts';

const graphemes = new Intl.Segmenter();

/** What a person would call the characters of `text`: an emoji or an accented letter is one. */
export function charactersOf(text: string): string[] {
  return /^[ -~]*$/.test(text) ? [...text] : Array.from(graphemes.segment(text), ({ segment }) => segment);
}

export const fontSize = (view: View): number => view.size ?? 16;
export const lineHeight = (view: View): number => Math.round(fontSize(view) * 1.35);

function advanceOf(char: string): number {
  if (/[ iljI.,:;'!|·]/.test(char)) return 0.275;
  if (/[ftr1()/-]/.test(char)) return 0.39;
  if (/[mwMW@%…]/.test(char)) return 0.9;
  if (/[A-Z\d$&?+]/.test(char)) return 0.67;
  return char < '\u2e80' ? 0.585 : 1.15;
}

/** Close to Inter's own widths, so that a screen can be laid out without loading a font. */
export function textWidth(text: string, view: View): number {
  let ems = 0;
  for (const char of text) ems += advanceOf(char);
  return Math.ceil(ems * fontSize(view) * ((view.weight ?? 400) > 500 ? 1.05 : 1.01));
}

/** Breaks at spaces where it can. Each line keeps its trailing space or newline, so the lines join to `text`. */
export function wrap(text: string, view: View, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.match(/[^ \n]+ *| +|\n/g) ?? []) {
    const pieces = textWidth(word.trimEnd(), view) > width ? charactersOf(word) : [word];
    for (const piece of pieces) {
      if (line && textWidth((line + piece).trimEnd(), view) > width) {
        lines.push(line);
        line = '';
      }
      line += piece;
    }
    if (word === '\n') {
      lines.push(line);
      line = '';
    }
  }
  return [...lines, line];
}
