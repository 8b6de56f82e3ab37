import { z } from 'zod';
import { heightOf, widthOf } from './geometry.ts';
import { onScreen, type Placed } from './layout.ts';
import { matcher } from './match.ts';
import { centreOf, labelOf, type Rect, type Tree } from './model.ts';

const geometry = { x: z.number(), y: z.number(), w: z.number(), h: z.number() };

/** `x, y` is the top-left corner. */
export const boundsShape = z.object({ ...geometry, id: z.union([z.string(), z.number()]) }).meta({ title: 'Bounds' });

/** A label on the screen. `x, y` is its centre. */
export const boxShape = z
  .object({ text: z.string(), confidence: z.number(), source: z.enum(['tree', 'pixels']), ...geometry })
  .meta({ title: 'Box' });

/** A node of the tree. `x, y` is its centre. */
export const nodeShape = z
  .object({
    text: z.string(),
    desc: z.string(),
    id: z.string(),
    class: z.string(),
    clickable: z.boolean(),
    ...geometry,
  })
  .meta({ title: 'UiNode' });

export type Box = z.output<typeof boxShape>;
export type UiNode = z.output<typeof nodeShape>;

export const DEFAULT_CONFIDENCE = 0.3;

function measure(rect: Rect, round: (value: number) => number) {
  const { x, y } = centreOf(rect);
  return { x: round(x), y: round(y), w: round(widthOf(rect)), h: round(heightOf(rect)) };
}

export function boxOf({ element, shown }: Placed): Box {
  const round = element.source === 'tree' ? Math.floor : (value: number) => Math.round(value * 10) / 10;
  const confidence = Math.round(element.confidence * 1000) / 1000;
  return { text: labelOf(element), confidence, source: element.source, ...measure(shown, round) };
}

export function nodeOf({ element, shown }: Placed): UiNode {
  const { text, desc, id, className, clickable } = element;
  return { text, desc, id, class: className, clickable, ...measure(shown, Math.floor) };
}

/** What `screen()` lists: each element on the screen that has a label. */
export function labelled(tree: Tree, minConfidence = DEFAULT_CONFIDENCE): Placed[] {
  return onScreen(tree).filter(({ element }) => labelOf(element) && element.confidence >= minConfidence);
}

/** What `ui()` lists: each node of the tree that is on the screen, containers included. */
export function treeNodes(tree: Tree): Placed[] {
  return onScreen(tree).filter(({ element }) => element.source === 'tree');
}

export function withText(tree: Tree, query: string, exact: boolean): Placed[] {
  const matches = matcher(query, exact);
  return labelled(tree).filter(({ element }) => matches(labelOf(element), element.source));
}

interface NodeQuery {
  query: string | null;
  exact: boolean;
  clickable_only: boolean;
}

export function nodeTest({ query, exact, clickable_only }: NodeQuery) {
  const matches = matcher(query ?? '', exact);
  return (node: Partial<Pick<UiNode, 'text' | 'desc' | 'id' | 'clickable'>>): boolean =>
    (!clickable_only || Boolean(node.clickable)) &&
    (query === null || [node.text, node.desc, node.id].some((field) => field && matches(field)));
}
