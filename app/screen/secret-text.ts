import { lexicon } from '../consent/languages/lexicon.ts';
import { wordsOf } from '../consent/languages/words.ts';
import { maskPrivate } from './masking.ts';

interface Secret {
  value: string;
  kind: 'password' | 'token' | 'code';
}

export const MASKS = /\[masked \w+\]/g;
export const SECRET_WORD =
  /token|secret|passw|pwd|auth|session|signature|credential|\b(api_?key|key|code|sig|pin|otp)\b/i;
/** A long run that mixes letters and digits, as keys and tokens do. */
const TOKEN = /(?<![\w-])(?=[\w-]{20})(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[a-z])[\w-]+/gi;
const CODE = /(?<![\p{Nd}.])\p{Nd}{4,8}(?!\p{Nd})/gu;

const NOUN = '(?:password|passcode|passphrase|pin)';
/** What a form or a task says about a password, where the password itself could stand. */
const REMARKS =
  `required needed missing empty incorrect correct wrong invalid valid expired weak strong too not now set on off
  case at must should and or then for from in to of when if manager field reset`.replace(/\s+/g, '|');
/** "The password is …" up to the end of its clause, "with password …", and a password in quotes. */
const STATED = [
  `\\b${NOUN}\\s*(?:is\\b:?|[:=])\\s*["“']?(?!(?:${REMARKS})\\b)([^\\s"“”].{2,200}?)(?=[,;.]?(?:["”\\n]|$)|[,;.]\\s)`,
  `\\b(?:with|using|and) (?:the )?${NOUN} (?!(?:is|${REMARKS})\\b)([^\\s"“”']{3,200}?)(?=[,;.]?(?:["”\\s]|$))`,
  `\\b${NOUN} (?:to )?["“']([^\\s"”'][^"”']{2,200})["”']`,
].map((form) => new RegExp(form, 'gi'));
/** No ordinary word mixes letters with digits or signs. */
const ODD_WORD = /^(?=.*[a-z])(?=.*[\d@#$%^&*_])[!-~]{6,}$/i;
/** In words, as in "password for my bank: hunter2". */
const REACH = 5;

/** The odd words that come soon after the name of a secret, in any known language. */
function oddWordsIn(text: string): string[] {
  const words = text.split(/\s+|(?<=[\u3000-\uffff])(?=[!-~])|(?<=[!-~])(?=[\u3000-\uffff])/);
  return words.flatMap((word, place) => {
    const bare = word.replace(/^["'(:]+|["'),.;:]+$/g, '');
    if (!ODD_WORD.test(bare) || bare.includes('://')) return [];
    return lexicon.secret().within(wordsOf(words.slice(Math.max(0, place - REACH), place).join(' '))) ? [bare] : [];
  });
}

/** The passwords, tokens and codes that text gives away by its wording or their form. They may overlap. */
export function findSecrets(source: string): Secret[] {
  // A mask is no secret and its own words name none, so it only ends a value, as a closing quote does.
  const text = source.replace(MASKS, '”');
  const speaksOfOne = SECRET_WORD.test(text) || lexicon.secret().within(wordsOf(text));
  const stated = STATED.flatMap((form) => [...text.matchAll(form)].map(([, value = '']) => value));
  const each = (kind: Secret['kind'], values: string[] | null) => (values ?? []).map((value) => ({ value, kind }));
  return [
    ...each('token', text.match(TOKEN)),
    ...each('code', speaksOfOne ? text.match(CODE) : []),
    ...each('password', speaksOfOne ? [...stated, ...oddWordsIn(text)] : []),
  ];
}

/** A pattern for any of these values. The longest come first, so that none is found inside another. */
export function anyOf(values: string[]): RegExp {
  const escaped = values.toSorted((a, b) => b.length - a.length).map((value) => value.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(escaped.join('|') || '(?!)', 'g');
}

/** Text to be stored, with no private value and no secret. `except` is a kind of secret to leave in. */
export function maskForStorage(source: string, except?: Secret['kind']): string {
  const text = maskPrivate(source);
  const secrets = anyOf(findSecrets(text).flatMap(({ value, kind }) => (kind === except ? [] : [value])));
  const masksOrSecrets = new RegExp(`(${MASKS.source})|${secrets.source}`, 'g');
  return text.replace(masksOrSecrets, (_, mask?: string) => mask ?? '[masked secret]');
}
