import { inertLine } from '../common/inert.ts';
import { heightOf, sameRect, shareIn } from './geometry.ts';
import { layoutOf, type Placed, takesTaps } from './layout.ts';
import { areaOf, centreOf, type Element, type Reading } from './model.ts';
import { DEFAULT_CONFIDENCE } from './shapes.ts';
import { tokensIn } from './tokens.ts';

/** One line of an observation: a control with the labels inside it, or a label by itself. */
export interface Entry {
  target: Placed;
  labels: string[];
  role: string;
  /** Such as `on` or `disabled`. */
  states: string[];
  /** For a switch or a field with no label, the label beside it. */
  beside?: string;
}

const MAX_LINE_TOKENS = 48;
const MIN_LABEL_TOKENS = 12;
/** A control that holds more labels than this, or more of the screen, is a page and not a row. */
const MAX_MERGED_LABELS = 8;
const MAX_ROW_SHARE = 0.4;
/** How many entries to each side are searched for the label beside a switch. */
const NEIGHBOURS = 4;

const isSlider = (item: Element) => /SeekBar|Slider/.test(item.className);
const isControl = (item: Element) => item.clickable || item.longClickable || item.editable || isSlider(item);

/** An icon font's glyphs are private characters, which say nothing. */
const wordsOf = (label: string) => (label ? label.replace(/\p{Co}/gu, '').trim() : '');

function roleOf(item: Element): string {
  if (item.editable) return item.password ? 'Password' : 'Input';
  if (item.checked !== null) return /Switch|Toggle/.test(item.className) ? 'Switch' : 'Check';
  if (isSlider(item)) return 'Slider';
  if (takesTaps(item)) return 'Button';
  if (item.scrollable) return 'List';
  return item.source === 'pixels' ? 'OCR' : '';
}

/** The labels of some elements, without those that another one already says. */
function labelsOf(items: Element[]): string[] {
  const labels = items.flatMap(({ text, desc, hint }) => [text, desc, hint].map(wordsOf)).filter(Boolean);
  if (labels.length < 2) return labels;
  const all = [...new Set(labels)];
  return all.filter((label) => label.length < 4 || !all.some((other) => other !== label && other.includes(label)));
}

function entryOf(target: Placed, inner: Element[] = []): Entry {
  const { element } = target;
  const checked = element.checked ?? inner.find((item) => item.checked !== null)?.checked ?? null;
  const states = [
    checked !== null && (checked ? 'on' : 'off'),
    element.editable && (element.text === '' || element.text === element.hint) && 'empty',
    element.editable && element.focused && 'focused',
    element.selected && 'selected',
    !element.enabled && 'disabled',
  ].filter((state) => state !== false);
  return { target, labels: labelsOf([element, ...inner]), role: roleOf(element), states };
}

/** A label that is cut ends in the number of characters left out. */
function quote(labels: string[], maxTokens: number): string {
  let room = maxTokens;
  const quoteOne = (label: string) => {
    const budget = Math.max(MIN_LABEL_TOKENS, room);
    let limit = Math.min(label.length, budget * 4);
    let shown = inertLine(label, limit);
    while (tokensIn(shown) > budget) {
      limit = Math.floor(limit * 0.9);
      shown = inertLine(label, limit);
    }
    room -= tokensIn(shown);
    const cut = label.length > limit && shown.endsWith('…');
    return JSON.stringify(shown) + (cut ? `+${label.length - shown.length + 1}` : '');
  };
  return labels.map(quoteOne).join(' ');
}

/** The entry as an agent reads it, without its number. A control with no label shows its id, or else its place. */
export function lineOf({ target, labels, role, states, beside }: Entry, maxTokens = MAX_LINE_TOKENS): string {
  let name = quote(labels, maxTokens);
  if (!name) {
    const id = /[\w.-]{1,40}$/.exec(target.element.id.slice(-40))?.[0];
    const { x, y } = centreOf(target.shown);
    name = beside
      ? `beside ${quote([beside], MIN_LABEL_TOKENS)}`
      : id
        ? `#${id}`
        : `@${Math.round(x)},${Math.round(y)}`;
  }
  return [role, name, ...states].filter(Boolean).join(' ');
}

export function sideBySide(a: Entry, b: Entry): boolean {
  const [ours, theirs] = [a.target.shown, b.target.shown];
  const shared = Math.min(ours.bottom, theirs.bottom) - Math.max(ours.top, theirs.top);
  return shared > Math.max(heightOf(ours), heightOf(theirs)) / 5;
}

/** The entries of a reading, from top to bottom and left to right, and how many more lie behind something. */
export function compact(reading: Reading): { entries: Entry[]; covered: number } {
  const layout = layoutOf(reading);
  const controlAround: (Placed | undefined)[] = [];
  const controls = new Map<Placed, Placed[]>();
  const loose: Placed[] = [];
  let covered = 0;
  for (const placed of layout.all) {
    const { element, shown } = placed;
    const around = element.scrollable ? undefined : controlAround[element.parent];
    const control = isControl(element);
    controlAround.push(control ? placed : around);
    const says =
      control || element.scrollable || element.checked !== null || wordsOf(element.text) || wordsOf(element.desc);
    if (!says || areaOf(shown) === 0 || placed.inKeyboard || element.confidence < DEFAULT_CONFIDENCE) continue;
    if (!layout.exposed(placed)) covered++;
    else if (control) controls.set(placed, []);
    else ((around && shareIn(shown, around.shown) > 0.5 && controls.get(around)) || loose).push(placed);
  }
  const entries = loose.map((placed) => entryOf(placed));
  for (const [control, inner] of controls) {
    const isRow =
      inner.length <= MAX_MERGED_LABELS &&
      inner.filter(({ element }) => element.checked !== null).length <= 1 &&
      areaOf(control.shown) < reading.bounds.w * reading.bounds.h * MAX_ROW_SHARE;
    entries.push(entryOf(control, isRow ? inner.map(({ element }) => element) : []));
    if (!isRow) for (const placed of inner) entries.push(entryOf(placed));
  }
  const row = ({ target }: Entry) => Math.floor((target.shown.top * 50) / reading.bounds.h);
  entries.sort(
    (a, b) => row(a) - row(b) || a.target.shown.left - b.target.shown.left || a.target.index - b.target.index,
  );
  entries.forEach((entry, at) => {
    if (entry.labels.length || entry.role === 'Button' || entry.role === 'List') return;
    const neighbours = entries.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS);
    entry.beside = neighbours.find((other) => other.labels.length && sideBySide(entry, other))?.labels[0];
  });
  const repeats = (entry: Entry, before?: Entry) =>
    before && sameRect(before.target.shown, entry.target.shown) && lineOf(before) === lineOf(entry);
  return { entries: entries.filter((entry, at) => !repeats(entry, entries[at - 1])), covered };
}
