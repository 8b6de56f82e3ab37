import { matcher } from '../screen/match.ts';
import { centreOf, type Point, type Reading } from '../screen/model.ts';
import { type Control, controlsOf, headingsOf, marksOf, shareOf, shortId } from './controls.ts';
import type { Page, Target } from './trace.ts';
import { idNames, sameMeaning, stillDoes } from './wording.ts';

/** Of a page's ids, the share that must still be there. */
const MARKS_KEPT = 0.6;
/** Of the screen: what OCR's boxes wander by. */
const MAX_DRIFT = 0.015;

function saying(label: string): (control: Control) => boolean {
  const matches = matcher(label, true);
  return (control) => matches(control.label, control.placed.element.source);
}

/** Those that pass, unless none does. */
function prefer(controls: Control[], test: (control: Control) => boolean): Control[] {
  const passing = controls.filter(test);
  return passing.length > 0 ? passing : controls;
}

function candidatesFor(target: Target, reading: Reading): Control[] {
  const isBeside = matcher(target.beside ?? '', true);
  return controlsOf(reading).filter((control) => {
    // OCR cannot tell a button from a caption, whether it read the screen then or reads it now.
    const kindUnknown = control.placed.element.source === 'pixels' || !target.role;
    if (!kindUnknown && control.kind !== target.kind) return false;
    return target.beside === undefined || [...control.around, ...control.inside].some((label) => isBeside(label));
  });
}

const hasId = (target: Target) => (control: Control) => shortId(control.id) === shortId(target.id ?? '');

/** A target that has only its place to go by. */
export const isBareSpot = (target: Target): boolean => !target.label && !target.id && !target.beside;

/** The control whose middle is nearest to `place`, if any is all but there. */
function standingAt(place: Point | undefined, controls: Control[], reading: Reading): Control | undefined {
  if (!place) return undefined;
  const drift = ({ placed }: Control) => {
    const { x, y } = shareOf(reading.bounds, centreOf(placed.shown));
    return Math.hypot(x - place.x, y - place.y);
  };
  return controls
    .filter((control) => drift(control) <= MAX_DRIFT)
    .sort((a, b) => drift(b) - drift(a))
    .at(-1);
}

/** Whether the label nearest to a bare spot is still where it was. */
export function anchored({ anchor }: Target, reading: Reading): boolean {
  return !anchor || standingAt(anchor.at, controlsOf(reading).filter(saying(anchor.label)), reading) !== undefined;
}

/** One control if it is sure, several if it cannot choose, and none if the target is not on this screen. */
export function locate(target: Target, reading: Reading): Control[] {
  const named = candidatesFor(target, reading).filter(saying(target.label));
  const sameId = named.filter(hasId(target));
  // Ids change between releases, but one that is still on the screen elsewhere has not.
  const renamed = target.label !== '' && !target.namesakes && !(target.id && controlsOf(reading).some(hasId(target)));
  const found = prefer(sameId.length > 0 || !renamed ? sameId : named, ({ kind }) => kind === target.kind);
  if (!target.twins && !isBareSpot(target)) return found;
  // Only its place tells it from the others, so nothing may have moved.
  const unmoved = found.length === (target.twins ?? found.length) && anchored(target, reading);
  const there = standingAt(
    target.at,
    found.filter(({ role }) => !target.role || role === target.role),
    reading,
  );
  if (unmoved && there) return [there];
  return found.length > 1 && !isBareSpot(target) ? found : [];
}

/** The same for a target whose label has changed. Ask only once `locate` has found nothing. */
export function locateReworded(target: Target, reading: Reading): Control[] {
  if (target.twins) return [];
  const candidates = candidatesFor(target, reading).filter(
    (control) => !target.not?.includes(control.label) && !saying(target.label)(control),
  );
  // Rows that share an id are data, such as people or files, where other words mean another thing.
  const isData = (control: Control) => control.listed && target.sharedId;
  const alike = candidates.filter((control) => !isData(control) && sameMeaning(control.label, target.label));
  if (alike.length > 0 || !target.id || target.sharedId) return prefer(alike, hasId(target));
  const { id, label } = target;
  return candidates.filter((control) => {
    if (!hasId(target)(control) || control.role !== target.role) return false;
    if (control.kind === 'field') return !control.listed || idNames(id, label);
    const isButton = !control.listed || /Button$/.test(control.role);
    return isButton && idNames(id, label) && stillDoes(label, control.label);
  });
}

export function inApp(page: Page, reading: Reading): boolean {
  return !page.app || !reading.app || page.app === reading.app;
}

/** Whether the screen is built like the page, whatever it is called. False when the page had no ids. */
export function builtLike({ marks = [] }: Page, reading: Reading): boolean {
  const present = new Set(marksOf(reading));
  return marks.length > 0 && marks.filter((mark) => present.has(mark)).length >= MARKS_KEPT * marks.length;
}

/** A title says whose conversation or which product this is, so it counts for more than the page's build. */
export function onPage(page: Page, reading: Reading, { reworded = false } = {}): boolean {
  const { title, marks = [] } = page;
  if (!inApp(page, reading)) return false;
  if (!title) return marks.length === 0 || !reading.hasTree || builtLike(page, reading);
  const isTitle = matcher(title, true);
  const source = reading.hasTree ? 'tree' : 'pixels';
  const headings = headingsOf(reading);
  if (headings.some((heading) => isTitle(heading, source))) return true;
  const built = marks.length === 0 || builtLike(page, reading);
  return reworded && built && headings.some((heading) => sameMeaning(heading, title));
}
