import { heightOf, shareIn } from './geometry.ts';
import { onceForEach, onScreen } from './layout.ts';
import { areaOf, centreOf, contains, type Element, labelOf, type Rect, rectOf, type Tree } from './model.ts';

const MIN_SHARE = 0.1;
/** Views that draw their own text. A title or a floating button over one does not make it readable. */
const SELF_DRAWN = /WebView|SurfaceView|TextureView|Canvas|FlutterView|UnityPlayer/;
const MAX_FLOATING_LABELS = 2;
/** Views whose emptiness is real, or whose text is part of a picture. */
const TRULY_EMPTY = /Image|Text|Button|Layout$|ViewGroup$|List|Recycler|Grid|Scroll|Table|Collection|Pager|Video/;

/** The large parts of the screen about which the tree says nothing. */
export const blankRegions = onceForEach((tree): Rect[] => {
  const screen = rectOf(tree.bounds);
  const shown = onScreen(tree);
  const labels = shown.filter(({ element }) => labelOf(element) || element.editable);
  if (!labels.some((label) => centreOf(label.shown).y > screen.top + tree.bounds.h * 0.06)) return [screen];
  return shown
    .filter(({ element, shown: rect, index, end, inKeyboard }) => {
      if (inKeyboard || areaOf(rect) < areaOf(screen) * MIN_SHARE) return false;
      const selfDrawn = SELF_DRAWN.test(element.className);
      if (!selfDrawn && (end > index + 1 || element.text || TRULY_EMPTY.test(element.className))) return false;
      const inside = labels.filter(
        (label) => areaOf(label.shown) < areaOf(rect) && contains(rect, centreOf(label.shown)),
      );
      return inside.length <= (selfDrawn ? MAX_FLOATING_LABELS : 0);
    })
    .map((placed) => placed.shown)
    .filter((rect, at, all) => !all.slice(0, at).some((outer) => shareIn(rect, outer) === 1));
});

/** Whether a box from OCR lies in one of the regions, off the keyboard, and says what no node in its place says. */
export function fills(box: Element, regions: Rect[], { elements, keyboard }: Tree): boolean {
  const centre = centreOf(box.rect);
  const says = (node: Element) =>
    contains(node.rect, centre) && (node.editable || (labelOf(node) && heightOf(node.rect) < 5 * heightOf(box.rect)));
  return (
    regions.some((region) => contains(region, centre)) &&
    !(keyboard && contains(keyboard, centre)) &&
    !elements.some(says)
  );
}
