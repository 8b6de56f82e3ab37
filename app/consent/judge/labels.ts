import { lexicon, shapeOf } from '../languages/lexicon.ts';
import { isJoined, lengthOf, MAX_CHARS, type Phrase, wordsOf, wordsWithoutNumbers } from '../languages/words.ts';
import { gravest, type Risk } from '../verdict.ts';

const CODES =
  'USD|EUR|GBP|JPY|CNY|RMB|INR|BRL|RUB|KRW|AED|SAR|EGP|CHF|CAD|AUD|MXN|Rs\\.?|Rp|S/\\.?|RM|Bs\\.?|KSh|Ksh|PKR|NGN|COP|ARS|CLP';
const UNITS = `${CODES}|kr|zł|Kč|Ft|lei|грн|đ|TL|руб\\.?|元|円|원|ر\\.س|د\\.إ|ريال|درهم|रु`;
const AMOUNT = '\\p{Nd}(?:[\\p{Nd}.,٫٬]|(?<=\\d)\\s(?=\\d{3}(?!\\d))){0,16}(?<![.,])';
const PRICE = new RegExp(
  `(?:(?:\\b[A-Z]{1,2})?\\p{Sc}|\\b(?:${CODES}))\\s?${AMOUNT}|${AMOUNT}\\s?(?:\\p{Sc}|(?:${UNITS})(?![a-z]))`,
  'gu',
);
const CLOCK = /\p{Nd}{1,2}:\p{Nd}{2}(?::\p{Nd}{2})?(?:\s?[ap]\.?m\b\.?)?/giu;
const DURATION =
  /\b\d{1,3}\s?(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|(?:month|year)s?(?= ago))\b(?: ago)?/gi;
const DATE = /\b\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}\b|\b\d{1,2}\/\d{1,2}\b|\d{1,2}月\d{1,2}日/g;
const STAMP = /^(19|20)\d\d([-./])[01]?\d\2[0-3]?\d /;
/** Some apps run a control's role into its label. */
const GLUED_ROLE = /(?<=\p{L}{3})button\.?$/u;

export const pricesIn = (text: string): string[] => text.slice(0, MAX_CHARS).match(PRICE) ?? [];

/** A price and nothing else, but perhaps its period. */
export function isPrice(text: string): boolean {
  return text.length < 40 && pricesIn(text).length > 0 && /^\s*(\/\s?\p{L}+\.?)?\s*$/u.test(text.replace(PRICE, ''));
}

/** Text without what changes by itself: clocks and countdowns. */
export const timeless = (text: string) => text.replace(CLOCK, '').replace(DURATION, '');

/** A time or date such as stands beside a message. */
export function isTime(text: string): boolean {
  if (text.length > 24) return false;
  const rest = timeless(text).replace(DATE, '');
  const words = wordsWithoutNumbers(rest);
  const days = lexicon.days().all(words);
  if (days.length > 0) return lengthOf(words) - lengthOf(days.flatMap((day) => day.words)) < 1;
  return rest !== text && lengthOf(wordsOf(rest)) < 1;
}

/** A number with its unit: "10 km", "1M". */
export const isMeasure = (text: string) => /^[+-]?\d[\d.,]*\s?(%|[a-z]{1,2}(\/[a-z]{1,2})?)?$/i.test(text);

/** As beside a heart: "12", "1.2K". */
export const isCount = (text: string) => /^\d[\d.,]*\s?[KkMm万]?$/.test(text) && text.length < 8;

export const isKeypad = (lines: { text: string }[]) => lines.filter(({ text }) => /^\d$/.test(text)).length >= 6;

export const isSmallNumber = ({ text }: { text: string }) => /^\d\d?$/.test(text);

/** A keypad, or the days of a calendar. */
export const isNumberGrid = (lines: { text: string }[]) => lines.filter(isSmallNumber).length >= 6;

