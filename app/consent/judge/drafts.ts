import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { IconName } from '../../screen/icons/names.ts';
import type { Point, Rect } from '../../screen/model.ts';
import { kindNamedBy } from '../fields.ts';
import { opensPicker } from './commands.ts';
import { isTime, type Meaning } from './labels.ts';
import { oncePerScene, type Scene } from './scene.ts';
import { besideDraft } from './surroundings.ts';
import type { Target } from './target.ts';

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
export function isQuickReply(scene: Scene, { names: [name], placed, fromPixels }: Target, rect: Rect): boolean {
  const composer = composerOf(scene);
  const gap = composer ? (composer.top - rect.bottom) / scene.width : -1;
  const small = heightOf(rect) < scene.width * 0.16 && widthOf(rect) < scene.width * 0.7;
  if (gap < -0.01 || gap > 0.14 || !small) return false;
  // An icon has only a description.
  const strip = scene.levelWith(rect).filter(({ text, placed: { element } }) => element.text && !isTime(text));
  if (!strip.some(({ text }) => text === name) || !strip.some(({ text }) => text !== name && /\p{L}/u.test(text)))
    return false;
  return Boolean(fromPixels ? scene.drawing?.plateUnder(rect, scene.width * 0.08) : placed?.element.clickable);
}
