import { holds, isOver } from '../../screen/depth.ts';
import { heightOf, shareIn, widthOf } from '../../screen/geometry.ts';
import { layoutOf, type Placed, takesTaps } from '../../screen/layout.ts';
import { areaOf, contains, type Element, labelOf, type Point } from '../../screen/model.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import { sureIcon } from './glyphs.ts';
import { bareCommandIn, isPhoneNumber, isTime, meaningOf } from './labels.ts';
import { pixelTarget } from './pixel-target.ts';
import { type Scene, sameLine } from './scene.ts';
import { type Target, target } from './target.ts';
import { ancestry, barOf, peersOf } from './tree-kin.ts';
import { isDeclaredTab, isRadioTab, looksLikeTab } from './tree-tabs.ts';

const BUTTON = /Button|MenuItem|Chip/;
const TOGGLE = /Switch$|SwitchCompat|Toggle|CheckBox|RadioButton|CheckedText/;
const SLIDER = /SeekBar|Slider|RatingBar|Stepper|PickerWheel/;
const LIST = /List|Recycler|Table/;
const CANVAS = /WebView|SurfaceView|TextureView|Canvas|FlutterView|UnityPlayer|ComposeView|\.View$|TypeOther$/;
const MESSAGE_ID = /bubble|snippet|preview|message_?(text|body|content)|item_body|comment_?text|caption/i;
/** No app keeps this many pages one over another, and each costs a look at the whole screen. */
const MAX_STACKED = 12;
const MAX_LABELS = 12;
const MAX_COMMAND_WORDS = 5;
const MAX_BUTTON_WORDS = 20;

/** A drawer's items are of a class that can be ticked, to mark the present page. */
const isToggle = (item: Element) =>
  (item.checked !== null || TOGGLE.test(item.className)) && !item.id.endsWith('design_menu_item_text');
/** Not a count, nor the initials in an avatar. */
const isTitle = (text: string) => (/\p{L}/u.test(text) && !/^[A-Z]$/.test(text)) || isPhoneNumber(text);
/** The characters of an icon font say nothing. */
const textsOf = ({ text, desc }: Element) =>
  [...new Set([text, desc].map((label) => label.replace(/\p{Co}/gu, '').trim()))].filter(Boolean);
const isLabelled = ({ element }: Placed) => textsOf(element).length > 0;

/** A blank button that leaves its taps to a control around it. Compose states a control's role with such a node. */
const isRoleNode = ({ element, parent }: Placed) =>
  BUTTON.test(element.className) &&
  !takesTaps(element) &&
  !labelOf(element) &&
  ancestry(parent).some((outer) => takesTaps(outer.element) && shareIn(outer.shown, element.rect) > 0.2);

/** Android's older lists take the taps of their rows, which are not marked as taking any. */
const isListRow = ({ parent }: Placed) =>
  parent !== undefined &&
  (/(List|Grid)View$/.test(parent.element.className) ||
    (parent.element.clickable && LIST.test(parent.element.className)));

const isControl = (placed: Placed) =>
  takesTaps(placed.element) || isListRow(placed) || (BUTTON.test(placed.element.className) && !isRoleNode(placed));

/** The nodes under a point, in document order. */
export function under(scene: Scene, point: Point): Placed[] {
  return scene.shown.filter(({ element, shown }) => element.source === 'tree' && contains(shown, point));
}

