import { heightOf } from '../screen/geometry.ts';
import { centreOf, type Element, labelOf } from '../screen/model.ts';
import { lexicon } from './languages/lexicon.ts';
import { lengthOf, wordsOf, wordsOfId } from './languages/words.ts';
import { asksForSecret, isVagueRequest, namesOpenCode, requestsIn } from './secrets.ts';

export type FieldKind = 'secret' | 'search' | 'message' | 'note' | 'plain';

/** In order: "Search messages" is a search, and "Compose subject" is no message. */
const OPEN_KINDS = ['search', 'note', 'message', 'plain'] as const;
const MAX_NAME_WORDS = 6;
const MAX_BARE_PAGE = 10;
const ADDRESS = /^(https?:\/\/)?([\w-]+\.)+[a-z]{2,}(\/\S*)?$/i;

const isLatin = (text: string) => !/(?!\p{sc=Latin})\p{L}/u.test(text);

export const isAddress = (text: string) => ADDRESS.test(text.trim());

/** The kind of field that a placeholder or caption names. */
export function kindNamedBy(text: string): FieldKind | undefined {
  if (asksForSecret(text) && !lexicon.search().at(wordsOf(text))) return 'secret';
  if (isAddress(text)) return 'search';
  const words = wordsOf(text.replace(/(?<=\s)[#@]\S+/g, ''));
  if (lengthOf(words) > MAX_NAME_WORDS) return undefined;
  // What follows "Message" names a recipient, whatever its words, unless it is the verb of a search.
  const addressed = lexicon.message().at(words) && lengthOf(words) > 2 && isLatin(text);
  return addressed ? 'message' : OPEN_KINDS.find((kind) => lexicon[kind]().within(words));
}

/** Whether text is only what an empty field shows, and not something written there that holds such a word. */
export function isPlaceholder(text = ''): boolean {
  const [words, kind] = [wordsOf(text), kindNamedBy(text)];
  if (!kind || kind === 'secret') return kind === 'secret';
  const names = lexicon[kind]();
  const invites = lexicon.leads().at(words) ?? lexicon.enter().at(words) ?? /(\.\.\.|…)$/.test(text);
  // Languages that put the verb last write no capitals or few words.
  const last = names.atEnd(words) && (lengthOf(words) <= 2 || !isLatin(text));
  const sentence = /[.!?]$/.test(text) && (names.at(words)?.words.length ?? 0) * 2 < words.length;
  const first = kind !== 'note' && names.at(words) && !sentence;
  return names.is(words) || Boolean(invites || last || first);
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
    .filter((other) => (other.editable ? other.rect.bottom <= top : /\p{L}/u.test(labelOf(other)) && !other.clickable))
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
  if (kind && kind !== 'secret') return kind;
  const captions = captionsOf(field, elements);
  const bare = lexicon.codes().is(wordsOf(field.hint));
  const vague = !own.slice(1).includes('secret') && isVagueRequest(field.hint);
  if (
    vague &&
    [field.desc, ...captions.slice(0, 1)].some(
      (caption) => namesOpenCode(caption) || (bare && namesOpenCode(`${caption} ${field.hint}`)),
    )
  )
    return 'plain';
  if (kind || bare) return 'secret';
  // What stands around a field, or in it, may be a conversation, which must not make the field seem safe.
  const named = [...(valueIn(field) ? [] : [field.text]), ...captions].map(kindNamedBy).find(Boolean);
  if (named === 'secret' || named === 'message') return named;
  return !field.hint && isLoneAnswer(field, elements) ? 'secret' : undefined;
}

/** The only field of a bare page that asks for a secret, wherever it stands and however small it is. */
function isLoneAnswer(field: Element, elements: Element[]): boolean {
  if (/\p{L} \p{L}/u.test(field.text) || elements.some((other) => other.editable && other !== field)) return false;
  const worded = elements.filter(({ text }) => /\p{Ll}{2}|\p{Lo}/u.test(text));
  return worded.length <= MAX_BARE_PAGE && requestsIn(worded).some(({ clickable }) => !clickable);
}
