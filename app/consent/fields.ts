import { heightOf } from '../screen/geometry.ts';
import { centreOf, type Element, labelOf } from '../screen/model.ts';
import { lexicon } from './languages/lexicon.ts';
import { lengthOf, wordsOf, wordsOfId } from './languages/words.ts';

export type FieldKind = 'secret' | 'search' | 'message' | 'note' | 'plain';

/** In order: "Search messages" is a search, and "Compose subject" is no message. */
const OPEN_KINDS = ['search', 'note', 'message', 'plain'] as const;
const MAX_NAME_WORDS = 6;
const ADDRESS = /^(https?:\/\/)?([\w-]+\.)+[a-z]{2,}(\/\S*)?$/i;

/** "Enter your number and we will send a code": no secret is named before the promise, and none is asked for after it. */
function onlyPromises(words: string[]): boolean {
  const start = words.findIndex((_, place) => lexicon.promises().at(words, place));
  return start >= 0 && !lexicon.secret().within(words.slice(0, start)) && !lexicon.enter().within(words.slice(start));
}

/** Whether text asks for a password, PIN or code, rather than merely speaking of one. */
export function asksForSecret(text: string): boolean {
  if (/^[•●*·\s]{4,}$/.test(text) && /[•●*]/.test(text)) return true;
  const words = wordsOf(text);
  if (!lexicon.secret().within(words)) return false;
  if (lexicon.enter().within(words)) return lengthOf(words) <= 25 && !onlyPromises(words);
  return lengthOf(words) <= 4 && !lexicon.notSecret().within(words) && !/\d{4}|\?/.test(text);
}

/** The kind of field that a placeholder or caption names. */
export function kindNamedBy(text: string): FieldKind | undefined {
  if (asksForSecret(text) && !lexicon.search().at(wordsOf(text))) return 'secret';
  if (ADDRESS.test(text.trim())) return 'search';
  const words = wordsOf(text);
  return lengthOf(words) > MAX_NAME_WORDS ? undefined : OPEN_KINDS.find((kind) => lexicon[kind]().within(words));
}

/** Whether text is only what an empty field shows, and not something written there that holds such a word. */
export function isPlaceholder(text = ''): boolean {
  const words = wordsOf(text);
  const invites = lexicon.leads().at(words) ?? lexicon.enter().at(words) ?? /(\.\.\.|[…?？])$/.test(text);
  const bare = OPEN_KINDS.some(
    (kind) => lexicon[kind]().is(words) || (lengthOf(words) <= 2 && lexicon[kind]().atEnd(words)),
  );
  return kindNamedBy(text) !== undefined && (bare || Boolean(invites) || asksForSecret(text));
}

function kindOfId(id: string): FieldKind | undefined {
  const words = wordsOfId(id);
  return (['search', 'secret', ...OPEN_KINDS] as const).find((kind) => lexicon[kind]().within(words));
}

function isSecretPlaceholder(text: string): boolean {
  const words = wordsOf(text);
  const bare = lexicon.secret().is(words) || (lexicon.enter().within(words) && lengthOf(words) <= MAX_NAME_WORDS);
  return /^[\p{Lu}\p{Lo}]\D*$/u.test(text) && bare && asksForSecret(text);
}

/** What a field holds. Some phones give the placeholder as the text of an empty field. */
export function valueIn(field: Element): string {
  const { text, hint } = field;
  const placeholder = hint ? text === hint : lexicon.message().is(wordsOf(text)) || isSecretPlaceholder(text);
  return placeholder ? '' : text;
}

/** The nearest texts before a field: on its line or above it, and not beyond another field. */
function captionsOf(field: Element, elements: Element[]): string[] {
  const { top, bottom } = field.rect;
  const reach = top - 5 * heightOf(field.rect);
  const before = elements
    .filter((other) => (other.editable ? other.rect.bottom <= top : labelOf(other) !== '' && !other.clickable))
    .filter(({ rect }) => rect.bottom > reach && centreOf(rect).y < bottom && heightOf(rect) < 4 * (bottom - top))
    .sort((a, b) => b.rect.bottom - a.rect.bottom)
    .slice(0, 3);
  const previousField = before.findIndex((other) => other.editable);
  return before.slice(0, previousField < 0 ? undefined : previousField).map(labelOf);
}

export function kindOfField(field: Element, elements: Element[]): FieldKind | undefined {
  if (field.password) return 'secret';
  if (/Search(Field|View|AutoComplete)/.test(field.className)) return 'search';
  const own = [kindNamedBy(field.hint), kindNamedBy(field.desc), kindOfId(field.id)];
  if (own[0] === 'search') return 'search';
  const kind = own.includes('secret') ? 'secret' : own.find(Boolean);
  if (kind) return kind;
  // What stands around a field, or in it, may be a conversation, which must not make the field seem safe.
  const near = [...(valueIn(field) ? [] : [field.text]), ...captionsOf(field, elements)];
  const named = near.map(kindNamedBy).find(Boolean);
  return named === 'secret' || named === 'message' ? named : undefined;
}

/** Whether a screen has a field for a secret, or asks for one. */
export function wantsSecret(elements: Element[]): boolean {
  // OCR gives "We will send you a" and "confirmation code" as two lines.
  const promised = ({ rect, text }: Element) =>
    /^\p{Ll}/u.test(text) &&
    elements.some(
      (above) =>
        above.source === 'pixels' &&
        Math.abs(rect.top - above.rect.bottom) < heightOf(rect) &&
        onlyPromises(wordsOf(`${above.text} ${text}`)),
    );
  return elements.some((item) => item.password || (!item.editable && asksForSecret(labelOf(item)) && !promised(item)));
}
