import { type Direction, isVertical } from './gestures.ts';
import { similarity, withoutClock } from './match.ts';
import type { Box } from './shapes.ts';

/** A box, measured along the list (growing in the direction of travel) and across it. */
interface Label {
  box: Box;
  along: number;
  across: number;
  length: number;
  breadth: number;
  /** The same for every sighting of one row. Undefined while the row is held back. */
  row?: number;
}

export interface ListedBox {
  box: Box;
  row: number;
}

/** OCR's boxes wobble by this much. */
const SLACK = 3;
/** On the first page nothing has moved yet, so the list's edge may be anywhere in this last part of it. */
const FIRST_PAGE_EDGE_SHARE = 0.15;

const near = (a: number, b: number) => Math.abs(a - b) <= SLACK;
const alike = (a: Label, b: Label) =>
  a.box.text === b.box.text && near(a.across, b.across) && near(a.breadth, b.breadth);
const copiesOf = (label: Label, page: Label[]) => page.filter((other) => alike(label, other)).length;
const staysIn = (page: Label[]) => (label: Label) =>
  page.some((other) => alike(label, other) && near(label.along, other.along));

/** Whether `now` lies where `before` would after the list moved by `shift`. Either may be cut by the list's edge. */
function inPlace(before: Label, now: Label, shift: number): boolean {
  return (
    Math.abs(before.along - shift - now.along) <= Math.max(before.length, now.length) / 2 &&
    Math.abs(before.across - now.across) <= Math.max(before.breadth, now.breadth) / 2
  );
}

/** How far the list moved: the distance on which most labels agree, with rare ones counting for more. */
function shiftBetween(before: Label[], now: Label[], travel: number): number | undefined {
  const votes = new Map<number, { total: number; surest: number }>();
  for (const old of before) {
    const twins = now.filter((label) => alike(old, label) && near(old.length, label.length));
    const weight = 1 / (twins.length * copiesOf(old, before));
    for (const shift of twins.map((label) => Math.round(old.along - label.along)).filter((moved) => moved > SLACK)) {
      const { total = 0, surest = 0 } = votes.get(shift) ?? {};
      votes.set(shift, { total: total + weight, surest: Math.max(surest, weight) });
    }
  }
  const support = (shift: number) =>
    [...votes].reduce((sum, [other, { total }]) => sum + (near(other, shift) ? total : 0), 0);
  const [best] = [...votes]
    .map(([shift, { surest }]) => ({ shift, surest, score: support(shift) / (1 + Math.abs(shift - travel) / travel) }))
    .sort((a, b) => b.score - a.score || b.surest - a.surest);
  const mostlyUnmoved = before.filter(staysIn(now)).length > 0.75 * before.length;
  return mostlyUnmoved && best?.surest !== 1 ? 0 : best?.shift;
}

/**
 * Follows a list's labels from page to page by where they are, so that a row seen twice is one row, and two rows that
 * say the same are two. OCR misreads a line that the list's edge cuts, so the last line waits for the next page.
 */
export class ListLedger {
  readonly #direction: Direction;
  #page: Label[] = [];
  #rows = 0;

  constructor(direction: Direction) {
    this.#direction = direction;
  }

  /** Takes the next page, after a scroll of about `travel`, and gives the boxes that can be trusted. */
  turn(boxes: Box[], travel: number, isLast: boolean): ListedBox[] {
    const before = this.#page;
    const page = boxes.map((box) => this.#measure(box));
    const shift = shiftBetween(before, page, travel);
    const fixed = page.filter((label) => staysIn(before)(label) && (shift === 0 || copiesOf(label, page) === 1));
    const moving = page.filter((label) => !fixed.includes(label));
    const start = Math.min(...moving.map(({ along }) => along));
    const end = Math.max(...moving.map(({ along }) => along));
    const known = new Set(before.filter(({ row }) => row !== undefined));
    const claim = (labels: Label[], same: (old: Label, now: Label) => boolean) => {
      for (const now of labels) {
        const old = now.row === undefined ? [...known].find((candidate) => same(candidate, now)) : undefined;
        if (!old) continue;
        known.delete(old);
        now.row = old.row;
        now.box = { ...now.box, text: old.box.text };
      }
    };
    const sameText = (old: Label, now: Label) => old.box.text === now.box.text;
    const misread = (old: Label, now: Label) =>
      now.box.source === 'pixels' && (now.along - start < now.length || similarity(old.box.text, now.box.text) > 0.5);
    claim(fixed, (old, now) => sameText(old, now) && inPlace(old, now, 0));
    if (shift !== undefined) {
      claim(moving, (old, now) => inPlace(old, now, shift) && sameText(old, now));
      claim(moving, (old, now) => inPlace(old, now, shift) && misread(old, now));
    }
    const ticked = (old: Label, now: Label) => withoutClock(old.box.text) === withoutClock(now.box.text);
    if (shift === 0) claim(moving, (old, now) => inPlace(old, now, 0) && ticked(old, now));
    // A heading that stuck to the top, or a title that shrank, went less far than the list did.
    claim(moving, (old, now) => {
      const went = old.along - now.along;
      const only = (labels: Label[]) => labels.filter((label) => sameText(label, now)).length === 1;
      return sameText(old, now) && went >= -SLACK && went <= (shift ?? travel) && only(before) && only(page);
    });

    const edge = before.length ? end : end - (end - start) * FIRST_PAGE_EDGE_SHARE;
    const heldBack = (label: Label) =>
      !isLast &&
      shift !== 0 &&
      label.box.source === 'pixels' &&
      moving.includes(label) &&
      label.along > edge - label.length;
    const passed = before.filter(
      (old) =>
        old.row === undefined && !staysIn(page)(old) && (shift === undefined || old.along - shift < start - old.length),
    );
    const listed = [...passed, ...page].filter((label) => label.row !== undefined || !heldBack(label));
    this.#page = page;
    return listed.map((label) => {
      label.row ??= this.#rows++;
      return { box: label.box, row: label.row };
    });
  }

  #measure(box: Box): Label {
    const sign = this.#direction === 'down' || this.#direction === 'right' ? 1 : -1;
    return isVertical(this.#direction)
      ? { box, along: sign * box.y, across: box.x, length: box.h, breadth: box.w }
      : { box, along: sign * box.x, across: box.y, length: box.w, breadth: box.h };
  }
}
