import { heightOf, intersect, widthOf } from '../../screen/geometry.ts';
import { areaOf, contains, type Point, type Rect } from '../../screen/model.ts';
import { lineHeight, textWidth, wrap } from './text.ts';
import type { View } from './view.ts';

/** A view with its place on the screen. Children that cannot be seen are left out, as a recycling list does. */
export interface Placed {
  view: View;
  rect: Rect;
  /** The part of `rect` that its ancestors let show. */
  visible: Rect;
  children: Placed[];
  /** How far a scrolling view has moved, and how far it can. */
  offset: number;
  range: number;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const gapsOf = (view: View) => (view.gap ?? 0) * Math.max(0, (view.children?.length ?? 0) - 1);

function naturalWidth(view: View, room: number): number {
  if (view.w !== undefined) return view.w;
  const padding = 2 * (view.pad?.[1] ?? 0);
  const widths = (view.children ?? []).map((child) => naturalWidth(child, room - padding));
  const inner = view.flow === 'row' ? sum(widths) + gapsOf(view) : Math.max(0, ...widths);
  return Math.min(room, padding + Math.max(inner, textWidth(view.text ?? '', view)));
}

/** Gives the children that grow equal shares of what the others leave. */
function share(view: View, room: number, sizeOf: (child: View) => number): number[] {
  const children = view.children ?? [];
  const sizes = children.map((child) => (child.grow ? 0 : sizeOf(child)));
  const each = Math.max(0, room - sum(sizes) - gapsOf(view)) / children.filter((child) => child.grow).length;
  return sizes.map((size, index) => (children[index]?.grow ? each : size));
}

function childWidths(view: View, room: number): number[] {
  if (view.flow === 'row') return share(view, room, (child) => naturalWidth(child, room));
  return (view.children ?? []).map((child) => (view.align ? naturalWidth(child, room) : (child.w ?? room)));
}

function naturalHeight(view: View, width: number): number {
  if (view.h !== undefined) return view.h;
  const [padY, padX] = view.pad ?? [0, 0];
  const room = width - 2 * padX;
  if (view.text !== undefined) {
    const lines = view.lines ? Math.min(view.lines, wrap(view.text, view, room).length) : 1;
    return 2 * padY + lines * lineHeight(view);
  }
  const widths = childWidths(view, room);
  const heights = (view.children ?? []).map((child, index) => naturalHeight(child, widths[index] ?? 0));
  return 2 * padY + (view.flow ? Math.max(0, ...heights) : sum(heights) + gapsOf(view));
}

function childHeights(view: View, room: number, widths: number[]): number[] {
  const children = view.children ?? [];
  if (view.flow === 'row') return children.map((child, index) => naturalHeight(child, widths[index] ?? 0));
  return share(view, room, (child) => naturalHeight(child, widths[children.indexOf(child)] ?? 0));
}

const SHARE_BEFORE = { start: 0, centre: 0.5, end: 1, between: 0 };

export function place(view: View, rect: Rect, offsets: ReadonlyMap<string, number>, clip: Rect = rect): Placed {
  const [padY, padX] = view.pad ?? [0, 0];
  const [roomX, roomY] = [widthOf(rect) - 2 * padX, heightOf(rect) - 2 * padY];
  const widths = childWidths(view, roomX);
  const heights = childHeights(view, roomY, widths);
  const isRow = view.flow === 'row';
  const spare = (isRow ? roomX - sum(widths) : roomY - sum(heights)) - gapsOf(view);
  const range = view.scroll ? Math.max(0, -spare) : 0;
  const offset = Math.min(range, offsets.get(view.id ?? '') ?? (view.scroll?.fromEnd ? range : 0));
  const gap = (view.gap ?? 0) + (view.justify === 'between' ? spare / Math.max(1, widths.length - 1) : 0);
  const across = SHARE_BEFORE[view.align ?? (isRow ? 'centre' : 'start')];
  const visible = intersect(rect, clip);

  let along = Math.max(0, spare) * SHARE_BEFORE[view.justify ?? 'start'] - offset;
  const children: Placed[] = [];
  for (const [index, child] of (view.children ?? []).entries()) {
    const [w, h] = [widths[index] ?? 0, heights[index] ?? 0];
    const left = rect.left + padX + (isRow ? along : (roomX - w) * across);
    const top = rect.top + padY + (view.flow ? (roomY - h) * across : along);
    const box = { left, top, right: left + w, bottom: top + h };
    if (areaOf(intersect(box, visible)) > 0) children.push(place(child, box, offsets, visible));
    along += (isRow ? w : h) + gap;
  }
  return { view, rect, visible, children, offset, range };
}

export function flatten(placed: Placed): Placed[] {
  return [placed, ...placed.children.flatMap(flatten)];
}

/** The frontmost view under `point` that passes `test`. */
export function hit(placed: Placed, point: Point, test: (view: View) => unknown): Placed | undefined {
  return flatten(placed).findLast((item) => contains(item.visible, point) && test(item.view));
}
