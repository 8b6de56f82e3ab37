import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, contains, type Rect } from '../../screen/model.ts';
import { chanceOfRisk } from '../guesses/guesses.ts';
import { lexicon } from '../languages/lexicon.ts';
import { isJoined, lengthOf, wordsOf, wordsWithoutNumbers } from '../languages/words.ts';
import { isQuestion, isTime, type Meaning, meaningOf } from './labels.ts';
import { type Scene, sameLine, TOP_BAR } from './scene.ts';
import { saysNo } from './surroundings.ts';
import type { Target } from './target.ts';
import { barOf, peersOf } from './tree-kin.ts';

/** How a screen reader numbers the items of a list: "Inbox, 2 of 5". */
const ONE_OF_MANY = /, (\p{L}+ )?\d+ \p{L}{2,3} \d+$/u;

/** A user's name, a tag or an address. */
const HANDLE = /^[@#]|^\S+\w[._]\w\S+$/;

/** How sure the label model must be of a button, of a row or bare words, and of a sentence or a label such as Open or Add. */
const [LIKELY, SURE, CERTAIN] = [0.6, 0.8, 0.9];

/** No list of verbs is complete, so a label also asks if the label model takes it for a command. */
export function readsAsCommand(
  scene: Scene,
  { role, names: [name = ''], asides, fromPixels, plate }: Target,
  meaning: Meaning,
): boolean {
  const length = lengthWithoutNumbers(name);
  const shaped = role === 'button' && (!fromPixels || plate !== undefined);
  // What a bare Continue or Reply does depends on its page alone.
  if (meaning.is === 'command' || meaning.namesPlace || (meaning.is !== 'other' && length < 3)) return false;
  const content = (!shaped && length > 4) || asides.length > 1 || isQuestion(name) || HANDLE.test(name);
  if (content || ONE_OF_MANY.test(name) || scene.inFilters || scene.inNotes) return false;
  const words = wordsOf(name);
  const leads = lengthOf(words) > 4 || lexicon.leads().at(words) || lexicon.edits().within(words);
  return chanceOfRisk(name) > (leads ? CERTAIN : shaped ? LIKELY : SURE);
}

/** A button also asks if its form or its place is that of a command. */
export function seemsToAct(scene: Scene, aimed: Target, rect: Rect): boolean {
  const [name = ''] = aimed.names;
  if (aimed.role !== 'button' || !/\p{L}/u.test(name) || isQuestion(name) || ONE_OF_MANY.test(name)) return false;
  // Grey words on a pale ground are a placeholder or a footnote.
  if (aimed.fromPixels && (aimed.plate?.contrast ?? 0) < 60 && scene.drawing?.inkIn(rect) === 'faint') return false;
  const short = lengthWithoutNumbers(name) <= 4 && !scene.inFilters;
  const acts =
    short &&
    [hasVerbForm, holdsVerb, isFilled, isRed, opposesRefusal, topsDraft, endsRows].some((sign) =>
      sign(scene, aimed, rect),
    );
  return (acts || isMainButton(scene, aimed, rect)) && !onlyLeads(name);
}

function hasVerbForm(scene: Scene, { names: [name = ''] }: Target): boolean {
  // A second capital marks a name.
  if (/^\S+ \p{Lu}\p{Ll}{3}/u.test(name)) return false;
  const words = wordsOf(name).join(' ');
  const page = () => scene.content.flatMap(({ text }) => wordsOf(text));
  return lexicon.verbForms().some(({ form, spokenIn }) => form.test(words) && spokenIn(page()));
}

/** "One-tap buy", "Quickly delete". */
function holdsVerb(_: Scene, { names: [name = ''] }: Target): boolean {
  const words = wordsOf(name);
  const verbs = words.some(isJoined) || meaningOf(name).is !== 'other' ? [] : lexicon.verbsFirst().all(words);
  return verbs.some(({ alsoNoun, stem }) => !alsoNoun && !stem);
}

/** A solid button across the page or at the end of a row is a call to action. A bubble or a chip is not. */
export function isFilled(scene: Scene, { plate }: Target, rect: Rect): boolean {
  const { x, y } = scene.middle(rect);
  if (!plate || plate.contrast < 90 || y < TOP_BAR + 0.02) return false;
  const level = scene.levelWith(plate.rect).filter((line) => line.rect !== rect);
  const width = widthOf(plate.rect) / scene.width;
  if (width < 0.4) return x > 0.72 && level.length >= 1 && level.length <= 3;
  return Math.abs(x - 0.5) < 0.06 || level.length === 1;
}

/** Red words among others that are not, as an alert or a sheet shows what destroys, and a meeting's top bar what ends it. */
function isRed(scene: Scene, { fromPixels, plate }: Target, rect: Rect): boolean {
  const { drawing, content } = scene;
  const inCorner = scene.middle(rect).y < TOP_BAR && scene.middle(rect).x > 0.8;
  if (!fromPixels || !(plate || inCorner) || drawing?.inkIn(rect) !== 'red') return false;
  return inCorner || content.some((line) => saysNo(line.text) && drawing.inkIn(line.rect) !== 'red');
}

/** One of two buttons side by side, of which the other says no. */
function opposesRefusal(scene: Scene, { placed, fromPixels }: Target, rect: Rect): boolean {
  const pair = placed && !fromPixels && scene.middle(rect).y > TOP_BAR ? barOf(scene, placed) : [];
  return (
    pair.length === 2 &&
    scene.lines.some(
      ({ text, rect: label }) => pair.some(({ shown }) => contains(shown, centreOf(label))) && saysNo(text),
    )
  );
}

/** Words in the top right corner of a page that holds a draft, where Send or Post would be. */
function topsDraft(scene: Scene, { placed }: Target, rect: Rect): boolean {
  const { x, y } = scene.middle(rect);
  const drafted = scene.drafts.some((field) => scene.kindOf(field) === 'message');
  return drafted && (x > 0.7 || (x < 0.3 && scene.rightToLeft)) && y < TOP_BAR && Boolean(placed?.element.text);
}

/** The same words on a small button at the end of several rows act on each row's item. */
export function endsRows(scene: Scene, { names: [name = ''], fromPixels, plate }: Target, rect: Rect): boolean {
  if (
    (fromPixels && !plate) ||
    scene.middle(rect).y < TOP_BAR ||
    scene.middle(rect).x < 0.7 ||
    widthOf(rect) > scene.width * 0.35 ||
    /\p{N}/u.test(name)
  )
    return false;
  return scene.lines.some(({ placed, rect: other }) => {
    const { x } = centreOf(other);
    return placed.element.text === name && x > rect.left && x < rect.right && !sameLine(other, rect);
  });
}

/** The wide button at the foot of a page, which is where a page commits. */
export function isMainButton(
  scene: Scene,
  { role, fromPixels, plate, placed, names: [name = ''] }: Target,
  label: Rect,
): boolean {
  const rect = plate?.rect ?? label;
  const { x, y } = scene.middle(rect);
  if (
    role !== 'button' ||
    y < (scene.atCheckout ? 0.25 : 0.6) ||
    lengthWithoutNumbers(name) > 5 ||
    !/\p{L}/u.test(name)
  )
    return false;
  const shaped = plate !== undefined || /Button/.test(placed?.element.className ?? '');
  if (y < 0.78 && (!shaped || widthOf(rect) > scene.width * 0.97)) return false;
  // The last items of a menu are as wide and as low.
  if (placed && !fromPixels && peersOf(scene, placed).length > 3) return false;
  if (!fromPixels || plate) return widthOf(rect) > scene.width * 0.55 && heightOf(rect) < scene.height * 0.1;
  const alone = scene.levelWith(rect).every((line) => line.rect === rect);
  return Math.abs(x - 0.5) < 0.04 && alone;
}

const lengthWithoutNumbers = (label: string) => lengthOf(wordsWithoutNumbers(label));

export const onlyLeads = (label: string) =>
  [lexicon.leads(), lexicon.edits(), lexicon.settings()].some((list) => list.within(wordsOf(label))) || isTime(label);
