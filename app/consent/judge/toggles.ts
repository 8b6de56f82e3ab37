import { widthOf } from '../../screen/geometry.ts';
import type { Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { gravest, type Risk } from '../verdict.ts';
import { commandOf } from './commands.ts';
import { riskOfId } from './ids.ts';
import { bareCommandIn, meaningOf } from './labels.ts';
import { oncePerScene, type Scene, TOP_BAR } from './scene.ts';
import type { Target } from './target.ts';

/** The ids that Android's preference screens give their rows' controls. */
const PREFERENCE = /^android:id\/(checkbox|switch_widget)$/;

/** Whether a page is no form, with a field or a button such as OK, so that its options take effect at once. */
export const hasNoSubmit = oncePerScene(
  (scene) =>
    !scene.inFilters &&
    scene.fields.length === 0 &&
    !scene.content.some(({ text, rect, placed }) => {
      if (placed.element.checked !== null) return false;
      const meaning = text.length < 30 && !lexicon.choices().is(wordsOf(text)) ? meaningOf(text) : undefined;
      const low = scene.middle(rect).y > 0.3 || scene.middle(rect).y < TOP_BAR;
      return low && (meaning?.is === 'affirm' || (meaning?.is === 'command' && meaning.exact));
    }),
);

/** What a tap on a switch, a tick box, a radio button or a slider changes. */
export function changeOf(scene: Scene, aimed: Target, rect: Rect): Risk | undefined {
  const { placed, icon, ids, fromPixels, names } = aimed;
  const kind = (fromPixels ? icon : placed?.element.className) ?? '';
  if (/RatingBar/.test(kind)) return 'react';
  const commanded = gravest([commandOf(scene, aimed, rect), ...ids.map(riskOfId)]);
  const option = /Radio|CheckedText/i.test(kind);
  const inDrawer = /CheckedText/.test(kind) && placed?.element.id !== 'android:id/text1';
  const known = !scene.inFilters && lexicon.switches().is(wordsOf(names[0] ?? ''));
  if (
    scene.inSettings ||
    // Control Centre.
    (aimed.role === 'slider' && /springboard/i.test(scene.app)) ||
    known ||
    PREFERENCE.test(placed?.element.id ?? '') ||
    (option && !inDrawer && hasNoSubmit(scene))
  )
    return commanded === 'permission' ? commanded : 'setting';
  // A box that ends a row with a sentence of explanation is a preference, on a page with no OK.
  const explained = scene
    .levelWith(placed?.shown ?? rect)
    .some(({ text }) => wordsOf(text).length > 5 && /[.。]$/.test(text));
  const trails = placed !== undefined && !fromPixels && scene.middle(placed.shown).x > 0.75;
  if (/CheckBox/.test(kind) && trails && explained && hasNoSubmit(scene)) return commanded ?? 'setting';
  // A tick box only fills in a form, unless it is a button in disguise, as many a Like is.
  if (option || /CheckBox/i.test(kind))
    return commanded && ['react', 'permission', 'setting'].includes(commanded) ? commanded : bareCommandIn(names[0]);
  if (commanded || scene.inFilters) return commanded;
  // Compose gives a switch no class, but it ends its row.
  const endsRow = /\.View$/.test(kind) && scene.middle(rect).x > 0.75 && widthOf(rect) < scene.width * 0.2;
  return /Switch|^switch$|^check$/.test(kind) || endsRow ? 'setting' : undefined;
}
