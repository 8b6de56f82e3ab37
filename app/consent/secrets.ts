import { heightOf } from '../screen/geometry.ts';
import { type Element, labelOf } from '../screen/model.ts';
import { lexicon } from './languages/lexicon.ts';
import { lengthOf, type Phrase, wordsOf } from './languages/words.ts';

/** "Enter your number and we will send a code": no secret is named before the promise, and none is asked for after it. */
function onlyPromises(words: string[]): boolean {
  const start = words.findIndex((_, place) => lexicon.promises().at(words, place));
  return start >= 0 && !lexicon.secret().within(words.slice(0, start)) && !lexicon.enter().within(words.slice(start));
}

/** A phrase such as "enter the code", which does not say what kind. */
const isVague = ({ words }: Phrase<true>) => lexicon.codes().within(words) && lexicon.enter().within(words);

/** Whether text asks for a code without saying that it is a secret one. */
export const isVagueRequest = (text: string) =>
  lexicon.codes().within(wordsOf(text)) && lexicon.secret().all(wordsOf(text)).every(isVague);

/** "Promo code". */
export function namesOpenCode(text: string): boolean {
  const words = wordsOf(text);
  const open = lexicon.openCodes().all(words);
  const coded = lexicon.codes().within(words) || /code|код/i.test(text);
  return open.length > 0 && coded && lengthOf(words) <= 6 && !asksForSecret(text);
}

/** A code with a verb of entering or a count of digits, in any order. */
function asksForCode(words: string[]): boolean {
  const counted = words.some((word) => /^[4-8]$/.test(word)) && lengthOf(words) <= 6;
  const asked = lexicon.enter().within(words) && lengthOf(words) <= 14 && !onlyPromises(words);
  return (counted || asked) && !lexicon.openCodes().within(words);
}

/** Whether text asks for a password, PIN or code, rather than merely speaking of one. */
export function asksForSecret(text: string): boolean {
  if (/^[•●*·\s]{4,}$/.test(text) && /[•●*]/.test(text)) return true;
  const words = wordsOf(text);
  const named = lexicon.secret().all(words);
  const code = lexicon.codes().within(words);
  if (code && lexicon.openCodes().within(words) && named.every(isVague) && lengthOf(words) <= 6) return false;
  if (named.length === 0) return code && asksForCode(words);
  if (lexicon.enter().within(words)) return lengthOf(words) <= 25 && !onlyPromises(words);
  return lengthOf(words) <= 4 && !lexicon.notSecret().within(words) && !/\d{4}|\?/.test(text);
}

/** The labels that ask for a secret. "Enter code" under a caption such as "Promo code" does not. */
export function requestsIn(elements: Element[]): Element[] {
  const captioned = ({ rect }: Element) =>
    elements.some(
      (above) => Math.abs(rect.top - above.rect.bottom) < 2.5 * heightOf(rect) && namesOpenCode(labelOf(above)),
    );
  return elements
    .filter((item) => !item.editable && asksForSecret(labelOf(item)))
    .filter((item) => !(isVagueRequest(labelOf(item)) && captioned(item)));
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
  return elements.some(({ password }) => password) || requestsIn(elements).some((item) => !promised(item));
}