/** What a tap would hit, likeliest first. Where a tree does not say which of two controls is on top, each is given. */
export function treeTargets(scene: Scene, point: Point): Target[] {
  const all = under(scene, point);
  // A control with no label may be a clear lid, which passes for what it lies on.
  const covers = all.filter(
    (one) => one.element.clickable && one.element.layer && partsOf(scene, one).some(isLabelled),
  );
  const hits = all.filter((hit) => !covers.some((cover) => isOver(cover, hit)));
  const controls = hits.filter(isControl);
  const innermost = controls.filter((one) => !controls.some((other) => other !== one && holds(one, other)));
  if (innermost.length === 0) return [looseTarget(scene, point, hits)];
  const front = innermost.at(-1)?.root;
  const targets = innermost
    .filter(({ root }) => root === front)
    .reverse()
    .sort((a, b) => Number(isOver(b, a) ?? false) - Number(isOver(a, b) ?? false))
    .slice(0, MAX_STACKED)
    .map((control) => controlTarget(scene, point, control));
  const merged = mergedTarget(scene, point, hits, targets[0]);
  if (merged) targets.unshift(merged);
  // A label that lies over a control without being part of it may be a button that the tree does not mark as one.
  // So may one in a control the size of a page.
  const owns = (one: Placed, hit: Placed) => holds(one, hit) && heightOf(one.shown) < scene.height * 0.5;
  const loose = hits.findLast(
    (hit) => labelOf(hit.element) && !controls.some((one) => owns(one, hit) || holds(hit, one)),
  );
  return loose ? [...targets, looseTarget(scene, point, [loose])] : targets;
}

/** Compose may merge a card's buttons into the card, and leave of each only a small, blank node. */
function mergedTarget(scene: Scene, point: Point, hits: Placed[], card: Target | undefined): Target | undefined {
  const leaf = hits.at(-1);
  if (!leaf || !card?.placed || leaf === card.placed || !holds(card.placed, leaf) || card.names.length === 0)
    return undefined;
  const { element, shown, index, end } = leaf;
  const small = heightOf(shown) < scene.width * 0.15 && widthOf(shown) < scene.width * 0.4;
  const blank = /\.View$/.test(element.className) && !isLabelled(leaf) && end === index + 1;
  const atEdge =
    card.placed.shown.bottom - shown.bottom < scene.width * 0.08 && heightOf(card.placed.shown) > heightOf(shown) * 3;
  if (!small || !blank || !atEdge || !/\.View$/.test(card.placed.element.className)) return undefined;
  return target('button', {
    rect: shown,
    placed: leaf,
    ids: [element.id].filter(Boolean),
    icon: sureIcon(scene.drawing?.iconAt(point, shown)),
  });
}

/** A control's own nodes: itself and what it holds, but not the controls nested in it. */
function partsOf(scene: Scene, control: Placed): Placed[] {
  const { all } = layoutOf(scene.reading);
  const parts = [control];
  for (let index = control.index + 1; index < control.end; ) {
    const part = all[index] as Placed;
    const separate = part.element.clickable && shareIn(control.shown, part.shown) < 0.6;
    if (!separate) parts.push(part);
    index = separate ? part.end : index + 1;
  }
  return parts;
}

