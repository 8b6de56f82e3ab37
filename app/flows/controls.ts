import { valueIn } from '../consent/fields.ts';
import { layoutOf, onScreen, type Placed } from '../screen/layout.ts';
import { fold } from '../screen/match.ts';
import {
  areaOf,
  type Bounds,
  centreOf,
  contains,
  type Element,
  labelOf,
  type Point,
  type Reading,
} from '../screen/model.ts';
import type { Page, Target } from './trace.ts';
import { sameMeaning } from './wording.ts';

/** Something that a finger can mean: a control with the labels inside it, or a label that no control holds. */
export interface Control {
  placed: Placed;
  kind: Target['kind'];
  /** A field's is its hint, never what it holds. */
  label: string;
  id: string;
  role: string;
  /** Its further labels. */
  inside: string[];
  /** The labels of the row that it sits in. */
  around: string[];
  /** It lies in a list or on a page that scrolls. */
  listed: boolean;
  checked: boolean | null;
}

const LIST_CLASS = /(Recycler|List|Grid|Scroll|Collection)View$|Table$/;
/** A larger control is a backdrop, and a tap on it means whatever is drawn there. */
const MAX_CONTROL_SHARE = 0.45;
const MAX_ROW_SHARE = 0.25;
const MAX_DIALOG_SHARE = 0.7;
const MAX_LABEL = 200;
const MAX_MARKS = 24;
const BAR_ID = /toolbar|app_?bar|action_?bar$/i;
/** Of the screen's height. */
const TITLE_BAND = 0.2;
const STATUS_BAR = 0.045;

const isList = ({ element }: Placed) => element.scrollable || LIST_CLASS.test(element.className);
export const shortId = (id: string): string => id.split('/').at(-1) ?? '';

function lineOf(placed: Placed): Placed[] {
  const line = [];
  for (let at: Placed | undefined = placed; at; at = at.parent) line.push(at);
  return line;
}

function labelIn(element: Element): string {
  const label = element.editable
    ? element.hint || (element.desc === element.text ? '' : element.desc)
    : labelOf(element);
  return label.trim().slice(0, MAX_LABEL);
}

function readControls(reading: Reading): Control[] {
  const { w, h } = reading.bounds;
  const isControl = ({ element, shown }: Placed) =>
    element.editable || ((element.clickable || element.longClickable) && areaOf(shown) <= MAX_CONTROL_SHARE * w * h);
  const shown = onScreen(reading).filter((placed) => !placed.inKeyboard);
  const members = new Map<Placed, Placed[]>();
  for (const placed of shown) {
    const owner = lineOf(placed).find(isControl) ?? (labelIn(placed.element) ? placed : undefined);
    if (owner) members.set(owner, [...(members.get(owner) ?? []), placed]);
  }
  const labelsOf = (owner: Placed) => (members.get(owner) ?? []).map(({ element }) => labelIn(element)).filter(Boolean);
  const plain = [...members.keys()].filter((owner) => !isControl(owner));

  function around(control: Placed): string[] {
    for (const row of lineOf(control).slice(1)) {
      if (isList(row) || areaOf(row.shown) > MAX_ROW_SHARE * w * h) break;
      const owners = isControl(row) ? [row] : plain.filter(({ index }) => index >= row.index && index < row.end);
      const labels = owners.filter((owner) => owner !== control).flatMap(labelsOf);
      if (labels.length > 0) return labels;
    }
    return [];
  }

  return [...members].map(([placed, parts]) => {
    const { element } = placed;
    const [label = '', ...inside] = labelsOf(placed);
    const checked = parts.find((part) => part.element.checked !== null)?.element.checked ?? null;
    const pressable = checked !== null ? 'switch' : isControl(placed) ? 'button' : 'text';
    return {
      placed,
      kind: element.editable ? 'field' : pressable,
      label,
      id: element.id,
      role: element.className.replace(/^.*\.|^XCUIElementType/, ''),
      inside,
      around: around(placed),
      listed: lineOf(placed).slice(1).some(isList),
      checked,
    };
  });
}

const known = new WeakMap<Reading, Control[]>();

/** In document order. */
export function controlsOf(reading: Reading): Control[] {
  const controls = known.get(reading) ?? readControls(reading);
  known.set(reading, controls);
  return controls;
}

export function controlAt(reading: Reading, point: Point): Control | undefined {
  const under = controlsOf(reading).filter(({ placed }) => contains(placed.shown, point));
  const front = under.filter(({ placed }) => placed.root === under.at(-1)?.placed.root);
  return front.findLast(({ kind }) => kind !== 'text') ?? under.at(-1);
}

export function focusedField(reading: Reading): Control | undefined {
  return controlsOf(reading).find(({ kind, placed }) => kind === 'field' && placed.element.focused);
}

