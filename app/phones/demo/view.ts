import type { icons } from 'lucide';
import type { Point } from '../../screen/model.ts';

export type IconName = keyof typeof icons;

/** A CSS colour, or one of the theme's names: `page`, `card`, `well`, `line`, `ink`, `muted`, `accent`, `danger`. */
export type Colour = string;

export interface Field {
  hint: string;
  password?: boolean;
  /** Without this, Enter starts a new line. */
  onEnter?(): void;
}

/** One box of a screen, in density-independent units. Layout, the tree, touch and painting all read these. */
export interface View {
  /** Children are placed in a column unless this says otherwise. */
  flow?: 'row';
  w?: number;
  h?: number;
  /** Takes a share of the parent's spare room. */
  grow?: boolean;
  /** Vertical and horizontal. */
  pad?: [number, number];
  gap?: number;
  /** Across the flow. Columns stretch their children by default, and rows centre them. */
  align?: 'start' | 'centre' | 'end';
  justify?: 'centre' | 'end' | 'between';
  /** Needs an `id`, under which the position is kept. A `fromEnd` list starts at its last child. */
  scroll?: { axis: 'x' | 'y'; fromEnd?: boolean; onEnd?(): void };
  children?: View[];

  /** Two or more colours make a gradient. */
  fill?: Colour | Colour[];
  border?: Colour;
  radius?: number;
  shadow?: boolean;
  colour?: Colour;
  icon?: IconName;
  iconSize?: number;
  text?: string;
  size?: number;
  weight?: 400 | 500 | 600 | 700;
  centred?: boolean;
  /** The most lines that the text may take. */
  lines?: number;
  /** Lines through points measured from the view's corner. */
  strokes?: { colour: Colour; points: Point[] }[];
  /** The seed of a painted landscape. */
  photo?: number;

  /** Drawn and touchable, but left out of the tree with all that it holds. */
  pixelsOnly?: boolean;
  /** The children are peers, whose order another release of the app might change. */
  unordered?: boolean;
  className?: string;
  id?: string;
  desc?: string;
  checked?: boolean;
  selected?: boolean;
  disabled?: boolean;
  /** Needs an `id`, under which its text is kept. */
  field?: Field;

  onTap?(): void;
  onDoubleTap?(): void;
  onLongPress?(): void;
  onSwipe?(direction: 'left' | 'right' | 'up' | 'down'): void;
  onDraw?(points: Point[]): void;
  onPinch?(factor: number): void;
}

/** A falsy child is left out, so that `condition && view` can stand in a list. */
export type Child = View | false | undefined | '';

export function column(view: View, ...children: Child[]): View {
  return { ...view, children: children.filter((child): child is View => Boolean(child)) };
}

export function row(view: View, ...children: Child[]): View {
  return column({ ...view, flow: 'row' }, ...children);
}

export function label(text: string, view: View = {}): View {
  return { text, ...view };
}
