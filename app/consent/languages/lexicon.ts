import { lazy } from '../../common/lazy.ts';
import { type Risk, risks } from '../verdict.ts';
import { ar } from './ar.ts';
import { de } from './de.ts';
import { en } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { hi } from './hi.ts';
import { it } from './it.ts';
import { ja } from './ja.ts';
import { ko } from './ko.ts';
import type { Language } from './language.ts';
import { others } from './others.ts';
import { pt } from './pt.ts';
import { ru } from './ru.ts';
import { Phrases, wordsOf } from './words.ts';
import { zh } from './zh.ts';

export const languages = [en, es, pt, fr, de, it, ru, ar, hi, zh, ja, ko, others];

function listOf(pick: (language: Language) => string | undefined) {
  return lazy(() => languages.reduce((phrases, language) => phrases.add(pick(language), true), new Phrases()));
}

function risksOf(pick: (language: Language) => (Language['commands'] | undefined | false)[]) {
  return lazy(() => {
    const phrases = new Phrases<Risk>();
    for (const lists of languages.flatMap(pick)) for (const risk of risks) if (lists) phrases.add(lists[risk], risk);
    return phrases;
  });
}

const everyday = (common: string) => common.split(/\s+/).flatMap(wordsOf);

/** Every language's lists as one, since a screen may mix languages. Each is built when first needed. */
export const lexicon = {
  verbsFirst: risksOf(({ verbAt, commands }) => [verbAt !== 'end' && commands]),
  verbsLast: risksOf(({ verbAt, commands, endings }) => [verbAt !== 'start' && commands, endings]),
  endings: risksOf(({ endings }) => [endings]),
  tallies: risksOf(({ tallies }) => [tallies]),
  stakes: risksOf(({ commands, stakes }) => [commands, stakes]),
  frames: lazy(() => languages.flatMap(({ frames = {} }) => Object.entries(frames) as [Risk, RegExp][])),
  padding: listOf(({ padding }) => padding),
  commitments: listOf(({ commitments }) => commitments),
  nouns: listOf(({ nouns }) => nouns),
  declines: listOf(({ declines }) => declines),
  maybes: listOf(({ maybes }) => maybes),
  unsaved: listOf(({ unsaved }) => unsaved),
  discards: listOf(({ discards }) => discards),
  affirms: listOf(({ affirms }) => affirms),
  harmless: listOf(({ harmless }) => harmless),
  leads: listOf(({ leads }) => leads),
  homes: listOf(({ homes }) => homes),
  resets: listOf(({ resets }) => resets),
  replies: listOf(({ replies }) => replies),
  folders: listOf(({ folders }) => folders),
  slides: listOf(({ slides }) => slides),
  shareSheets: listOf(({ shareSheets }) => shareSheets),
  followed: listOf(({ followed }) => followed),
  callModes: listOf(({ callModes }) => callModes),
  acknowledges: listOf(({ acknowledges }) => acknowledges),
  amends: listOf(({ amends }) => amends),
  recipients: listOf(({ recipients }) => recipients),
  callNouns: listOf(({ callNouns }) => callNouns),
  numberKinds: listOf(({ numberKinds }) => numberKinds),
  dialerTabs: listOf(({ dialerTabs }) => dialerTabs),
  callLogs: listOf(({ callLogs }) => callLogs),
  callMarks: listOf(({ callMarks }) => callMarks),
  favourites: listOf(({ favourites }) => favourites),
  reactions: listOf(({ reactions }) => reactions),
  stars: listOf(({ stars }) => stars),
  edits: listOf(({ edits }) => edits),
  paste: listOf(({ paste }) => paste),
  cuts: listOf(({ cuts }) => cuts),
  selects: listOf(({ selects }) => selects),
  swipes: listOf(({ swipes }) => swipes),
  upwards: listOf(({ upwards }) => upwards),
  decks: listOf(({ decks }) => decks),
  stickers: listOf(({ stickers }) => stickers),
  codes: listOf(({ codes }) => codes),
  openCodes: listOf(({ openCodes }) => openCodes),
  digits: listOf(({ digits }) => digits),
  negations: listOf(({ negations }) => negations),
  firstButtons: listOf(({ firstButtons }) => firstButtons),
  settings: listOf(({ settings }) => settings),
  filters: listOf(({ filters }) => filters),
  switches: listOf(({ switches }) => switches),
  adjusts: listOf(({ adjusts }) => adjusts),
  pickers: listOf(({ pickers }) => pickers),
  subpages: listOf(({ subpages }) => subpages),
  choices: listOf(({ choices }) => choices),
  billing: listOf(({ billing }) => billing),
  checkout: listOf(({ checkout }) => checkout),
  days: listOf(({ days }) => days),
  search: listOf(({ fields }) => fields?.search),
  message: listOf(({ fields }) => fields?.message),
  note: listOf(({ fields }) => fields?.note),
  plain: listOf(({ fields }) => fields?.plain),
  secret: listOf(({ fields }) => fields?.secret),
  enter: listOf(({ enter }) => enter),
  promises: listOf(({ promises }) => promises),
  notSecret: listOf(({ notSecret }) => notSecret),
  common: lazy(() => new Set(languages.flatMap(({ common = '' }) => everyday(common)))),
  /** Each language's form of a command, with a test of whether a page's words show it to be in that language. */
  verbForms: lazy(() =>
    languages.flatMap(({ verbForm: form, common = '' }) => {
      const own = new Set(everyday(common));
      const spokenIn = (page: string[]) => new Set(page.filter((word) => own.has(word))).size >= Math.min(own.size, 3);
      return form ? [{ form, spokenIn }] : [];
    }),
  ),
  /** The words that begin a command, by their shape as OCR may misread it. */
  verbsByShape: lazy(() => {
    const lists = languages.flatMap(({ commands }) => Object.values(commands));
    const verbs = lists.flatMap((list) => list.split(',').map((entry) => wordsOf(entry)[0] ?? ''));
    return new Map(verbs.filter((verb) => verb.length > 3).map((verb) => [shapeOf(verb), verb]));
  }),
};

export function shapeOf(word: string): string {
  return word
    .replace(/[l1]/g, 'i')
    .replaceAll('0', 'o')
    .replaceAll('5', 's')
    .replaceAll('rn', 'm')
    .replaceAll('ri', 'n');
}
