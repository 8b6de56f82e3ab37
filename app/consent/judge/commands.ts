import { heightOf } from '../../screen/geometry.ts';
import type { Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf, wordsOfId, wordsWithoutNumbers } from '../languages/words.ts';
import { gravest, type Risk } from '../verdict.ts';
import { idIsButton, idNarrows, KEPT, riskOfId } from './ids.ts';
import { isPrice, isQuestion, meaningOf, pricesIn, stakeOf } from './labels.ts';
import { type Line, type Scene, sameLine, TOP_BAR } from './scene.ts';
import type { Target } from './target.ts';

const ERRANDS: Risk[] = ['pay', 'call', 'send', 'react'];

/** What a target's own words command. */
export function commandOf(scene: Scene, { role, names, asides, fromPixels }: Target, rect: Rect): Risk | undefined {
  if (role === 'content' || (role === 'row' && isQuestion(names[0] ?? ''))) return undefined;
  const button = role === 'button' && !fromPixels;
  // A description often strings several things together: "Photo, Like, button".
  const pieces = names.flatMap((name) => name.split(button ? /\n|[,.] / : /\n|, /).slice(0, 6));
  const said = [...names, ...asides, ...pieces].map((text, place) => {
    const meaning = meaningOf(text, fromPixels);
    if (meaning.is !== 'command') return undefined;
    // Two lines in one label are a title and its explanation.
    const titles = names.some((name) => name.startsWith(`${text}\n`));
    if (place >= names.length && !titles && !meaning.exact && !(button && meaning.risk === 'leave')) return undefined;
    // A row's value, such as PayPal, is no command.
    if (meaning.alsoNoun && !button && asides.includes(text) && meaning.risk === 'pay') return undefined;
    if (meaning.alsoNoun && (role === 'place' || (!button && meaning.length > 4))) return undefined;
    if (meaning.alsoNoun && meaning.risk === 'pay' && role === 'row' && isRecord(scene, text, rect)) return undefined;
    // "Buy milk" and "Call the plumber" are what such an app is full of.
    const errand = !button && !meaning.exact && ERRANDS.includes(meaning.risk) && scene.inNotes;
    return errand || isFolder(scene, text) ? undefined : meaning.risk;
  });
  return gravest(said);
}

/** A past order with its number, or a line of a statement with its signed sum. */
function isRecord(scene: Scene, label: string, rect: Rect): boolean {
  const signed = ({ text }: Line) => /^[-−+]/.test(text) && isPrice(text.slice(1));
  const numbered = /^\p{L}+ (#\s?[A-Z\d-]{3}|\d{5}|00\d)/u.test(label) && pricesIn(label).length === 0;
  return numbered || scene.levelWith(rect).some(signed);
}

/** "Clear" on a search field, or "Reset" among filters. */
export function onlyNarrows(scene: Scene, { names: [name = ''], ids }: Target, rect: Rect): boolean {
  if (!lexicon.resets().at(wordsOf(name)) || scene.lines.some(({ text }) => isQuestion(text))) return false;
  const onSearch = scene.fields.some((field) => sameLine(field.rect, rect) && scene.kindOf(field) === 'search');
  const bar = scene.middle(rect).y < TOP_BAR ? scene.levelWith(rect) : [];
  const inFilters = [scene.heading ?? '', ...bar.map(({ text }) => text)].some((title) =>
    lexicon.filters().at(wordsOf(title)),
  );
  return onSearch || inFilters || ids.some(idNarrows) || /calculator/i.test(scene.app);
}

/** "Trash" and "Archive" are places in a list of folders, and commands anywhere else. */
function isFolder(scene: Scene, label: string): boolean {
  const folder = (text: string) => lexicon.folders().is(wordsWithoutNumbers(text));
  if (!folder(label)) return false;
  const others = scene.lines.filter(({ text }) => text.length < 30 && folder(text) && meaningOf(text).is !== 'command');
  return new Set(others.map(({ text }) => text)).size >= 3;
}

/** What a target's ids say that it does. Those of a row, a tab or a picture name what it shows. */
export function riskOfIds(scene: Scene, { role, ids, asides, names: [name] }: Target, rect: Rect): Risk | undefined {
  const small = heightOf(rect) < scene.height * 0.15 || scene.inSettings;
  const onSearch = scene.fields.some((field) => sameLine(field.rect, rect) && scene.middle(rect).y < TOP_BAR * 1.2);
  if (onSearch && ids.some((id) => /clear/i.test(id) && !KEPT.test(id))) return undefined;
  if (!name || !/\p{L}/u.test(name)) return small || role !== 'place' ? gravest(ids.map(riskOfId)) : undefined;
  if (!small || asides.length > 0) return undefined;
  // The id of a menu of values or of a date names the form that it is part of.
  const inForm = (id: string) => wordsOfId(id).some((word) => word === 'spinner' || word === 'date');
  const telling = ids.filter((id) => idIsButton(id) || (role !== 'place' && !inForm(id)));
  // Many a plain OK has "confirm" for its id.
  return gravest(telling.map(riskOfId).filter((risk) => risk !== 'confirm'));
}

/** "Open scanner" or "Add from contacts", which stand beside a draft as Send does. */
export function opensPicker(name: string): boolean {
  const words = wordsOf(name);
  return (
    lengthOf(words) >= 2 && Boolean(lexicon.leads().at(words)) && !lexicon.message().within(words) && !stakeOf(name)
  );
}
