import { kindOfField, valueIn } from '../consent/fields.ts';
import { asksForSecret, requestsIn } from '../consent/secrets.ts';
import { shareIn } from './geometry.ts';
import { centreOf, type Element, type Reading } from './model.ts';

export type PrivateKind = 'card' | 'email' | 'phone';

interface PrivateSpan {
  kind: PrivateKind;
  value: string;
  start: number;
}

const ALL_KINDS: PrivateKind[] = ['card', 'email', 'phone'];
const maskOf = (kind: PrivateKind | 'secret') => `[masked ${kind}]`;

/** Whether text holds one of our masks, which stands for a value and must never be typed in its place. */
export const holdsMask = (text: string) => /\[masked[\s+](card|email|phone|secret)\]/i.test(unescaped(text));

/** Undoes percent-encoding, however often it was applied. */
const unescaped = (text: string) =>
  text.replace(/%(?:25)*([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));

/** Unicode keeps each script's digits in a row, from zero up. */
function valueOfDigit(digit: string): number {
  let place = 0;
  while (/\p{Nd}/u.test(String.fromCharCode(digit.charCodeAt(0) - place - 1))) place++;
  return place % 10;
}

/** Any script's digits, and the full-width signs between them, as ASCII. Every character keeps its place. */
const inAscii = (text: string) =>
  text
    .replace(/(?=[\u0660-\uffff])\p{Nd}/gu, (digit) => String(valueOfDigit(digit)))
    .replace(/[＋－．＠（）]/g, (sign) => sign.normalize('NFKC'));

/** Each network's opening digits with its lengths, which tells a card from an IMEI or a timestamp. */
const CARD_NUMBER = /^(4\d{12}(\d{3}){0,2}|(5\d|2[2-7]|35|8[12])\d{14}|3[47]\d{13}|3[068]\d{12}|6\d{15,18})$/;
const NOT_A_PHONE = /^\d{4}[-.]\d\d[-.]\d\d|^\d\d?[-.]\d\d?[-.]\d{4}|^\d+\.\d+$|^\d{1,3}(\.\d{1,3}){2,3}$|^\d{12,}$/;

function isCard(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  const luhn = weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0);
  return luhn % 10 === 0 && CARD_NUMBER.test(digits);
}

function isPhone(text: string): boolean {
  if (text.startsWith('+') || /^\d{3}-\d{4}$/.test(text)) return true;
  return text.replace(/\D/g, '').length >= 9 && !NOT_A_PHONE.test(text);
}