function controlTarget(scene: Scene, point: Point, control: Placed): Target {
  const { element, shown: rect } = control;
  if (element.editable || element.password) {
    return target('field', { rect, placed: control, names: [element.hint || element.desc].filter(Boolean) });
  }
  const parts = partsOf(scene, control);
  const wrappers = ancestry(control.parent).filter(({ shown }) => shareIn(shown, rect) > 0.6);
  const labelled = parts.filter(isLabelled).slice(0, MAX_LABELS);
  const ids = [...parts.filter((part) => contains(part.shown, point) || parts.length <= 3), ...wrappers.slice(0, 2)]
    .map((part) => part.element.id)
    .filter(Boolean);
  const found = { rect, placed: control, ids };
  const title = labelled.find((part) => isTitle(textsOf(part.element)[0] ?? '')) ?? labelled[0];
  // A button's icon may take taps of its own.
  const isButton = ({ shown }: Placed) => widthOf(shown) < scene.width * 0.4 && heightOf(shown) < scene.width * 0.25;
  // A clear control may be laid over the words that it stands for.
  const isLidOf = ({ element: other, shown }: Placed) =>
    other.text !== '' &&
    !takesTaps(other) &&
    shareIn(shown, rect) > 0.95 &&
    !/Image|Button/.test(element.className) &&
    heightOf(rect) < scene.height * 0.1;
  const named =
    title ??
    [...wrappers, ...ancestry(control.parent).filter(isButton)].find(isLabelled) ??
    under(scene, point).find((other) => other.parent === control.parent && isLidOf(other));
  const names = named ? textsOf(named.element) : [];

  if (SLIDER.test(element.className)) return target('slider', { ...found, names });
  const { all } = layoutOf(scene.reading);
  // A row's switch may take its own taps, yet the row often flips it too.
  const toggles = all.slice(control.index, control.end).filter((part) => isToggle(part.element));
  // A heart or a star that stays on.
  const pictured =
    names.length === 0 && /Image(Button|View)$/.test(element.className) && !/text_input/.test(element.id);
  if (pictured) return unlabelledTarget(scene, point, control, ids);
  if (isRadioTab(scene, control)) return target('place', { ...found, names });
  if (toggles[0] === control || (toggles.length === 1 && heightOf(rect) < scene.height * 0.25)) {
    const caption = scene.lines.find((line) => sameLine(line.rect, rect) && line.placed !== control)?.text;
    const state = names.length === 0 || /^(on|off|0|1)$/i.test(names[0] ?? '');
    return target('toggle', { ...found, placed: toggles[0], names: state && caption ? [caption] : names });
  }
  if (names.length === 0) return unlabelledTarget(scene, point, control, ids);

  const listed = ancestry(control).some((one) => one.element.scrollable || LIST.test(one.element.className));
  // An icon's description may come before the words, and a lone button says what it does in any of its parts.
  const lone = !listed && heightOf(rect) < scene.height * 0.09 && labelled.length <= 3;
  const worded = labelled.find((part) => isTitle(part.element.text));
  const naming = labelled.filter((part) => part !== title && (lone || part === worded));
  const asides = labelled.filter((part) => part !== title).flatMap((part) => textsOf(part.element));
  const whole = { ...found, names: [...names, ...naming.flatMap((part) => textsOf(part.element))], asides };
  const role = roleOf(scene, control, whole, listed);
  // A card may draw a button that the tree gives only as a description.
  const drawn = labelled.findLast(({ element: part, shown }) => !part.text && contains(shown, point));
  const commands = drawn && drawn !== title && meaningOf(drawn.element.desc).is === 'command';
  if (commands && heightOf(drawn.shown) < scene.height * 0.08) {
    return target('button', { ...found, rect: drawn.shown, names: [drawn.element.desc] });
  }
  return target(role, whole);
}

function roleOf(
  scene: Scene,
  control: Placed,
  texts: Pick<Target, 'names' | 'asides'>,
  listed: boolean,
): Target['role'] {
  const { element, shown } = control;
  const { asides } = texts;
  const [name = ''] = texts.names;
  if (isDeclaredTab(scene, control)) return 'tab';
  if (/\btab\b/i.test(element.desc) || scene.inLauncher || looksLikeTab(scene, control)) return 'place';
  const wide = widthOf(shown) > scene.width * 0.6;
  // A picture's description says what it shows.
  const picture = wide && /Image(View)?$/.test(element.className) && heightOf(shown) > scene.height * 0.15;
  if (picture && name.includes(' ')) return 'place';
  const [opening = '', ...rest] = name.split(/\n|, | · | - /);
  const meaning = meaningOf(opening);
  const pieces = [...asides, ...rest];
  const button = BUTTON.test(element.className) || (asides.length === 0 && partsOf(scene, control).some(isRoleNode));
  // A time makes a row a message, but "Reserve · 7:30" is still a button.
  const orders = meaning.is === 'command' && (meaning.exact ? !meaning.alsoNoun || button || !listed : !listed);
  if (wide && !orders && pieces.some(isTime) && (!button || pieces.length > 1)) return 'content';
  // A command may be followed by its explanation, or by a description of its picture.
  const titled = texts.names.some((text) => bareCommandIn(text.split(/\n|\. | · | - /, 1)[0]));
  if (wide && !orders && !titled && lengthOf(wordsOf(name)) > MAX_BUTTON_WORDS) return 'content';
  if (button) return 'button';
  const sole = asides.length === 0 ? partsOf(scene, control).find(isLabelled) : undefined;
  if (MESSAGE_ID.test(`${element.id} ${sole?.element.id}`)) return 'content';
  const slim = asides.length === 0 && heightOf(shown) < scene.height * 0.08;
  const prose = lengthOf(wordsOf(name)) > MAX_COMMAND_WORDS + 2 && !(slim && (!element.text || !listed));
  if (prose && !titled) return 'content';
  return asides.length > 0 || (wide && listed) || /Cell$/.test(element.className) ? 'row' : 'button';
}