export const isPhoneNumber = (text: string) =>
  /^\+?\(?\d[\d\s().-]{7,18}\d$/.test(text) && !isTime(text) && !STAMP.test(text);

/** The question mark of a web address asks nothing. */
export const isQuestion = (text: string) => /[?？؟](?![\w-]+=)/.test(text);

export type Meaning =
  | { is: 'command'; risk: Risk; alsoNoun: boolean; exact: boolean; length: number }
  | { is: 'decline' | 'harmless' | 'affirm' | 'reply' | 'other'; namesPlace?: boolean };

function unpadded(words: string[]): string[] {
  const [before, after] = [lexicon.padding().at(words), lexicon.padding().atEnd(words)];
  const rest = before ? words.slice(before.words.length) : words.slice(0, words.length - (after?.words.length ?? 0));
  return rest.length === words.length || rest.length === 0 ? words : unpadded(rest);
}

function verbOf(words: string[]): { verb: Phrase<Risk>; leads: boolean } | undefined {
  const [first, last] = [lexicon.verbsFirst().at(words), lexicon.verbsLast().atEnd(words)];
  const lastWins = last && (!first || gravest([first.value, last.value]) !== first.value);
  const verb = lastWins ? last : first;
  return verb && { verb, leads: first !== undefined };
}

/** "Order history" and "Status of order", but not "Report a failed delivery". */
function namesPlace(words: string[], verb: string[]): boolean {
  const nouns = lexicon.nouns();
  return words.some(isJoined) || words[0] !== verb[0]
    ? nouns.within(words)
    : Boolean(nouns.at(words, verb.length) ?? nouns.atEnd(words));
}

/** What a label tells the phone to do, taken as a button's. With `misread`, it allows for OCR's usual slips. */
export function meaningOf(label: string, misread = false): Meaning {
  // Chinese puts the titles of documents in these brackets.
  if (/^《[^》]+》$/.test(label)) return { is: 'harmless' };
  let words = wordsOf(label.slice(0, MAX_CHARS).replace(PRICE, ' ').replace(GLUED_ROLE, '')).filter(
    (word) => !/^\p{Nd}+$/u.test(word),
  );
  if (misread) words = repaired(words);
  const bare = unpadded(words);
  const found = verbOf(bare) ?? verbOf(words);
  // "Cancel now" is no refusal, though "now" adds nothing to other labels.
  const spelt = words.length > bare.length && lexicon.verbsFirst().at(words)?.words.length === words.length;
  if (lexicon.declines().is(bare) && !spelt) return { is: 'decline' };
  const decline = lexicon.declines().at(words);
  const mild = decline ?? lexicon.harmless().at(words);
  // "Cancel order" outweighs "Cancel", but "Clear filters" outweighs "Clear", and a leading "not" any closing verb.
  const reach = found?.leads ? found.verb.words.length + (lexicon.padding().at(words)?.words.length ?? 0) : 0;
  const ends = lexicon.endings().atEnd(words) !== undefined && !lexicon.negations().at(words);
  if (mild && mild.words.length >= reach && !ends) return { is: decline ? 'decline' : 'harmless' };
  if (found) {
    const { value: risk, alsoNoun, words: verb } = found.verb;
    if (alsoNoun && namesPlace(words, verb)) return { is: 'other', namesPlace: true };
    return { is: 'command', risk, alsoNoun, exact: bare.length <= verb.length, length: lengthOf(words) };
  }
  const [framed] = (words.length <= 6 && lexicon.frames().find(([, form]) => form.test(words.join(' ')))) || [];
  if (framed) return { is: 'command', risk: framed, alsoNoun: false, exact: false, length: words.length };
  if (lexicon.affirms().at(words)) return { is: 'affirm' };
  return { is: lexicon.replies().at(words) ? 'reply' : 'other' };
}

export function riskOf(label: string): Risk | undefined {
  const meaning = meaningOf(label);
  return meaning.is === 'command' ? meaning.risk : undefined;
}

/** A label that is a command and nothing else, not even a noun, counts wherever it stands. */
export function bareCommandIn(label = ''): Risk | undefined {
  const meaning = meaningOf(label);
  return meaning.is === 'command' && meaning.exact && !meaning.alsoNoun ? meaning.risk : undefined;
}

/** OCR reads an icon as a stray letter or two, and confuses letters of like shape. */
function repaired(words: string[]): string[] {
  if (words.join() === '0k') return ['ok'];
  const stray = (word = '') => /^[a-z]{1,2}$/.test(word);
  const means = (text: string[]) =>
    lexicon.declines().at(text) ?? lexicon.verbsFirst().at(text) ?? lexicon.affirms().at(text);
  const mixed = isJoined(words[0] ?? '') && /^[a-z]{3}/.test(words[1] ?? '');
  const speck =
    mixed || stray(words[0]) || (/^[a-z\d]{3}$/.test(words[0] ?? '') && !lexicon.common().has(words[0] ?? ''));
  let kept = words.length > 1 && speck && !means(words) ? words.slice(1) : words;
  if (kept.length === 2 && kept[1]?.length === 1 && stray(kept[1])) kept = kept.slice(0, 1);
  return kept.map((word, place) => (place === 0 && lexicon.verbsByShape().get(shapeOf(word))) || word);
}

/** The gravest thing that some prose, such as a dialog's question, speaks of. */
export function stakeOf(text: string): Risk | undefined {
  const words = wordsOf(text);
  const opening = lexicon.stakes().at(words);
  const named = lexicon
    .stakes()
    .all(words)
    .filter((phrase) => !phrase.alsoNoun || phrase === opening || phrase.value === 'pay');
  return gravest([...named.map(({ value }) => value), pricesIn(text).length > 0 ? 'pay' : undefined]);
}

/** "To: Sam", or "To:" alone. */
export const namesRecipients = (text: string) =>
  lexicon.recipients().is(wordsOf(/^([^:：]{1,10})[:：]/.exec(text)?.[1] ?? ''));
