import type { Element, Reading } from './model.ts';

export type PrivateKind = 'card' | 'email' | 'phone';

export interface PrivateSpan {
  kind: PrivateKind;
  value: string;
  start: number;
}

const ALL_KINDS: PrivateKind[] = ['card', 'email', 'phone'];
const maskOf = (kind: PrivateKind | 'secret') => `[masked ${kind}]`;

/** Whether text holds one of our masks, which stands for a value and must never be typed in its place. */
export const holdsMask = (text: string) => /\[masked (card|email|phone|secret)\]/i.test(text);

const patterns: Record<PrivateKind, RegExp> = {
  card: /(?<![\d.])[2-6]\d{3}(?:[ \u00a0-]?\d){9,15}(?!\d)/g,
  email: /(?<![\p{L}\p{N}._%+-])[\p{L}\p{N}._%+-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu,
  phone: /(?<![\w.])(?:\+|\()?\d(?:[ \u00a0().-]{0,2}\d){6,14}(?!\w)/g,
};

function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** The private values in some text, in order and never overlapping. */
export function findPrivate(text: string, kinds = ALL_KINDS): PrivateSpan[] {
  const spans = kinds
    .flatMap((kind) => [...text.matchAll(patterns[kind])].map((hit) => ({ kind, value: hit[0], start: hit.index })))
    .filter(({ kind, value }) => kind !== 'card' || passesLuhn(value.replace(/\D/g, '')))
    .sort((a, b) => a.start - b.start);
  let end = 0;
  return spans.filter((span) => {
    if (span.start < end) return false;
    end = span.start + span.value.length;
    return true;
  });
}

/** Text for a log or a trace: by default with no card number, email address or phone number. */
export function maskPrivate(text: string, kinds = ALL_KINDS): string {
  return findPrivate(text, kinds).reduceRight(
    (masked, { kind, value, start }) => masked.slice(0, start) + maskOf(kind) + masked.slice(start + value.length),
    text,
  );
}

function maskElement(item: Element): Element {
  const text =
    item.password && item.text && item.text !== item.hint ? maskOf('secret') : maskPrivate(item.text, ['card']);
  const desc = maskPrivate(item.desc, ['card']);
  return text === item.text && desc === item.desc ? item : { ...item, text, desc };
}

/** Removes card numbers and the values of password, PIN and one-time-code fields, and marks those fields `password`. */
export function maskReading<T extends Pick<Reading, 'elements'>>(reading: T): T {
  return { ...reading, elements: reading.elements.map(maskElement) };
}
