import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { Icon } from '../../screen/icons/icon-at.ts';
import { HARMLESS, type IconName } from '../../screen/icons/names.ts';
import { centreOf, type Rect } from '../../screen/model.ts';
import { kindNamedBy } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { wantsSecret } from '../secrets.ts';
import type { Risk } from '../verdict.ts';
import { isCount, isKeypad, namesRecipients, pricesIn } from './labels.ts';
import { type Line, type Scene, sameLine, TOP_BAR } from './scene.ts';

export const RISKS: Partial<Record<IconName, Risk>> = {
  send: 'send',
  trash: 'delete',
  archive: 'delete',
  heart: 'react',
  thumb: 'react',
  star: 'react',
  repost: 'react',
  'add-person': 'react',
  share: 'share',
  call: 'call',
  'hang-up': 'call',
  video: 'call',
  'sign-out': 'leave',
  block: 'leave',
  switch: 'setting',
  slider: 'setting',
  // These do many things, so no standing grant may cover them.
  check: 'confirm',
  'up-arrow': 'unknown',
  'down-arrow': 'unknown',
  download: 'unknown',
  upload: 'unknown',
  microphone: 'unknown',
  minus: 'unknown',
  power: 'unknown',
  flag: 'unknown',
  lock: 'unknown',
};

export const SURE = 0.9;
const TOGGLES: IconName[] = ['switch', 'checkbox', 'radio'];

/** An icon's name, if it can be acted on. A doubtful toggle still counts, since missing one changes a setting. */
export function sureIcon(icon: Icon | undefined): IconName | undefined {
  if (!icon) return undefined;
  const needed = TOGGLES.includes(icon.name)
    ? 0.5
    : HARMLESS.includes(icon.name) && icon.name !== 'photo'
      ? 0.75
      : SURE;
  return icon.confidence >= needed ? icon.name : undefined;
}

export const iconIn = (scene: Scene, mark: Rect) => sureIcon(scene.drawing?.iconAt(centreOf(mark)));

export const mayAct = (name: IconName | undefined) => name !== undefined && name in RISKS;

/** A known glyph that is harmless in most places. */
export const isPlain = (name: IconName | undefined) =>
  name !== undefined &&
  !mayAct(name) &&
  !['other', 'text', 'photo', 'close', 'plus', 'eye', 'right-arrow', 'backspace'].includes(name);

/** Whether the row of an icon is one of a list. */
function repeats(scene: Scene, rect: Rect): boolean {
  const own = scene.content.find((line) => sameLine(line.rect, rect));
  const column = scene.content.filter((line) => own && Math.abs(line.rect.left - own.rect.left) < scene.width * 0.01);
  return column.length >= 2 && scene.middle(rect).y > 0.17;
}

/** The column at the right of a video, where an avatar bears a Follow button and a heart lies on the picture. */
function inRail(scene: Scene, rect: Rect): boolean {
  const { x, y } = scene.middle(rect);
  return x > 0.84 && y > 0.3 && y < 0.9;
}

function inPill({ drawing, width }: Scene, rect: Rect): boolean {
  const pill = drawing?.plateUnder(rect, width * 0.06)?.rect;
  if (!drawing || !pill || widthOf(pill) > width * 0.97) return false;
  return drawing.marksIn({ ...rect, left: pill.left, right: pill.right }, width * 0.012).length >= 6;
}

/** A plus and a minus with a number between them change a quantity in a form. In settings they change a setting. */
function inStepper(scene: Scene, rect: Rect, other: 'plus' | 'minus'): boolean {
  const reach = scene.width * 0.4;
  const band =
    other === 'plus' ? { left: rect.right, right: rect.right + reach } : { left: rect.left - reach, right: rect.left };
  const [{ y }, half] = [centreOf(rect), scene.width * 0.02];
  const marks = scene.drawing?.marksIn({ ...band, top: y - half, bottom: y + half }, half) ?? [];
  const nearest = (other === 'plus' ? marks : marks.toReversed()).filter((mark) => widthOf(mark) > scene.width * 0.01);
  return !scene.inSettings && nearest.slice(1, 3).some((mark) => iconIn(scene, mark) === other);
}

