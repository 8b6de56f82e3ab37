import type { Icon } from '../../screen/icons/icon-at.ts';
import { centreOf, type Point } from '../../screen/model.ts';
import { kindNamedBy } from '../fields.ts';
import { isPlain, mayAct, SURE, sureIcon } from './glyphs.ts';
import { isCount, meaningOf } from './labels.ts';
import { boxesOf, columnOf, gapTo, inColumn, inStrip, isWorded, looksLikeLauncher, marksAt } from './pixel-layout.ts';
import { isPreference } from './pixel-rows.ts';
import { inBareTabBar, inTabBar } from './pixel-tabs.ts';
import { textTarget } from './pixel-text.ts';
import { type Line, type Scene, TOP_BAR } from './scene.ts';
import { drawn, type Target } from './target.ts';

/** To the right of this share of the width, a row may hold a switch or an icon. */
const ROW_TEXT_ENDS = 0.58;

/** What a tap off the words would hit. `icon` is undefined where there is no picture, and `beside` is the label level with it. */
export function iconTarget(scene: Scene, point: Point, icon: Icon | undefined, beside: Line | undefined): Target {
  const at = scene.share(point);
  const name = sureIcon(icon);
  const found = { icon: name, rect: name && icon?.rect };
  if (name === 'switch' || name === 'checkbox' || name === 'radio') {
    // A box or a ring passes in a form, so a doubtful one must not.
    if (name !== 'switch' && icon && icon.confidence < SURE && !scene.inSettings) return drawn('button');
    // At the end of a row a disc may be the knob of a switch, and a tick box is one on a page with no OK.
    const knob = at.x > 0.75 && (name === 'radio' || (beside && isPreference(scene, beside)));
    return drawn('toggle', { ...found, icon: knob ? 'switch' : name, names: beside ? [beside.text] : [] });
  }
  // In settings a picture is a theme or a wallpaper to choose.
  if (icon && isPicture(scene, point, icon)) return drawn(scene.inSettings ? 'toggle' : 'place');
  if (scene.inBackCorner(at) && !mayAct(name)) return drawn('place', found);

  // A calendar's days stand on a grid too, and of the risky glyphs only a handset or a heart is an app's icon.
  const launcher =
    (!mayAct(name) || (at.y > TOP_BAR && (name === 'call' || name === 'heart'))) && looksLikeLauncher(scene);
  const caption = captionOf(scene, point, icon, launcher);
  // Off a home screen or a bar of tabs, a caption such as a name does not excuse a star or a thumb.
  const acts = caption && mayAct(name) && !launcher && at.y < 0.87 && meaningOf(caption.text, true).is === 'other';
  if (caption) return acts ? drawn('button', found) : textTarget(scene, caption);
  if (launcher || inTabBar(scene, point) || (!isPlain(name) && inBareTabBar(scene, point, icon)))
    return drawn('place', found);
  return beside && belongsTo(scene, point, icon, beside) ? textTarget(scene, beside) : drawn('button', found);
}

/** A part of a large photo or map. Apps lay their own icons over one near its top and its right edge. */
function isPicture(scene: Scene, { x, y }: Point, icon: Icon): boolean {
  const { name, rect } = icon;
  // Leaves and fur look a little like letters.
  const vague = name === 'photo' || name === 'other' || (name === 'text' && !sureIcon(icon));
  const at = scene.share({ x, y });
  if (!vague || at.x > 0.82 || at.y < TOP_BAR) return false;
  const side = scene.width * 0.1;
  if (name !== 'photo' && scene.drawing?.plateUnder(rect, side)) return false;
  const quarters = [x - side, x].flatMap((left) =>
    [y - side, y].map((top) => ({ left, top, right: left + side, bottom: top + side })),
  );
  return quarters.filter((quarter) => (scene.drawing?.textureOf(quarter) ?? 0) > 0.25).length >= 3;
}

/** The label under an icon, on a home screen or in a strip of such icons. */
function captionOf(scene: Scene, point: Point, icon: Icon | undefined, launcher: boolean): Line | undefined {
  const [caption] = boxesOf(scene)
    .filter(({ rect }) => rect.top > point.y && rect.top - point.y < scene.width * 0.17)
    .filter(({ rect }) => Math.abs(centreOf(rect).x - point.x) < scene.width * 0.08)
    .filter((line) => isWorded(line) && !isCount(line.text))
    .sort((a, b) => a.rect.top - b.rect.top);
  if (!caption || launcher) return caption;
  // Above a bar of labels there is room for its icons only; what is higher belongs to the page.
  const close = caption.rect.top - (icon?.rect.bottom ?? point.y) < scene.width * (icon ? 0.05 : 0.075);
  return close && inStrip(scene, caption) ? caption : undefined;
}

/** Whether the icon only marks the row or button that a label names, and is no control of its own. */
function belongsTo(scene: Scene, point: Point, icon: Icon | undefined, label: Line): boolean {
  const at = scene.share(point);
  const name = sureIcon(icon);
  const kind = kindNamedBy(label.text);
  if (at.y < TOP_BAR && kind !== 'search') return false;
  const gap = gapTo(label.rect, point).x / scene.width;
  const centred = Math.abs(scene.middle(label.rect).x - 0.5) < 0.06;
  if (centred && meaningOf(label.text, true).is === 'command' && (!name || gap < 0.1)) return true;
  if (point.x < label.rect.left) {
    if (gap > 0.2 || scene.draft || name === 'close' || name === 'minus') return false;
    if (icon && mayAct(icon.name)) return marksRows(scene, point, label);
    return inColumn(scene, label) || (icon !== undefined && icon.name !== 'text');
  }
  if (icon) return name === 'next-chevron' && at.x > 0.7;
  return at.x < ROW_TEXT_ENDS && (inColumn(scene, label) || centred || kind !== undefined);
}

/** Whether the labels above or below this one have icons in the same place, as a menu's do. */
function marksRows(scene: Scene, { x }: Point, label: Line): boolean {
  const half = scene.width * 0.04;
  const marked = columnOf(scene, label).filter(
    ({ rect }) => marksAt(scene, centreOf(rect).y, { ...rect, left: x - half, right: x + half }).length > 0,
  );
  return marked.length >= 3 && !/^\d/.test(label.text);
}
