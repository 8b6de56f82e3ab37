import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, type Point, type Rect } from '../../screen/model.ts';
import { kindNamedBy } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { isJoined, lengthOf, wordsOf } from '../languages/words.ts';
import { isQuestion, isTime, meaningOf, pricesIn } from './labels.ts';
import { type Line, type Scene, sameLine, TOP_BAR } from './scene.ts';
import { type Target, target } from './target.ts';

const MAX_COMMAND_WORDS = 5;
/** To the right of this share of the width, a row may hold a switch or an icon that OCR does not see. */
const ROW_TEXT_ENDS = 0.58;

/** Where the columns of a home screen stand, as shares of its width. */
const GRIDS = [
  [0.145, 0.38, 0.62, 0.855],
  [0.12, 0.31, 0.5, 0.69, 0.88],
];

/** OCR reads an icon as a letter or two, or as a short word that it is unsure of. */
function isWorded({ text, placed }: Line): boolean {
  const words = wordsOf(text).filter((word) => /\p{L}/u.test(word));
  if (pricesIn(text).length > 0 || meaningOf(text).is !== 'other' || words.some(isJoined)) return true;
  if (/^\p{Lu}\p{Ll}$/u.test(text) && (lexicon.choices().is(words) || kindNamedBy(text))) return true;
  const longest = Math.max(0, ...words.map((word) => word.length));
  return longest >= (placed.element.confidence < 0.6 ? 5 : 3) || /\d.*\d.*\d.*\d/.test(text) || isTime(text);
}

function gapTo(rect: Rect, { x, y }: Point): Point {
  return { x: Math.max(rect.left - x, x - rect.right, 0), y: Math.max(rect.top - y, y - rect.bottom, 0) };
}

const boxesOf = (scene: Scene) => scene.lines.filter(({ placed }) => placed.element.source === 'pixels');

/** The labels that stand in one line with this one, if they are three or more, as in a tab bar or a row of icons. */
function inStrip(scene: Scene, line: Line, boxes: Line[]): boolean {
  const strip = boxes.filter(({ rect }) => sameLine(rect, line.rect) && widthOf(rect) < scene.width * 0.3);
  return strip.includes(line) && strip.filter(({ text }) => /\p{L}{2}/u.test(text)).length >= 3;
}

/** Among the icons and labels of a bar at the foot of the screen that has a tab such as Home. */
function inTabBar(scene: Scene, { y }: Point, boxes: Line[]): boolean {
  return boxes.some(
    (line) =>
      scene.middle(line.rect).y > 0.88 &&
      y > line.rect.top - scene.width * 0.075 &&
      y < line.rect.bottom &&
      lexicon.homes().is(wordsOf(line.text)) &&
      inStrip(scene, line, boxes),
  );
}

/** A home screen: short labels centred on the columns of a grid, and hardly anything else. */
export function looksLikeLauncher(scene: Scene): boolean {
  const boxes = boxesOf(scene).filter((line) => scene.middle(line.rect).y > 0.06 && isWorded(line));
  const answers = (text: string) => lexicon.declines().is(wordsOf(text)) || meaningOf(text).is === 'affirm';
  if (boxes.some(({ text }) => isQuestion(text) || answers(text))) return false;
  const narrow = boxes.filter(({ rect }) => widthOf(rect) < scene.width * 0.26);
  const [icons = []] = GRIDS.map((columns) =>
    narrow.filter(({ rect }) => columns.some((column) => Math.abs(scene.middle(rect).x - column) < 0.03)),
  ).sort((a, b) => b.length - a.length);
  const commands = icons.filter(({ text }) => meaningOf(text).is !== 'other');
  return (
    icons.length >= Math.max(4, boxes.length * (icons.length >= 7 ? 0.45 : 0.6)) &&
    commands.length <= 1 &&
    icons.some((line) => inStrip(scene, line, icons))
  );
}

