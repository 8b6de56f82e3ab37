// Controls, except tab and newline, and the marks that reorder text: a label could disguise itself with either.
const ACTIVE = /[^\P{Cc}\t\n]|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a phone or an agent, made safe to show in a terminal, a log or a page. */
export function inert(text: string): string {
  return text.replace(ACTIVE, (char) => (char < '\u0100' ? '\ufffd' : ''));
}

/** The same on one line, cut to `max` characters. */
export function inertLine(text: string, max = 200): string {
  const chars = [...inert(text.slice(0, max * 8).replace(/\s+/g, ' ')).trim()];
  return chars.length > max ? `${chars.slice(0, max - 1).join('')}…` : chars.join('');
}
