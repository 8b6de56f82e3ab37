import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { HarnessError } from '../../common/errors.ts';
import { layoutOf, type Placed } from '../layout.ts';
import { fold, notFound, quoted } from '../match.ts';
import { labelOf, type Point, type Reading } from '../model.ts';
import { boxOf, boxShape, labelled, nodeOf, nodeShape, nodeTest, treeNodes, type UiNode, withText } from '../shapes.ts';
import { findSoon, hidden, ICON_ABOVE_LABEL } from '../targets.ts';
import { query as anyQuery, exact } from './reading.ts';

/** An empty query matches everything, and would tap whatever comes first. */
const query = anyQuery.refine((text) => fold(text).trim() !== '', 'expected the text to tap, not an empty string');

const index = z.int().default(0).describe('Which match, from 0. Negative counts from the end.');
/** A wider screen is measured in pixels, several to the point. */
const PHONE_WIDTH_POINTS = 400;

interface Aimed {
  reading: Reading;
  target: Placed;
  point: Point;
}

function pick(reading: Reading, matches: Placed[], args: { query: string; index: number }): Aimed {
  const chosen = matches.at(args.index);
  if (!chosen) {
    const message = `index ${args.index} is out of range: ${quoted(args.query)} has ${matches.length} on the screen.`;
    throw new HarnessError('IndexOutOfRange', message, { count: matches.length });
  }
  // "The first" means the first that a finger can reach.
  for (const target of args.index === 0 ? matches : [chosen]) {
    const point = layoutOf(reading).aim(target);
    if (point) return { reading, target, point };
  }
  throw hidden(args.query);
}

async function aimAtText(context: CallContext, args: { query: string; index: number; exact: boolean }) {
  const { screen } = await context.phone();
  const { reading, matches } = await findSoon(screen, context.signal, (now) => withText(now, args.query, args.exact));
  if (matches.length) return pick(reading, matches, args);
  throw notFound(
    'visible text',
    args.query,
    labelled(reading).map(({ element }) => labelOf(element)),
  );
}

async function tap(context: CallContext, { reading, point }: Omit<Aimed, 'target'>): Promise<void> {
  await (await context.phone()).act({ type: 'tap', ...point }, { reading });
}

export const tapText = defineCall({
  name: 'tap_text',
  description: 'Taps the first label in screen order that contains `query`, and gives its box.',
  args: z.object({ query, index, exact }),
  result: boxShape,
  effect: 'act',
  async run(context, args) {
    const aimed = await aimAtText(context, args);
    await tap(context, aimed);
    return boxOf(aimed.target);
  },
});

export const tapIcon = defineCall({
  name: 'tap_icon',
  description: "Taps the home-screen icon above a label, and gives the label's box.",
  args: z.object({ label: query, index }),
  result: boxShape,
  effect: 'act',
  async run(context, args) {
    const { reading, target, point } = await aimAtText(context, { ...args, query: args.label, exact: false });
    const { bounds } = reading;
    const rise = ICON_ABOVE_LABEL * Math.max(1, Math.floor(Math.min(bounds.w, bounds.h) / PHONE_WIDTH_POINTS));
    // A node of a tree spans its icon already.
    const y = target.element.source === 'tree' ? point.y : Math.max(bounds.y, point.y - rise);
    await tap(context, { reading, point: { x: point.x, y } });
    return boxOf(target);
  },
});

export const tapUi = defineCall({
  name: 'tap_ui',
  description: 'Taps the first node whose text, description or id contains `query`, and gives the node.',
  args: z.object({ query, index, exact, clickable_only: z.boolean().default(false) }),
  result: nodeShape,
  effect: 'act',
  async run(context, args) {
    const test = nodeTest(args);
    const find = (now: Reading) => treeNodes(now).filter(({ element }) => test(element));
    const { screen } = await context.phone();
    const { reading, matches } = await findSoon(screen, context.signal, find, { needsTree: true });
    if (matches.length === 0) {
      const labels = treeNodes(reading).map(({ element }) => labelOf(element) || element.id);
      throw notFound('element', args.query, labels.filter(Boolean));
    }
    const aimed = pick(reading, matches, args);
    await tap(context, aimed);
    return nodeOf(aimed.target);
  },
});

const givenNode = nodeShape.partial().required({ x: true, y: true }).loose();

/** The node as it is now: in its place, or moved, or in its place with another label. */
function follow(node: z.output<typeof givenNode>, reading: Reading): Placed | undefined {
  const nodes = treeNodes(reading).map((placed) => ({ placed, now: nodeOf(placed) }));
  const agreeing = (...fields: (keyof UiNode)[]) =>
    nodes.filter(({ now }) => fields.every((field) => now[field] === node[field])).map(({ placed }) => placed);
  const twins = agreeing('class', 'id', 'text', 'desc');
  const inPlace = agreeing('class', 'id', 'x', 'y');
  return inPlace.findLast((placed) => twins.includes(placed)) ?? (twins.length === 1 ? twins[0] : inPlace.at(-1));
}

export const tapNode = defineCall({
  name: 'tap_node',
  description: 'Taps a node from `ui()` or `find_nodes()`, where it is now, and gives it back.',
  args: z.object({ node: givenNode }),
  result: givenNode,
  effect: 'act',
  async run(context, { node }) {
    const reading = await (await context.phone()).screen.read({ signal: context.signal });
    const target = follow(node, reading);
    const label = node.text || node.desc || node.id || node.class;
    if (!target && node.class && reading.hasTree) {
      const message = `The node ${quoted(label ?? '')} is no longer on the screen. Find it again.`;
      throw new HarnessError('ElementNotFoundError', message);
    }
    const point = target ? layoutOf(reading).aim(target) : { x: node.x, y: node.y };
    if (!point) throw hidden(label ?? '');
    await tap(context, { reading, point });
    return node;
  },
});
