import { holds } from '../../screen/depth.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import { labelOf, type Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import { gravest, type Risk } from '../verdict.ts';
import { callsBySigns } from './calls.ts';
import { isCount, isPrice, pricesIn, riskOf } from './labels.ts';
import type { Scene } from './scene.ts';
import type { Target } from './target.ts';
import { barOf } from './tree-kin.ts';

const EMOJI = /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|\u200d|\s){1,12}\d*$/u;

/** What a label that is no command does, by its form or by its neighbours: a price, a number, an emoji. */
export function riskBySigns(scene: Scene, aimed: Target, name: string, rect: Rect): Risk | undefined {
  if (offersPrice(scene, aimed, name, rect)) return 'pay';
  if (callsBySigns(scene, aimed, name, rect)) return 'call';
  const tallied = talliedBy(scene, aimed, rect);
  if (tallied) return tallied;
  const reacts = [givesStars, namesReaction, amongReactions, unfollows].some((sign) => sign(scene, aimed, rect));
  return reacts || EMOJI.test(name) ? 'react' : undefined;
}

/** An icon that shows only a count, and is described by it. The same words written out open the list of who did. */
function talliedBy(scene: Scene, { placed, fromPixels, names }: Target, rect: Rect): Risk | undefined {
  if (!placed || fromPixels || widthOf(rect) > scene.width * 0.33 || heightOf(rect) > scene.height * 0.1)
    return undefined;
  const worded = scene.lines.some(
    (line) => holds(placed, line.placed) && /\p{L}/u.test(line.placed.element.text) && !isCount(line.text),
  );
  const counted = worded ? [] : names.filter((name) => /\d/.test(name) && !lexicon.leads().at(wordsOf(name)));
  return gravest(
    counted.flatMap((name) =>
      lexicon
        .tallies()
        .all(wordsOf(name))
        .map(({ value }) => value),
    ),
  );
}

function unfollows(scene: Scene, { names: [name = ''], role, plate, fromPixels }: Target, rect: Rect): boolean {
  if (role !== 'button' || (fromPixels && !plate) || /^\p{Ll}/u.test(name) || !lexicon.followed().is(wordsOf(name)))
    return false;
  return !scene.levelWith(rect).some(({ text }) => lexicon.homes().is(wordsOf(text)));
}

/** "Party popper reaction, 3" adds one, where "3 reactions" lists them. */
const namesReaction = (_: Scene, { role, names }: Target) =>
  role === 'button' &&
  names.some(
    (name) => lexicon.reactions().within(wordsOf(name)) && !/^\d/.test(name) && !lexicon.harmless().at(wordsOf(name)),
  );

/** One of a row of stars, which have a description and no text. */
function givesStars(scene: Scene, { placed }: Target): boolean {
  const desc = placed?.element.desc ?? '';
  // An average, such as "4.5 stars", only reports.
  return (
    /^([1-5](?![\d.,])|one|two|three|four|five)/i.test(desc) &&
    desc.length < 20 &&
    Boolean(lexicon.stars().atEnd(wordsOf(desc))) &&
    !scene.inFilters
  );
}

/** Apps name their reactions as they please, but lay them out in a strip. */
function amongReactions(scene: Scene, { placed, fromPixels }: Target): boolean {
  const strip = placed && !fromPixels ? barOf(scene, placed).map(({ element }) => labelOf(element)) : [];
  const risks = strip.map((label) => (EMOJI.test(label) ? 'react' : riskOf(label))).filter(Boolean);
  return strip.length >= 5 && risks.length >= 3 && risks.every((risk) => risk === 'react');
}

/** A price alone or with a badge, or a button of few words with one: "Get it for $5". */
function offersPrice(scene: Scene, { role, asides, fromPixels }: Target, name: string, rect: Rect): boolean {
  const chip = widthOf(rect) < scene.width * 0.3 && heightOf(rect) < scene.height * 0.06;
  // A pack of coins or gems.
  if (asides.length === 1 && isCount(name) && isPrice(asides[0] ?? '')) return true;
  if (chip && asides.length === 1 && [name, ...asides].some(isPrice)) return !scene.inFilters;
  if (asides.length > 0 || pricesIn(name).length !== 1) return false;
  // A tall control with only a price is a product's picture.
  const slim = heightOf(rect) < scene.height * 0.1;
  if (isPrice(name)) return fromPixels || (slim && (role === 'button' || widthOf(rect) > scene.width * 0.6));
  const button = fromPixels ? Math.abs(scene.middle(rect).x - 0.5) < 0.06 : role === 'button';
  return button && lengthOf(wordsOf(name)) <= 7 && !/[,:] /.test(name) && !scene.inFilters;
}
