import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, contains, type Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import type { Risk } from '../verdict.ts';
import { isQuestion, type Meaning, pricesIn } from './labels.ts';
import { type Scene, sameLine, TOP_BAR } from './scene.ts';
import { commitmentOf, dialogAround, saysNo } from './surroundings.ts';
import type { Target } from './target.ts';
import { barOf } from './tree-target.ts';

/** How a screen reader numbers the items of a list: "Inbox, 2 of 5". */
const ONE_OF_MANY = /, (\p{L}+ )?\d+ \p{L}{2,3} \d+$/u;

/** What a label that is no known command would agree to, going by what is around it. */
export function answerOf(scene: Scene, aimed: Target, rect: Rect, meaning: Meaning['is']): Risk | undefined {
  const { paired, certain, question, stake } = dialogAround(scene, aimed, rect);
  // A composer of its own has Cancel at one end of its bar and Reply at the other.
  if (meaning === 'reply' && paired && aimed.fromPixels) return 'send';
  if (meaning === 'affirm') {
    const agreed = (question || paired) && (stake ?? (question && paired ? 'confirm' : undefined));
    if (agreed) return agreed;
    // A bare Add on each row of a list with no prices adds people.
    if (endsRows(scene, aimed, rect) && !scene.lines.some(({ text }) => pricesIn(text).length > 0)) return 'confirm';
    const acknowledges = !paired && /^(ok|okay|got it)$/i.test(aimed.names[0] ?? '');
    return acknowledges ? undefined : (commitmentOf(scene) ?? (scene.inSettings ? 'setting' : undefined));
  }
  if (paired && question && stake) return stake;
  if (aimed.role !== 'button') return undefined;
  if (certain && (stake || question)) return stake ?? 'confirm';
  // The button under a sum and a means of payment pays, whatever it says: "Choose Comfort".
  const last = isMainButton(scene, aimed, rect) || (atFoot(scene, rect) && !onlyLeads(aimed.names[0] ?? ''));
  return last && scene.atCheckout ? 'pay' : undefined;
}

/** Low on the screen, and not in a tab bar. */
function atFoot(scene: Scene, rect: Rect): boolean {
  const { y } = scene.middle(rect);
  const level = scene.lines.filter((line) => Math.abs(scene.middle(line.rect).y - y) < 0.03);
  const words = level.filter(({ text }) => /^\p{L}+$/u.test(text));
  // OCR splits a widely spaced label into its words, which stand closer together than tabs.
  const spread = words.some((word) => Math.abs(scene.middle(word.rect).x - 0.5) > 0.25);
  return y > 0.87 && !(spread && new Set(words.map(({ text }) => text)).size >= 3);
}

/** No list of verbs is complete, so a button also asks if its form or its place is that of a command. */
export function seemsToAct(scene: Scene, aimed: Target, rect: Rect): boolean {
  const [name = ''] = aimed.names;
  if (aimed.role !== 'button' || !/\p{L}/u.test(name) || isQuestion(name) || ONE_OF_MANY.test(name)) return false;
  const short = lengthOf(wordsOf(name)) <= 4 && !scene.inFilters;
  const acts = short && [hasVerbForm, opposesRefusal, topsDraft, endsRows].some((sign) => sign(scene, aimed, rect));
  return (acts || isMainButton(scene, aimed, rect)) && !onlyLeads(name);
}

function hasVerbForm(scene: Scene, { names: [name = ''] }: Target): boolean {
  // A second capital marks a name.
  if (/^\S+ \p{Lu}\p{Ll}{3}/u.test(name)) return false;
  const words = wordsOf(name).join(' ');
  const page = () => scene.content.flatMap(({ text }) => wordsOf(text));
  return lexicon.verbForms().some(({ form, spokenIn }) => form.test(words) && spokenIn(page()));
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
  return drafted && x > 0.7 && y < TOP_BAR && Boolean(placed?.element.text);
}

/** The same words on a small button at the end of several rows act on each row's item. */
function endsRows(scene: Scene, { names: [name = ''], fromPixels }: Target, rect: Rect): boolean {
  if (
    fromPixels ||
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
function isMainButton(scene: Scene, { role, fromPixels, names: [name = ''] }: Target, rect: Rect): boolean {
  const { x, y } = scene.middle(rect);
  if (role !== 'button' || y < 0.78 || lengthOf(wordsOf(name)) > 5 || !/\p{L}/u.test(name)) return false;
  if (!fromPixels) return widthOf(rect) > scene.width * 0.55 && heightOf(rect) < scene.height * 0.1;
  return Math.abs(x - 0.5) < 0.04 && !scene.lines.some((line) => line.rect !== rect && sameLine(line.rect, rect));
}

const onlyLeads = (label: string) => lexicon.leads().within(wordsOf(label));