const finders: Record<PrivateKind, (text: string) => { value: string; start: number }[]> = {
  // A lookahead, so that a card is found even when other numbers stand before or after it.
  card: (text) =>
    [...text.matchAll(/(?<!\d|\d\.)(?=(\d{13,19}|\d{4}(?:[\s.-]{1,2}\d{3,6}){2,4})(?!\d))/g)].flatMap((hit) => {
      const run = hit[1] ?? '';
      const value = [...run.matchAll(/\d+/g)].map((group) => run.slice(0, group.index + group[0].length)).find(isCard);
      return value ? [{ value, start: hit.index }] : [];
    }),
  email: (text) =>
    spansOf(text, /(?<![\p{L}\p{N}._+-])[\p{L}\p{N}._+-]{1,64}(?:@|%40)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu),
  phone: (text) =>
    spansOf(text, /(?<![\w.$€£])\+?\(?\d(?:[ \u00a0\u2011().-]{0,2}\d){6,14}(?!\w)/g).filter(({ value }) =>
      isPhone(value),
    ),
};

function spansOf(text: string, pattern: RegExp) {
  return [...text.matchAll(pattern)].map((hit) => ({ value: hit[0], start: hit.index }));
}

/** The private values in some text, in order and never overlapping. */
export function findPrivate(text: string, kinds = ALL_KINDS): PrivateSpan[] {
  if (!/[\p{Nd}@＠]/u.test(text)) return [];
  let rest = inAscii(text);
  const found = ALL_KINDS.filter((kind) => kinds.includes(kind)).flatMap((kind) => {
    let end = 0;
    const spans = finders[kind](rest).filter(({ value, start }) => {
      if (start < end) return false;
      end = start + value.length;
      return true;
    });
    rest = replaced(rest, spans, ({ value }) => '\0'.repeat(value.length));
    return spans.map(({ value, start }) => ({ kind, start, value: text.slice(start, start + value.length) }));
  });
  return found.sort((a, b) => a.start - b.start);
}

function replaced<Span extends { value: string; start: number }>(
  text: string,
  spans: Span[],
  by: (span: Span) => string,
) {
  let end = 0;
  const parts = spans.map((span) => {
    const before = text.slice(end, span.start);
    end = span.start + span.value.length;
    return before + by(span);
  });
  return parts.join('') + text.slice(end);
}

/** Text for a log or a trace: by default with no card number, email address or phone number. */
export function maskPrivate(text: string, kinds = ALL_KINDS): string {
  return replaced(text, findPrivate(text, kinds), ({ kind }) => maskOf(kind));
}

/** A few digits, or one word with a digit or a sign in it. */
const SECRET_FORM = /^\p{Nd}([ -]?\p{Nd}){0,7}\|?$|^(?=.*[\d!#$%^&*@])(?=.*[a-z])\S{6,64}$/iu;

/** A code may be drawn as a row of cells over or beside a field that cannot be seen. */
function isCodeCell({ text, rect, editable }: Element, fields: Element[]): boolean {
  const height = rect.bottom - rect.top;
  const level = (field: Element) =>
    field.rect.top < rect.bottom + height / 2 && field.rect.bottom > rect.top - height / 2;
  return !editable && /^\p{Nd}{1,8}$/u.test(text) && fields.some((field) => level(field) && field.text.includes(text));
}

/** Where pixels show a secret being typed: in a tree's secret field, or on the lines just under a request for one. */
function showsSecret(box: Element, all: Element[], fields: Element[], requests: () => Element[]): boolean {
  if (asksForSecret(box.text)) return false;
  if (fields.some((field) => shareIn(box.rect, field.rect) > 0.5)) return true;
  if (!SECRET_FORM.test(box.text) || findPrivate(box.text, ['email']).length > 0) return false;
  const reach = 10 * (box.rect.bottom - box.rect.top);
  // Lone digits may be a keypad's, which the gate has to see, but a keypad lies further down and has three in a row.
  const row = all.filter(({ text, rect }) => /^\p{Nd}$/u.test(text) && Math.abs(rect.top - box.rect.top) < reach / 20);
  const within = box.text.length === 1 && (row.length < 4 || row.length > 8) ? reach / 3 : reach;
  return requests().some(({ rect }) => box.rect.bottom > rect.top && box.rect.top < rect.bottom + within);
}

/** Each element's text without card numbers, which may also wrap onto a second line or have a box for each group. */
function withoutCards(elements: Element[]): Map<Element, string> {
  let offset = 0;
  const boxes = elements
    .filter(({ text }) => text)
    .map((item) => {
      const [text, at] = [maskPrivate(item.text, ['card']), offset];
      offset += text.length + 1;
      return { item, text, at, parts: [] as { start: number; value: string }[] };
    });
  for (const { value, start } of findPrivate(boxes.map(({ text }) => text).join('\n'), ['card'])) {
    const end = start + value.length;
    const holders = boxes.filter(({ text, at }) => at < end && at + text.length > start);
    const rects = holders.map(({ item }) => item.rect);
    const breaks = rects.filter((rect, place) => centreOf(rect).y > (rects[place - 1] ?? rect).bottom);
    // A column of numbers is a list.
    if (breaks.length > 1) continue;
    for (const { text, at, parts } of holders) {
      const from = Math.max(0, start - at);
      parts.push({ start: from, value: text.slice(from, end - at) });
    }
  }
  return new Map(boxes.map(({ item, text, parts }) => [item, replaced(text, parts, () => maskOf('card'))]));
}

/** Removes card numbers and the values of password, PIN and one-time-code fields, and marks those fields `password`. */
export function maskReading<T extends Pick<Reading, 'elements'>>(reading: T): T {
  const { elements } = reading;
  const fields = elements.filter(
    (item) => item.password || (item.editable && kindOfField(item, elements) === 'secret'),
  );
  let asking: Element[] | undefined;
  const requests = () => {
    asking ??= requestsIn(elements.filter((item) => item.source === 'pixels'));
    return asking;
  };
  const cardless = withoutCards(elements);
  const masked = elements.map((item) => {
    const password = fields.includes(item);
    const secret = password
      ? valueIn(item) !== ''
      : item.source === 'pixels'
        ? showsSecret(item, elements, fields, requests)
        : isCodeCell(item, fields);
    const text = secret ? maskOf('secret') : (cardless.get(item) ?? item.text);
    // Some fields repeat their value in their description.
    const desc = maskPrivate(secret ? item.desc.replaceAll(item.text, text) : item.desc, ['card']);
    return text === item.text && desc === item.desc && password === item.password
      ? item
      : { ...item, text, desc, password };
  });
  return { ...reading, elements: masked };
}
