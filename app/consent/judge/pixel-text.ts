import type { Plate } from '../../screen/drawing/plates.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, contains, type Point } from '../../screen/model.ts';
import { kindNamedBy } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { isKeypad, isPhoneNumber, meaningOf, riskOf } from './labels.ts';
import { isContent, isProse } from './pixel-content.ts';
import { boxesOf, inColumn, isWorded, looksLikeLauncher } from './pixel-layout.ts';
import { controlOfRow, endOfRow } from './pixel-rows.ts';
import { isTab } from './pixel-tabs.ts';
import { type Line, type Scene, sameLine } from './scene.ts';
import { type Target, target } from './target.ts';

/** OCR may run neighbouring buttons into one line, as in "Cancel Delete". This is the part from the word at `x` on. */
function fromWordAt({ text, rect }: Line, x: number): string | undefined {
  const start = text.lastIndexOf(' ', ((x - rect.left) / widthOf(rect)) * text.length) + 1;
  const [before, rest] = [text.slice(0, start), text.slice(start)];
  const [first = ''] = before.split(' ');
  const buttons = /^\p{Lu}/u.test(rest) && lexicon.firstButtons().is(wordsOf(first));
  // A title that is cut short ends close to the button beside it.
  return buttons || (/(\.\.\.|…) $/.test(before) && /^\p{Lu}\S+$/u.test(rest)) ? rest : undefined;
}

export function textTarget(scene: Scene, line: Line, point?: Point): Target {
  const { text, rect, placed } = line;
  const part = point && fromWordAt(line, point.x);
  // The second line of a button's label.
  const above = boxesOf(scene).find(
    (other) =>
      Math.abs(centreOf(other.rect).x - centreOf(rect).x) < scene.width * 0.01 &&
      Math.abs(other.rect.bottom - rect.top) < heightOf(rect) * 0.6 &&
      meaningOf(text).is === 'other',
  );
  const names = [part, text, above && `${above.text} ${text}`].filter((name) => name !== undefined);
  const found = { rect, placed, names, fromPixels: true };
  const kind = kindNamedBy(text);
  const command = meaningOf(text, true).is === 'command';
  if (kind === 'search' && !text.includes(' ') && text.includes('.')) return target('field', found);
  const invites =
    /(\.\.\.|…)$/.test(text) &&
    (kind === 'message' || (text.split(' ').length > 2 && scene.drawing?.inkIn(rect) === 'faint'));
  if (invites) return target('field', found);
  if (looksLikeLauncher(scene) && widthOf(rect) < scene.width * 0.26) return target('place', found);
  if (part && riskOf(part)) return target('button', found);
  const plate = scene.drawing?.plateUnder(rect, scene.width * 0.14);
  if (isTab(scene, line, plate)) return target('tab', found);
  const spaced = plate && meaningOf(text).is === 'other' && spacedLabel(scene, line, plate);
  if (spaced) return target('button', { ...found, names: [spaced], plate });
  if (isField(scene, line, plate)) return target('field', found);
  const searches = kind === 'search' && !command && !part;
  if (plate && !searches && isButton(scene, line, plate) && !isProse(scene, line))
    return target('button', { ...found, plate });
  const end = lexicon.declines().is(wordsOf(text)) ? undefined : endOfRow(scene, line, plate?.rect);
  const control = controlOfRow(scene, line, plate?.rect, end);
  if (control && !(searches && control === 'check')) return target('toggle', { ...found, icon: control });
  if (searches) return target('field', found);
  if (isContent(scene, line)) return target('content', found);
  return target(end === 'next-chevron' || inColumn(scene, line) ? 'row' : 'button', { ...found, icon: end });
}

/** OCR splits a solid button's widely spaced capitals into their words. */
function spacedLabel(scene: Scene, { rect }: Line, { rect: edge, contrast }: Plate): string | undefined {
  if (contrast < 90 || heightOf(edge) > scene.width * 0.2 || widthOf(edge) > scene.width * 0.97) return undefined;
  const words = scene.levelWith(rect).filter((word) => contains(edge, centreOf(word.rect)));
  const whole = words.map(({ text }) => text).join(' ');
  return words.length > 1 && /^[\p{Lu} ]+$/u.test(whole) && riskOf(whole) ? whole : undefined;
}

/** A number under a caption such as "Mobile number", or a placeholder at the left of a wide, pale box. */
function isField(scene: Scene, { text, rect }: Line, plate: Plate | undefined): boolean {
  if (!isPhoneNumber(text)) {
    if (!plate || plate.contrast > 60 || heightOf(plate.rect) > scene.width * 0.4) return false;
    const width = widthOf(plate.rect) / scene.width;
    const alone = !boxesOf(scene).some(
      (other) => other.rect !== rect && isWorded(other) && contains(plate.rect, centreOf(other.rect)),
    );
    const atLeft = centreOf(rect).x < centreOf(plate.rect).x - scene.width * 0.07;
    const trails = /\S+ \S+ \S+(\.\.\.|…)$/.test(text);
    return width > 0.5 && width < 0.97 && alone && atLeft && (trails || scene.drawing?.inkIn(rect) === 'faint');
  }
  const asked = (other: Line) =>
    other.rect.bottom <= rect.top &&
    rect.top - other.rect.bottom < scene.width * 0.2 &&
    lexicon.enter().at(wordsOf(other.text));
  const captioned = (other: Line) => plate && other.rect.top < plate.rect.top && other.rect.bottom > plate.rect.top;
  const prefixed = (other: Line) => /^\+\d{1,3}$/.test(other.text) && sameLine(other.rect, rect);
  return (
    isKeypad(boxesOf(scene)) || boxesOf(scene).some((other) => asked(other) || captioned(other) || prefixed(other))
  );
}

/** A small plate with these words in its middle, and few others. */
function isButton(scene: Scene, { rect }: Line, { rect: edge }: Plate): boolean {
  const words = boxesOf(scene).filter((line) => contains(edge, centreOf(line.rect)));
  const offset = Math.abs(centreOf(rect).x - centreOf(edge).x);
  return heightOf(edge) < scene.width * 0.2 && offset < scene.width * 0.07 && words.length <= 2;
}
