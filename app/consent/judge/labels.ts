import { lexicon, shapeOf } from '../languages/lexicon.ts';
import { isJoined, lengthOf, type Phrase, wordsOf, wordsOfId, wordsWithoutNumbers } from '../languages/words.ts';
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
const MAX_CHARS = 400;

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

export const isPhoneNumber = (text: string) => /^\+?\(?\d[\d\s().-]{7,18}\d$/.test(text) && !isTime(text);

/** The question mark of a web address asks nothing. */
export const isQuestion = (text: string) => /[?？؟](?![\w-]+=)/.test(text);

export type Meaning =
  | { is: 'command'; risk: Risk; alsoNoun: boolean; exact: boolean; length: number }
  | { is: 'decline' | 'harmless' | 'affirm' | 'reply' | 'other' };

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
  let words = wordsOf(label.slice(0, MAX_CHARS).replace(PRICE, ' ')).filter((word) => !/^\p{Nd}+$/u.test(word));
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
  const ends = lexicon.endings().atEnd(words) !== undefined && !/^(don|do|never|no|not|skip)$/.test(words[0] ?? '');
  if (mild && mild.words.length >= reach && !ends) return { is: decline ? 'decline' : 'harmless' };
  if (found) {
    const { value: risk, alsoNoun, words: verb } = found.verb;
    if (alsoNoun && namesPlace(words, verb)) return { is: 'other' };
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

/** OCR reads an icon as a stray letter or two, and confuses letters of like shape. */
function repaired(words: string[]): string[] {
  const stray = (word = '') => /^[a-z]{1,2}$/.test(word);
  const means = (text: string[]) => lexicon.declines().at(text) ?? lexicon.verbsFirst().at(text);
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

const ID_FILLER = new Set(
  'btn button buttons action icon ic iv img image view fab menu id layout container checkbox'.split(' '),
);
/** An id with one of these names a thing that is shown, or a way to undo, whatever verb it holds. */
const ID_MILD = /^(back|cancel|deny|negative|dismiss|close|skip|tabs?|row|cell|header|count|sheet)$/;
/** Verbs that in an id name a part of a layout, as in `list_item` and `empty_view`. */
const ID_PART = /^(list|empty|delegate|announce|wave|forget)$/;
export const KEPT = /histor|recent|saved/i;
const ID_NAVIGATION =
  /^(back|up|close|cancel|dismiss|skip|more|overflow|options|menu|drawer|hamburger|search|tabs?|home|nav|navigation|avatar|profile|settings|filters?|sort|play|pause|mute|expand|collapse|fullscreen|info|help|thumb|thumbnail|cover|background|banner|comments?|attach|emoji|edit|status|cart|scrim|outside|zoom|dots|kebab|lang|language|body|address|location|map|prev|previous|logo|categor(y|ies))$/;

export const idIsButton = (id: string) => /button|btn/i.test(id);

/** Whether an id is that of a query or a filter, which can be cleared with no loss, and not of the past ones. */
export const idNarrows = (id: string) =>
  wordsOfId(id).some((word) => /^(search|query|filter)/.test(word)) && !KEPT.test(id);

/** What a resource id says that its control does. Ids are English whatever the screen's language. */
export function riskOfId(id: string): Risk | undefined {
  const words = wordsOfId(id).filter((word) => !ID_FILLER.has(word) && !/^\d+$/.test(word));
  if (lexicon.harmless().is(words)) return undefined;
  // The cross on a past search removes it.
  if (words.some((word) => KEPT.test(word)) && /^(cross|x)$/.test(words.at(-1) ?? '')) return 'delete';
  const mild = words.some((word) => ID_MILD.test(word) || (word === 'list' && !idIsButton(id)));
  const named = lexicon
    .verbsFirst()
    .all(words)
    .filter(({ stem, words: verb }) => !stem || verb.length > 1 || words.includes(verb[0] ?? ''))
    .filter(
      ({ words: [verb = ''] }) =>
        !ID_PART.test(verb) && (!/^(block|answer)$/.test(verb) || words[0] === verb || idIsButton(id)),
    )
    .filter(({ alsoNoun, words: verb }) => !alsoNoun || verb.at(-1) === words.at(-1))
    .filter(({ words: verb }) => verb.length > 1 || !mild)
    .filter(({ value }) => !(idNarrows(id) && ['delete', 'send', 'confirm'].includes(value)));
  return gravest(named.map(({ value }) => value));
}

export function idNavigates(id: string): boolean {
  const named = wordsOfId(id).filter((word) => !ID_FILLER.has(word));
  const words = named.length > 0 ? named : wordsOfId(id);
  return words.some((word) => ID_NAVIGATION.test(word)) || lexicon.harmless().is(words);
}

// Letters outside the known languages' alphabets: other scripts, and other languages' additions to known scripts.
const FOREIGN_LETTER =
  /[^\P{L}a-zàáâãäçèéêëìíîïñòóôõöùúûüÿœßªºа-яё\u0621-\u064a\p{sc=Devanagari}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/u;
/** The article and the feminine ending, which Persian and Urdu lack. */
const ARABIC_FORM = /^ال\p{L}{3}|ة$/u;
/** Letters and endings that the known languages do not share with their neighbours. */
const TELLING_FORM = /[ыэ]|\p{L}{3}(ciones|cao|coes|zion[ei]|ungen|keit)$/u;
const MIXED_WORD = /[a-z][а-я]|[а-я][a-z]/;

export function hasForeignLetters(label: string): boolean {
  const text = label.slice(0, MAX_CHARS).normalize('NFKC').toLowerCase();
  return FOREIGN_LETTER.test(text) || MIXED_WORD.test(text);
}

/** Whether a label holds a word that shows it to be in a known language. */
export function isFamiliar(label: string): boolean {
  const words = wordsOf(label);
  if (
    words.some(
      (word) => isJoined(word) || lexicon.common().has(word) || ARABIC_FORM.test(word) || TELLING_FORM.test(word),
    )
  )
    return !hasForeignLetters(label);
  if (words.length > 1 && lexicon.harmless().is(words)) return true;
  if ((words[0]?.length ?? 0) > 5 && lexicon.leads().at(words)?.stem === false) return !hasForeignLetters(label);
  if ((words[0]?.length ?? 0) > 4 && lexicon.ownVerbs().is(words)) return true;
  const lists = [lexicon.affirms(), lexicon.declines(), lexicon.switches(), lexicon.homes()];
  return label.length > 3 && lists.some((list) => list.is(words));
}