export const contentOf = ({ placed }: Control): string => valueIn(placed.element);

export function shareOf({ x, y, w, h }: Bounds, point: Point): Point {
  const share = (part: number) => Math.round(Math.min(1, Math.max(0, part)) * 1000) / 1000;
  return { x: share((point.x - x) / w), y: share((point.y - y) / h) };
}

export function pointAt({ x, y, w, h }: Bounds, share: Point): Point {
  return { x: x + Math.min(w - 1, share.x * w), y: y + Math.min(h - 1, share.y * h) };
}

/** What a control is, in terms that outlast its place. */
export function describe(reading: Reading, control: Control): Target {
  const { kind, label, id, role } = control;
  const others = controlsOf(reading).filter((other) => other !== control);
  const namesakes = others.filter((other) => fold(other.label) === fold(label));
  const alike = namesakes.filter((other) => other.id === id && other.kind === kind);
  const shares = (text: string) => (other: Control) => [...other.around, ...other.inside].includes(text);
  const telling = [...control.around, ...control.inside].find((text) => !alike.some(shares(text)));
  // The only Remove in a list today belongs to its row all the same.
  const beside = alike.length > 0 ? telling : control.listed && kind !== 'text' ? control.around[0] : undefined;
  const not = others.filter((other) => !namesakes.includes(other) && sameMeaning(other.label, label));
  return {
    kind,
    label,
    id: id || undefined,
    role: role || undefined,
    beside,
    twins: alike.length > 0 && !beside ? alike.length + 1 : undefined,
    index: namesakes.filter(({ placed }) => placed.index < control.placed.index).length || undefined,
    namesakes: namesakes.some((other) => other.kind === kind) || undefined,
    sharedId: (id !== '' && others.some((other) => other.id === id)) || undefined,
    not: not.length > 0 ? not.slice(0, 20).map((other) => other.label) : undefined,
    checked: control.checked ?? undefined,
    at: shareOf(reading.bounds, centreOf(control.placed.shown)),
  };
}

/** The labels that may name the page: a dialog's texts, or the fixed ones at the head of the screen. Likeliest first. */
export function headingsOf(reading: Reading): string[] {
  const { y, h } = reading.bounds;
  const worded = controlsOf(reading).filter(({ label }) => /\p{L}{2}|\d{3}/u.test(label));
  const dialog = dialogOf(reading);
  if (dialog)
    return worded
      .filter(({ kind, placed }) => kind === 'text' && placed.root === dialog.root)
      .map(({ label }) => label);
  const atHead = ({ placed, listed }: Control) => {
    const middle = (centreOf(placed.shown).y - y) / h;
    const inBar = lineOf(placed).some(({ element }) => BAR_ID.test(element.id));
    return middle > STATUS_BAR && middle < TITLE_BAND && (!listed || inBar) && layoutOf(reading).exposed(placed);
  };
  // In a chat, the name at the top is often a button that opens the contact.
  const isName = ({ kind, role, label, placed }: Control) =>
    kind === 'button' &&
    !/Button/.test(role) &&
    reading.elements.slice(placed.index, placed.end).some(({ text }) => text === label);
  const head = worded.filter(atHead).sort((a, b) => a.placed.shown.top - b.placed.shown.top);
  const [texts, names] = [head.filter(({ kind }) => kind === 'text'), head.filter(isName)];
  const above = names.filter(({ placed }) => placed.shown.bottom <= (texts[0]?.placed.shown.top ?? y + h));
  return [...new Set([...above, ...texts, ...names])].map(({ label }) => label);
}

export function marksOf(reading: Reading): string[] {
  const ids = onScreen(reading).flatMap(({ element, inKeyboard }) => (inKeyboard ? [] : [shortId(element.id)]));
  // An iOS identifier is often the label itself, which a trace has no need to keep.
  return [...new Set(ids.filter((id) => /^[a-z][\w.-]{0,80}$/.test(id)))];
}

/** The window in front, if it leaves much of the screen uncovered. */
function dialogOf(reading: Reading): Placed | undefined {
  const front = onScreen(reading).findLast(
    ({ element, parent, inKeyboard }) => !parent && !inKeyboard && element.source === 'tree',
  );
  return front && areaOf(front.shown) < MAX_DIALOG_SHARE * reading.bounds.w * reading.bounds.h ? front : undefined;
}

export const showsDialog = (reading: Reading): boolean => dialogOf(reading) !== undefined;

export function pageOf(reading: Reading): Page {
  const marks = marksOf(reading);
  // The first ids of a tree are the frame that every page of the app shares.
  return { app: reading.app ?? undefined, title: headingsOf(reading)[0], marks: marks.slice(-MAX_MARKS) };
}