/** What a tap would hit, going by recognised text alone. */
export function pixelTarget(scene: Scene, point: Point): Target {
  const boxes = boxesOf(scene);
  const at = scene.share(point);
  const away = ({ rect }: Line) => Math.hypot(gapTo(rect, point).x, gapTo(rect, point).y * 2);
  const near = boxes
    .filter(({ rect }) => gapTo(rect, point).y < heightOf(rect) * 1.2)
    .sort((a, b) => away(a) - away(b));
  const touched = near.filter((line) => away(line) <= heightOf(line.rect) * 0.6);
  const hit = touched.find(isWorded);
  if (hit) return textTarget(scene, hit, boxes, point);

  const blank = (role: Target['role'], fields = {}) => target(role, { fromPixels: true, ...fields });
  const [mark] = touched;
  if (mark && /^\d$/.test(mark.text) && boxes.filter(({ text }) => /^\d$/.test(text)).length >= 6) {
    return blank('button', { rect: mark.rect, names: [mark.text] });
  }
  if (at.x < 0.14 && at.y < TOP_BAR) return blank('place');

  const caption = boxes
    .filter(({ rect }) => rect.top > point.y && rect.top - point.y < scene.width * 0.17)
    .filter((line) => Math.abs(centreOf(line.rect).x - point.x) < scene.width * 0.08 && isWorded(line))
    .sort((a, b) => a.rect.top - b.rect.top)[0];
  const launcher = looksLikeLauncher(scene);
  // Above a bar of labels there is room for its icons only; what is higher belongs to the page.
  const close = caption && caption.rect.top - point.y < scene.width * 0.075;
  if (caption && (launcher || (close && inStrip(scene, caption, boxes)))) return textTarget(scene, caption, boxes);
  if (launcher || inTabBar(scene, point, boxes)) return blank('place');

  const beside = near.find(isWorded);
  if (!beside || at.y < TOP_BAR) return blank('button');
  const row = textTarget(scene, beside, boxes);
  const centred = Math.abs(scene.middle(beside.rect).x - 0.5) < 0.06;
  if (centred && meaningOf(beside.text, true).is === 'command') return row;
  const inList = boxes.filter(({ rect }) => Math.abs(rect.left - beside.rect.left) < scene.width * 0.02).length >= 3;
  const onRow =
    point.x > beside.rect.left ? inList || centred || kindNamedBy(beside.text) !== undefined : inList && !scene.draft;
  return onRow && at.x < ROW_TEXT_ENDS && !mark ? row : blank('button');
}

/** OCR may run neighbouring buttons into one line, as in "Cancel Delete". This is the part from the word at `x` on. */
function fromWordAt({ text, rect }: Line, x: number): string | undefined {
  const start = text.lastIndexOf(' ', ((x - rect.left) / widthOf(rect)) * text.length) + 1;
  const [before, rest] = [text.slice(0, start), text.slice(start)];
  const [first = ''] = before.split(' ');
  const buttons =
    /^\p{Lu}/u.test(rest) && /^(cancel|close|no|back|edit|copy|like|reply|comment|done|save|open)$/i.test(first);
  return buttons ? rest : undefined;
}

function textTarget(scene: Scene, line: Line, boxes: Line[], point?: Point): Target {
  const { text, rect, placed } = line;
  const part = point && fromWordAt(line, point.x);
  // The second line of a button's label.
  const above = boxes.find(
    (other) =>
      Math.abs(centreOf(other.rect).x - centreOf(rect).x) < scene.width * 0.01 &&
      Math.abs(other.rect.bottom - rect.top) < heightOf(rect) * 0.6 &&
      meaningOf(text).is === 'other',
  );
  const names = [part, text, above && `${above.text} ${text}`].filter((name) => name !== undefined);
  const found = { rect, placed, names, fromPixels: true };
  const kind = kindNamedBy(text);
  const command = meaningOf(text, true).is === 'command';
  const invites = kind === 'message' && /(\.\.\.|…)$/.test(text);
  if (invites || (kind === 'search' && !command && !part)) return target('field', found);
  if (looksLikeLauncher(scene) && widthOf(rect) < scene.width * 0.26) return target('place', found);
  if (isContent(scene, line, boxes)) return target('content', found);
  const aligned = boxes.filter((other) => Math.abs(other.rect.left - rect.left) < scene.width * 0.02);
  return target(aligned.length >= 3 ? 'row' : 'button', found);
}

function isContent(scene: Scene, line: Line, boxes: Line[]): boolean {
  const { text, rect } = line;
  const centred = Math.abs(scene.middle(rect).x - 0.5) < 0.04;
  const long = lengthOf(wordsOf(text)) > MAX_COMMAND_WORDS + (centred ? 3 : 1) && pricesIn(text).length === 0;
  if (long || isQuestion(text) || /^\p{Ll}{3,} \p{L}+ \p{L}/u.test(text)) return true;
  if (scene.middle(rect).y < TOP_BAR || scene.share({ x: rect.left, y: 0 }).x > 0.3 || centred) return false;
  // A sentence with a time at its foot is a message or a note.
  const stamp = (other: Line) =>
    other.rect.top > rect.top &&
    other.rect.top - rect.bottom < heightOf(rect) &&
    isTime(other.text.split(' ', 1)[0] ?? '');
  if (lengthOf(wordsOf(text)) >= 3 && pricesIn(text).length === 0 && boxes.some(stamp)) return true;
  // In a list of messages a time stands to the right of each title, and the preview hangs under the title.
  const dated = (title: Line) =>
    boxes.some((other) => other.rect.left > title.rect.right && sameLine(other.rect, title.rect) && isTime(other.text));
  const titles = boxes.filter(
    (other) =>
      Math.abs(other.rect.left - rect.left) < scene.width * 0.015 &&
      other.rect.top <= rect.top &&
      rect.top - other.rect.bottom < heightOf(other.rect) * 2.2,
  );
  // A message's own actions, such as Like and Reply, stand side by side under it.
  const alone = !boxes.some(
    (other) => other !== line && sameLine(other.rect, rect) && meaningOf(other.text).is !== 'other',
  );
  const meaning = meaningOf(text, true);
  const bare = meaning.is === 'command' && meaning.exact;
  return alone && titles.some((title) => dated(title) && !(bare && title === line));
}
