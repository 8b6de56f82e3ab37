import { widthOf } from '../../screen/geometry.ts';
import { centreOf, type Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { oncePerScene, type Scene, sameLine } from './scene.ts';

/** Where a sheet of apps and people to share to begins: at words such as "Share to" or "Copy link", with a strip of names. */
const topOfSheet = oncePerScene((scene): number | undefined => {
  if (scene.shown.some(({ element }) => element.id.startsWith('android:id/chooser'))) return scene.reading.bounds.y;
  const low = scene.lines.filter(({ text, rect }) => text.length < 45 && scene.middle(rect).y > 0.28);
  const sign = low.find(
    ({ text }) => lexicon.shareSheets().at(wordsOf(text)) ?? lexicon.shareSheets().atEnd(wordsOf(text)),
  );
  if (!sign) return undefined;
  const names = low.filter(({ text, rect }) => widthOf(rect) < scene.width * 0.26 && /\p{L}/u.test(text));
  const inStrip = ({ rect }: (typeof names)[number]) => names.filter((other) => sameLine(other.rect, rect)).length >= 3;
  const strips = names.filter((name) => name.rect.bottom > sign.rect.top - scene.width * 0.3 && inStrip(name));
  if (strips.length === 0) return undefined;
  // A strip's icons stand over its names.
  return Math.min(sign.rect.top, ...strips.map(({ rect }) => rect.top - scene.width * 0.2));
});

export function inShareSheet(scene: Scene, rect: Rect): boolean {
  const top = topOfSheet(scene);
  return top !== undefined && centreOf(rect).y > top && widthOf(rect) < scene.width * 0.35;
}
