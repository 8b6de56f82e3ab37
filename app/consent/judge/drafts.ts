import { holds } from '../../screen/depth.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { IconName } from '../../screen/icons/names.ts';
import { centreOf, contains, type Point, type Rect } from '../../screen/model.ts';
import { kindNamedBy } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf, wordsOfId } from '../languages/words.ts';
import { opensPicker } from './commands.ts';
import { isTime, type Meaning } from './labels.ts';
import { marksAt } from './pixel-layout.ts';
import { type Line, oncePerScene, type Scene } from './scene.ts';
import { besideDraft } from './surroundings.ts';
import type { Target } from './target.ts';
import { peersOf } from './tree-kin.ts';

const ARROWS: IconName[] = ['back', 'right-arrow', 'next-chevron', 'up-arrow', 'play', 'skip', 'reply', 'mail', 'chat'];

export function sendsDraft(scene: Scene, aimed: Target, point: Point, meaning: Meaning['is']): boolean {
  const { role, ids, icon, fromPixels, names } = aimed;
  const [name] = names;
  if (role === 'place' && (name || !fromPixels)) return false;
  if (name) return meaning === 'reply' ? Boolean(scene.draft) : besideDraft(scene, point) && !opensPicker(name);
  if (ids.some((id) => /attach|emoji|camera|sticker/i.test(id))) return false;
  // An icon's looks never excuse it beside a draft. Elsewhere on that page, many an arrow is Send.
  const points = icon !== undefined && ARROWS.includes(icon) && scene.share(point).x > 0.75;
  return besideDraft(scene, point) || (points && Boolean(scene.draft));
}

/** The message field at the foot of a conversation, or its placeholder. */
const composerOf = oncePerScene((scene): Rect | undefined => {
  const named = scene.reading.hasTree
    ? scene.fields.filter((field) => scene.kindOf(field) === 'message')
    : scene.lines.filter(({ text }) => text.length < 40 && kindNamedBy(text) === 'message');
  return named.findLast(({ rect }) => scene.middle(rect).y > 0.45 && heightOf(rect) < scene.height * 0.12)?.rect;
});

/** One of a strip of ready-made answers just over a composer, which sends itself. */
export function isQuickReply(scene: Scene, { names: [name], fromPixels }: Target, rect: Rect): boolean {
  const composer = composerOf(scene);
  const gap = composer ? (composer.top - rect.bottom) / scene.width : -1;
  const small = heightOf(rect) < scene.width * 0.16 && widthOf(rect) < scene.width * 0.7;
  if (gap < -0.01 || gap > 0.14 || !small) return false;
  // An icon has only a description.
  const strip = scene.levelWith(rect).filter(({ text, placed: { element } }) => element.text && !isTime(text));
  const isChip = ({ rect: label, placed }: Line) =>
    fromPixels
      ? scene.drawing?.plateUnder(label, scene.width * 0.08)
      : placed.element.clickable ||
        (placed.parent?.element.clickable && widthOf(placed.parent.shown) < scene.width * 0.7);
  const [own, others] = [
    strip.filter(({ text }) => text === name),
    strip.filter(({ text }) => text !== name && /\p{L}/u.test(text)),
  ];
  return others.length > 0 && own.some(isChip) && others.some(isChip);
}

/** A picture in an app's own panel of stickers or GIFs, which a tap sends. An emoji only joins the draft. */
export function isSticker(
  scene: Scene,
  { names: [name], ids, placed, fromPixels, icon, role }: Target,
  rect: Rect,
): boolean {
  const composer = composerOf(scene);
  const below = composer !== undefined && rect.top > composer.bottom + scene.width * 0.08;
  if (fromPixels) return below && !name && (icon === 'photo' || (role === 'place' && !icon)) && inGrid(scene, rect);
  if (!placed || placed.element.text || widthOf(rect) < scene.width * 0.17 || heightOf(rect) < scene.width * 0.15)
    return false;
  const called = [...wordsOf(name ?? ''), ...ids.flatMap(wordsOfId)];
  const worded = scene.lines.some((line) => line.placed.element.text && holds(placed, line.placed));
  return !worded && (lexicon.stickers().within(called) || (below && !name)) && peersOf(scene, placed).length >= 2;
}

function inGrid(scene: Scene, rect: Rect): boolean {
  const marks = marksAt(scene, centreOf(rect).y).filter((mark) => widthOf(mark) > scene.width * 0.08);
  return marks.length >= 3 && marks.some((mark) => contains(mark, centreOf(rect)));
}
