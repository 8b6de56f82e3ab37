import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { IconName } from '../../screen/icons/names.ts';
import { centreOf, contains, type Rect } from '../../screen/model.ts';
import type { Risk } from '../verdict.ts';
import { RISKS, riskOfIcon, sureIcon } from './glyphs.ts';
import { isCount, isNumberGrid } from './labels.ts';
import { type Scene, TOP_BAR } from './scene.ts';
import type { Target } from './target.ts';

/** Stars stand by ratings, ticks by what is done, and a camera by videos. */
const DECORATIONS: IconName[] = ['star', 'check', 'video', 'switch', 'slider'];

/** What is drawn before a label, after it on a button, or over it, and is not another label. */
function markBy(scene: Scene, rect: Rect, plate: Rect | undefined): Rect | undefined {
  const { drawing, width } = scene;
  const marksIn = (band: Partial<Rect>) => drawing?.marksIn({ ...rect, ...band }, width * 0.01) ?? [];
  const gap = heightOf(rect) * 0.15;
  const { x } = centreOf(rect);
  const [top, bottom] = [rect.top - width * 0.07, rect.top - width * 0.025];
  const over = { left: x - width * 0.02, right: x + width * 0.02, top, bottom };
  const marks = [
    marksIn({ left: rect.left - width * 0.075, right: rect.left - gap }).at(-1),
    plate &&
      marksIn({ left: rect.right + gap, right: Math.min(rect.right + width * 0.1, plate.right - width * 0.03) })[0],
    scene.middle(rect).y > TOP_BAR && marksIn(over).length > 0 ? over : undefined,
  ];
  const others = scene.lines.filter((line) => line.rect !== rect && line.text.length > 2);
  return marks.find((mark) => mark && !others.some((line) => contains(line.rect, centreOf(mark))));
}

/** The risk of the icon that goes with a label known from OCR. A count has no meaning but its icon's. */
export function riskBeside(scene: Scene, aimed: Target, name: string, rect: Rect): Risk | undefined {
  const counts = isCount(name) && !/^0\d|m$/.test(name);
  // In a list icons only mark the rows, and in a calendar or a keypad numbers count nothing.
  const idle = counts ? isNumberGrid(scene.lines) : aimed.role === 'row';
  const mark = aimed.fromPixels && !idle ? markBy(scene, rect, aimed.plate?.rect) : undefined;
  const icon = mark && scene.drawing?.iconAt(centreOf(mark));
  if (!icon || icon.name === 'text') return undefined;
  if (counts) {
    const square = Math.abs(Math.log(widthOf(icon.rect) / heightOf(icon.rect))) < 0.6;
    return square && icon.name !== 'slider' ? riskOfIcon(scene, sureIcon(icon), icon.rect) : undefined;
  }
  // Before a place's name, a paper plane is the arrow of navigation.
  if (icon.name === 'send' && icon.rect.right < rect.left) return undefined;
  const risk = RISKS[sureIcon(icon) ?? 'other'];
  return risk === 'unknown' || DECORATIONS.includes(icon.name) ? undefined : risk;
}
