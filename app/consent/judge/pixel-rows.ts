import { union, widthOf } from '../../screen/geometry.ts';
import type { IconName } from '../../screen/icons/names.ts';
import { centreOf, contains, type Rect, rectOf } from '../../screen/model.ts';
import { iconIn, sureIcon } from './glyphs.ts';
import { meaningOf } from './labels.ts';
import { boxesOf, columnOf, inColumn, marksAt } from './pixel-layout.ts';
import { type Line, type Scene, sameLine, TOP_BAR } from './scene.ts';
import { hasNoSubmit } from './toggles.ts';

/** A row's icons are level with its title, or with the middle of all its lines. */
function heightsOf(scene: Scene, line: Line): number[] {
  const gapTo = (all: Rect, rect: Rect) => Math.max(rect.top - all.bottom, all.top - rect.bottom);
  const block = columnOf(scene, line)
    .map(({ rect }) => rect)
    .sort((a, b) => gapTo(line.rect, a) - gapTo(line.rect, b))
    .reduce((all, rect) => (gapTo(all, rect) < scene.width * 0.03 ? union(all, rect) : all), line.rect);
  return [...new Set([centreOf(line.rect).y, centreOf(block).y])];
}

/** The icon that ends a label's row. */
export function endOfRow(scene: Scene, line: Line, plate: Rect | undefined): IconName | undefined {
  const { width } = scene;
  if (scene.middle(line.rect).y < TOP_BAR * 0.7 || scene.share({ x: line.rect.left, y: 0 }).x > 0.4) return undefined;
  for (const y of heightsOf(scene, line)) {
    const last = marksAt(scene, y, plate).at(-1);
    const apart = last && last.right > line.rect.right + width * 0.03 && scene.middle(last).x > 0.7;
    if (!apart || widthOf(last) > width * 0.17) continue;
    const point = { x: last.right - Math.min(widthOf(last) / 2, width * 0.04), y };
    // The end of a button beside the label is as round as a switch.
    const isWords = ({ rect, text }: Line) =>
      text.length > 2 &&
      rect.left > line.rect.right &&
      sameLine(rect, last) &&
      (contains(rect, point) || meaningOf(text).is !== 'other');
    if (boxesOf(scene).some(isWords)) continue;
    // An iPhone's row does not flip its switch, so its narrow chevron needs no closer look.
    if (scene.os === 'ios' && widthOf(last) < width * 0.028) return 'next-chevron';
    const icon = scene.drawing?.iconAt(point);
    const name = sureIcon(icon) ?? 'other';
    // A switch that is off may have too faint a track to be known by.
    const faint = name === 'other' && scene.inSettings && widthOf(last) > width * 0.045;
    return faint || icon?.name === 'switch' ? 'switch' : name;
  }
  return undefined;
}

/** Whether a tick box that ends this row is a switch. The rows of a list to choose from begin with a picture. */
export const isPreference = (scene: Scene, { rect }: Line) =>
  scene.share({ x: rect.left, y: 0 }).x < 0.1 && hasNoSubmit(scene);

/** The switch or choice that a tap on a row's words would change. `end` is what ends the row. */
export function controlOfRow(scene: Scene, line: Line, plate: Rect | undefined, end: IconName | undefined) {
  const isChoice = (name: IconName | undefined) => name === 'checkbox' || name === 'radio';
  // On an iPhone only the switch itself takes the tap.
  if (scene.os === 'android' && end === 'switch') return end;
  if (scene.os === 'android' && isChoice(end) && (scene.inSettings || isPreference(scene, line))) return 'switch';
  if (!scene.drawing || (end && end !== 'other' && end !== 'text')) return undefined;
  if (scene.inSettings || (scene.os === 'android' && hasNoSubmit(scene))) {
    const { left } = line.rect;
    const mark = marksAt(scene, centreOf(line.rect).y, {
      ...line.rect,
      left: left - scene.width * 0.16,
      right: left,
    }).at(-1);
    const start = mark && iconIn(scene, mark);
    if (isChoice(start)) return start;
  }
  if (end || scene.middle(line.rect).y < TOP_BAR) return undefined;
  // In an iPhone's settings, a row with no chevron and no value is one to choose.
  const alone = !boxesOf(scene).some((other) => other !== line && sameLine(other.rect, line.rect));
  const bareRow = scene.os === 'ios' && scene.inSettings && alone && inColumn(scene, line) && line.text.length < 30;
  return bareRow || inTickList(scene, line, plate) ? 'check' : undefined;
}

/** A list of options, of which one nearby is ticked at its end. */
function inTickList(scene: Scene, line: Line, plate: Rect | undefined): boolean {
  const { right } = plate ?? rectOf(scene.reading.bounds);
  const away = ({ rect }: Line) => Math.abs(rect.top - line.rect.top);
  const isWords = (mark: Rect) =>
    boxesOf(scene).some(({ rect, text }) => text.length > 1 && contains(rect, centreOf(mark)));
  return columnOf(scene, line)
    .filter((row) => away(row) < scene.width * 0.6 && scene.middle(row.rect).y > TOP_BAR)
    .sort((a, b) => away(a) - away(b))
    .flatMap((row) => heightsOf(scene, row).slice(-1))
    .flatMap((y) => marksAt(scene, y, { ...line.rect, left: right - scene.width * 0.16, right }))
    .filter((mark) => widthOf(mark) > scene.width * 0.025 && widthOf(mark) < scene.width * 0.07 && !isWords(mark))
    .slice(0, 2)
    .some((mark) => iconIn(scene, mark) === 'check');
}