function unlabelledTarget(scene: Scene, point: Point, placed: Placed, ids: string[]): Target {
  const rect = placed.shown;
  const share = areaOf(rect) / (scene.width * scene.height);
  const read = scene.lines.some((line) => line.placed.element.source === 'pixels' && shareIn(line.rect, rect) > 0.5);
  const backdrop = placed.end > placed.index + 1 && scene.lines.some((line) => holds(placed, line.placed));
  if (read || (share > 0.5 && !backdrop && CANVAS.test(placed.element.className))) return pixelTarget(scene, point);
  const icon = sureIcon(scene.drawing?.iconAt(point, rect));
  return target(navigates(scene, placed) ? 'place' : 'button', { rect, placed, ids, icon });
}

/** Whether an unlabelled control's place shows it to be navigation. */
function navigates(scene: Scene, placed: Placed): boolean {
  const rect = placed.shown;
  const { x, y } = scene.middle(rect);
  const [width, height] = [widthOf(placed.element.rect) / scene.width, heightOf(placed.element.rect) / scene.height];
  if (scene.inLauncher || scene.inBackCorner({ x, y })) return true;
  if (width > 0.3 && height > 0.11) return true;
  const beside = barOf(scene, placed);
  const scrolls = ancestry(placed.parent).some(
    ({ element }) => element.scrollable || /Grid|Recycler/.test(element.className),
  );
  if (scrolls && width > 0.19 && height > 0.07 && peersOf(scene, placed).length >= 2) return true;
  const spansBar = y > 0.88 && beside.length >= 3 && beside.length * width > 0.75;
  return (
    spansBar && scene.drafts.length === 0 && beside.every(({ element }) => meaningOf(labelOf(element)).is !== 'command')
  );
}

/** With no control under the point. Some toolkits mark nothing as clickable, so a label may still be a button. */
function looseTarget(scene: Scene, point: Point, hits: Placed[]): Target {
  const small = ({ shown }: Placed) => areaOf(shown) < scene.width * scene.height * 0.1;
  const labelled = hits.findLast((hit) => isLabelled(hit) && small(hit));
  const ids = hits.filter(small).map(({ element }) => element.id);
  const last = hits.at(-1);
  if (labelled) {
    const names = textsOf(labelled.element);
    const prose =
      lengthOf(wordsOf(names[0] ?? '')) > MAX_COMMAND_WORDS ||
      MESSAGE_ID.test(labelled.element.id) ||
      scene.lines.some(
        ({ text, placed }) => placed.parent === labelled.parent && small(placed.parent ?? placed) && isTime(text),
      );
    const role = SLIDER.test(labelled.element.className) ? 'slider' : prose ? 'content' : 'row';
    return target(role, { rect: labelled.shown, placed: labelled, names, ids: prose ? [] : ids.slice(-1) });
  }
  if (!last)
    return scene.shown.some(({ element }) => element.source === 'tree') ? target('nothing') : pixelTarget(scene, point);
  const leaf = last.end === last.index + 1;
  if (SLIDER.test(last.element.className)) return target('slider', { rect: last.shown, placed: last, ids });
  const read = scene.lines.some(({ placed }) => placed.element.source === 'pixels');
  const blank = !scene.lines.some((line) => holds(last, line.placed) && line.placed !== last);
  if (!small(last) && blank && (read || CANVAS.test(last.element.className))) return pixelTarget(scene, point);
  if (leaf && small(last)) return unlabelledTarget(scene, point, last, ids.slice(-2));
  // The padding of a button that is not marked as one.
  const inside = small(last) ? scene.lines.filter((line) => holds(last, line.placed)) : [];
  return inside.length === 1 && inside[0] ? looseTarget(scene, point, [inside[0].placed]) : target('nothing');
}
