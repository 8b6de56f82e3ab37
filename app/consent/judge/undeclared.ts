import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, contains, type Point } from '../../screen/model.ts';
import { RISKS, sureIcon } from './glyphs.ts';
import type { Scene } from './scene.ts';
import { drawn, type Target } from './target.ts';
import { under } from './tree-target.ts';

/** As shares of the screen's width: the largest node that is one icon or button, and how near its middle a tap is aimed. */
const ONE_CONTROL = { width: 0.3, height: 0.17 };
const AIMED = 0.02;

/**
 * Whether a tap may be meant for something that is drawn and that the tree leaves out. A tap on a node lands in its
 * middle, so one elsewhere on a large node was aimed by the picture.
 */
export function aimedByPicture(scene: Scene, { role, fromPixels }: Target, point: Point): boolean {
  if (fromPixels || role === 'field' || scene.inLauncher) return false;
  return under(scene, point).every(({ shown, element }) => {
    const { x, y } = centreOf(shown);
    const small =
      widthOf(shown) < scene.width * ONE_CONTROL.width && heightOf(shown) < scene.width * ONE_CONTROL.height;
    const words = element.text !== '' && heightOf(shown) < scene.width * ONE_CONTROL.height;
    return !small && !words && Math.hypot(x - point.x, y - point.y) > scene.width * AIMED;
  });
}

/** The risky icon right under such a tap. At the start of a row, an icon only marks the row. */
export function undeclaredTarget(scene: Scene, { rect }: Target, point: Point): Target | undefined {
  const icon = scene.drawing?.iconAt(point);
  const name = sureIcon(icon);
  const risk = name && RISKS[name];
  if (!icon || !risk || risk === 'unknown' || name === 'check' || !contains(icon.rect, point)) return undefined;
  const marksRow = rect && heightOf(rect) < scene.width * 0.2 && point.x - rect.left < scene.width * 0.15;
  return marksRow ? undefined : drawn('button', { icon: name, rect: icon.rect });
}
