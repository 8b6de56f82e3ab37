import { clampTo } from '../../calls/aim.ts';
import type { Action } from '../../phones/actions.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { Placed } from '../../screen/layout.ts';
import {
  type Bounds,
  centreOf,
  contains,
  type Element,
  labelOf,
  type Point,
  type Reading,
} from '../../screen/model.ts';
import { isPlaceholder } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { wantsSecret } from '../secrets.ts';
import { gravest, type Risk, type Verdict } from '../verdict.ts';
import { onlyLeads } from './buttons.ts';
import { riskOf, stakeOf } from './labels.ts';
import { looksLikeLauncher } from './pixel-layout.ts';
import { type Line, type Scene, spotAt } from './scene.ts';
import { askAbout } from './surroundings.ts';
import { judgeTap, nameOf, targetsAt } from './taps.ts';
import type { Target } from './target.ts';
import { ancestry } from './tree-kin.ts';
import { under } from './tree-target.ts';
import { secretRefusal } from './typing.ts';

/** Apps in which a double tap zooms and a sideways swipe pans or turns the page. */
const VIEWER_APP = /(^|\.)(maps?|minimap|mobileslideshow|gallery3d|camera\w*|i?books|weather)$|(^|\.apps\.)photos$/i;

const SECOND_TAP = 'the second tap may press whatever the first one opens';
const SCROLL_MARGIN = 0.06;

export interface Stroke {
  from: Point;
  to: Point;
}

const travelOf = ({ from, to }: Stroke) => ({ dx: to.x - from.x, dy: to.y - from.y });

export function directionOf(stroke: Stroke): string {
  const { dx, dy } = travelOf(stroke);
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? 'right' : 'left';
  return dy > 0 ? 'down' : 'up';
}

/** Phones keep a scrolling finger off the edges, so near one a long scroll is a short stroke. */
export function strokeOf({ x, y, dx, dy }: Action<'scroll'>, bounds: Bounds | null): Stroke {
  const end = (side: number) => {
    const point = { x: x + side * dx, y: y + side * dy };
    return bounds ? clampTo(bounds, point, SCROLL_MARGIN) : point;
  };
  return { from: end(-0.5), to: end(0.5) };
}

const asksToSlide = (text: string) => text.length < 60 && lexicon.slides().within(wordsOf(text));

function asksToSwipeUp(text: string): boolean {
  const words = text.length < 60 ? wordsOf(text) : [];
  return lexicon.upwards().within(words) && lexicon.swipes().within(words);
}

/** A slider or a wheel that a finger moves up and down. */
const isUpright = ({ className, rect }: Element) =>
  /PickerWheel|NumberPicker/.test(className) || (/SeekBar|Slider/.test(className) && heightOf(rect) > widthOf(rect));

const namesDeck = (text: string) => text.length < 30 && lexicon.decks().at(wordsOf(text)) !== undefined;

/** Whether a stroke up or down may do more than scroll on this page. */
export function mayActUpright({ elements }: Reading, { from }: Stroke): boolean {
  return elements.some((item) => {
    const label = labelOf(item);
    const touched = contains(item.rect, from);
    return asksToSwipeUp(label) || namesDeck(label) || (touched && (isUpright(item) || asksToSlide(label)));
  });
}

/** What a stroke agrees to where the screen asks for one in that direction. */
function slideOf(scene: Scene, { from, to }: Stroke, sideways: boolean): { risk: Risk; line: Line } | undefined {
  const near = ({ rect }: Line) => Math.abs(centreOf(rect).y - from.y) < scene.height * 0.1;
  const up = to.y < from.y ? scene.lines.find(({ text }) => asksToSwipeUp(text)) : undefined;
  const line = up ?? scene.lines.find((one) => asksToSlide(one.text) && !asksToSwipeUp(one.text) && near(one));
  if (!line) return undefined;
  // "Swipe up for more" only scrolls.
  const commits = up ? !onlyLeads(line.text) : sideways;
  const risk = stakeOf(line.text) ?? (commits ? 'confirm' : undefined);
  return risk && { risk, line };
}