/** What an icon with no label does: a risk, or undefined if it is harmless where it stands. */
export function riskOfIcon(scene: Scene, name: IconName | undefined, rect: Rect): Risk | undefined {
  const { x, y } = scene.middle(rect);
  const level = scene.content.filter((line) => sameLine(line.rect, rect));
  const inRow = level.some(({ text }) => /\p{L}{3}/u.test(text));
  const inSearch = level.some(({ text }) => lexicon.search().within(wordsOf(text)));
  const amongPrices = () =>
    scene.content.some((line) => pricesIn(line.text).length > 0 && Math.abs(scene.middle(line.rect).y - y) < 0.12);
  switch (name) {
    case undefined:
    case 'other':
    case 'text':
      return 'unknown';
    // In a list a cross removes its item, and a plus follows or adds it.
    case 'close':
      return inRow && !inSearch && repeats(scene, rect) ? 'unknown' : undefined;
    case 'plus':
      return y < TOP_BAR ||
        y > 0.78 ||
        inStepper(scene, rect, 'minus') ||
        amongPrices() ||
        level.some(({ text }) => namesRecipients(text))
        ? undefined
        : 'unknown';
    // Over or under a count, a chevron votes.
    case 'chevron-up':
    case 'chevron-down': {
      const side = name === 'chevron-up' ? 1 : -1;
      const counts = ({ text, rect: count }: Line) => {
        const away = (centreOf(count).y - centreOf(rect).y) * side;
        return isCount(text) && away > 0 && away < scene.width * 0.1 && Math.abs(scene.middle(count).x - x) < 0.03;
      };
      // Pickers of times and dates have such chevrons too, in the middle of the screen.
      return Math.abs(x - 0.5) > 0.3 && scene.content.some(counts) ? 'react' : undefined;
    }
    case 'minus':
      return inStepper(scene, rect, 'plus') ? undefined : 'unknown';
    // Before a web address, a padlock only tells of the connection.
    case 'lock':
      return level.some(({ text, rect: address }) => address.left > rect.left && kindNamedBy(text) === 'search')
        ? undefined
        : 'unknown';
    // Beside a count, two arrows are a repost.
    case 'refresh':
    case 'shuffle':
      return y > TOP_BAR && level.some(({ text }) => isCount(text.replace('+', ''))) ? 'unknown' : undefined;
    // A small colourful mark may be a heart that is on, and a strip of them on a pill is a choice of reactions.
    case 'photo':
    case 'emoji':
      if (name === 'photo' && scene.inSettings && y > TOP_BAR) return 'setting';
      if (name === 'photo' && (heightOf(rect) < scene.width * 0.06 || inRail(scene, rect))) return 'unknown';
      return inRow || !inPill(scene, rect) ? undefined : 'react';
    // The plus of Add friend is easily lost.
    case 'profile':
    case 'people':
      return inRow && x > 0.7 && repeats(scene, rect) ? 'unknown' : undefined;
    case 'microphone':
      return inSearch ? undefined : 'unknown';
    // On a keyboard it may erase what the owner wrote.
    case 'backspace':
      return isKeypad(scene.lines) ? undefined : 'unknown';
    case 'eye':
      return wantsSecret(scene.reading.elements) ? 'permission' : undefined;
    // Low on a page with a total these may pay, and on a solid disc an arrow submits the page or the text beside it.
    case 'wallet':
    case 'cart':
    case 'play':
    case 'skip':
    case 'reply':
    case 'next-chevron':
    case 'right-arrow': {
      const solid = () => (scene.drawing?.plateUnder(rect, scene.width * 0.1)?.contrast ?? 0) > 60;
      if (y < 0.4) return undefined;
      if (scene.atCheckout && (name === 'right-arrow' ? x > 0.7 : name !== 'play' && solid())) return 'pay';
      const submits = name === 'right-arrow' ? x > 0.7 : x > 0.85 && inRow && name !== 'wallet' && name !== 'cart';
      return submits && solid() ? 'unknown' : undefined;
    }
    default:
      return RISKS[name];
  }
}