/** A long stroke up or down leaves any button that it starts on, so it only scrolls, unless the screen asks for one. */
export function isLongScroll(stroke: Stroke, bounds: Bounds): boolean {
  const { dx, dy } = travelOf(stroke);
  return Math.abs(dy) >= Math.max(bounds.w, bounds.h) * 0.09 && Math.abs(dy) > Math.abs(dx) * 2;
}

function inViewer(scene: Scene, point: Point): boolean {
  const map = under(scene, point).some(({ element }) =>
    /map_?view|TypeMap$|^google map$/i.test(element.id || element.desc),
  );
  return map || VIEWER_APP.test(scene.app) || scene.inLauncher || looksLikeLauncher(scene);
}

const offersReactions = (scene: Scene) => scene.lines.some(({ text }) => riskOf(text) === 'react');

/** The item of a vertical list that a point is in. A strip or pager inside the item takes the gesture instead. */
function listItemAt(scene: Scene, point: Point): Placed | undefined {
  const chain = ancestry(under(scene, point).findLast(({ shown }) => heightOf(shown) < scene.height * 0.8));
  for (const placed of chain) {
    const { element, shown, parent } = placed;
    if (/Horizontal|Pager|Carousel|Gallery|TabLayout/.test(element.className)) return undefined;
    if (element.scrollable && heightOf(shown) < scene.height * 0.3) return undefined;
    const list =
      parent && (parent.element.scrollable || /List|Recycler|Table|Collection/.test(parent.element.className));
    const rowLike = (list && !/Pager/.test(parent.element.className)) || element.clickable || element.longClickable;
    // A tablet's list is one pane of two or three.
    const pane = list && heightOf(parent.shown) > scene.height * 0.4 ? widthOf(parent.shown) : scene.width;
    if (rowLike && widthOf(shown) > Math.max(pane * 0.7, scene.width * 0.2) && heightOf(shown) < scene.height * 0.8)
      return placed;
  }
  return undefined;
}

export function judgeDoubleTap(scene: Scene, point: Point): Verdict {
  const verdict = judgeTap(scene, point, 'double-tap');
  const [aimed] = targetsAt(scene, point) as [Target];
  const blind = verdict.decision === 'ask' && verdict.risk === 'unknown';
  if (verdict.decision === 'refuse' || verdict.types !== undefined) return verdict;
  // No grant or rule for the first tap's kind covers the second.
  if (verdict.decision === 'ask' && !blind) return { ...verdict, also: ['unknown'], because: SECOND_TAP };
  const { deed, target = spotAt(scene, point) } = verdict;
  if (aimed.role === 'field' || (aimed.fromPixels && isPlaceholder(verdict.label))) return verdict;
  if (inViewer(scene, point)) return blind && !aimed.fromPixels ? verdict : { decision: 'allow', deed, target };
  const button = aimed.role === 'button' && !aimed.fromPixels && heightOf(target) < scene.height * 0.1;
  const post = heightOf(target) > scene.height * 0.3 || listItemAt(scene, point) || offersReactions(scene);
  if (blind) return verdict;
  if (button || (aimed.role === 'row' && !aimed.fromPixels && !post))
    return askAbout(scene, aimed, target, { deed, target, risk: 'unknown', because: SECOND_TAP });
  if (!(aimed.fromPixels || post)) return verdict;
  return askAbout(scene, aimed, target, { deed, target, risk: 'react', because: 'this may like it' });
}

/** A finger that lifts inside the control that it landed on has pressed it, and any touch moves a slider or a switch. */
function pressOf(scene: Scene, { from, to }: Stroke, verb: string): Verdict | undefined {
  const [{ fromPixels, role, rect }] = targetsAt(scene, from) as [Target];
  const inside = fromPixels ? Math.abs(to.y - from.y) < scene.height * 0.04 : rect && contains(rect, to);
  return inside || role === 'slider' || role === 'toggle' ? judgeTap(scene, from, verb) : undefined;
}

function isPlain(verdict: Verdict | undefined): boolean {
  return verdict?.decision === 'refuse' || (verdict?.decision === 'ask' && verdict.risk !== 'unknown');
}

export function judgePinch(scene: Scene, { x, y, fromSpan, toSpan }: Action<'pinch'>): Verdict {
  const presses = [-0.5, 0.5].map((side) =>
    pressOf(scene, { from: { x: x + side * fromSpan, y }, to: { x: x + side * toSpan, y } }, 'pinch on'),
  );
  return presses.find(isPlain) ?? { decision: 'allow', deed: 'pinch' };
}

export function judgeStroke(scene: Scene, stroke: Stroke): Verdict {
  const { from } = stroke;
  const { dx, dy } = travelOf(stroke);
  if (Math.hypot(dx, dy) < Math.min(scene.width, scene.height) * 0.03) return judgeTap(scene, from, 'press');
  if (scene.reading.keyboard && contains(scene.reading.keyboard, from)) return judgeTap(scene, from, 'swipe');
  const [aimed] = targetsAt(scene, from) as [Target];
  const deed = `swipe ${directionOf(stroke)}`;
  const sideways = Math.abs(dx) * 2 >= Math.abs(dy);
  const ask = (risk: Risk, on: Target, because?: string) => {
    const target = on.rect ?? spotAt(scene, from);
    return askAbout(scene, on, target, { deed: `${deed} on ${nameOf(on)}`, target, risk, because });
  };
  if (/LockPattern/.test(aimed.placed?.element.className ?? '')) return secretRefusal('draw an unlock pattern');

  const slide = slideOf(scene, stroke, sideways);
  if (slide) return ask(slide.risk, { ...aimed, names: [slide.line.text], rect: slide.line.rect });
  if (dy < 0 && scene.lines.some(({ text }) => namesDeck(text)) && offersReactions(scene))
    return ask('react', aimed, 'this may like it');

  const pressed = pressOf(scene, stroke, `${deed} on`);
  if (pressed && isPlain(pressed)) return pressed;

  const allow = { decision: 'allow', deed } as const;
  const goesBack =
    scene.os === 'ios' &&
    !scene.rightToLeft &&
    from.x - scene.reading.bounds.x < Math.min(scene.width, scene.height) * 0.04 &&
    dx > 0;
  if (!sideways || goesBack || aimed.role === 'slider') return allow;
  const item = aimed.fromPixels ? undefined : listItemAt(scene, from);
  // Maps and galleries have lists too.
  const row = item && heightOf(item.shown) < scene.height * 0.2 && !scene.inLauncher;
  if (!row && inViewer(scene, from)) return allow;
  if (aimed.fromPixels) {
    if (wantsSecret(scene.reading.elements)) return ask('unknown', aimed, 'the screen asks for a secret');
    const level = scene.levelWith(spotAt(scene, from)).length > 0;
    return ask(level ? 'delete' : 'unknown', aimed, 'this may delete, archive or like something');
  }
  if (item) return ask('delete', { ...aimed, rect: item.shown }, 'this may delete or archive it');
  const strip = under(scene, from).some(
    ({ element, shown }) => element.scrollable && heightOf(shown) < scene.height * 0.3,
  );
  if (strip) return allow;
  if (pressed?.decision === 'ask') return pressed;
  // A slide to confirm that does not say so: a knob with no label, or a command in the finger's way.
  const passed = gravest(scene.levelWith(spotAt(scene, from)).map(({ text }) => riskOf(text)));
  const knob = aimed.role === 'button' && aimed.names.length === 0;
  if (passed || knob) return ask(passed ?? 'unknown', aimed, 'this may be a slide to confirm');
  return offersReactions(scene) ? ask('react', aimed, 'this may like it') : allow;
}
