import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import type { ReadOptions } from '../screen.ts';
import {
  boxOf,
  boxShape,
  DEFAULT_CONFIDENCE,
  labelled,
  nodeOf,
  nodeShape,
  nodeTest,
  treeNodes,
  withText,
} from '../shapes.ts';

export const query = z.string().max(10_000);
export const exact = z.boolean().default(false).describe('Match the whole label, still ignoring case.');
const confidence = z.object({ min_confidence: z.number().default(DEFAULT_CONFIDENCE) });

async function read({ phone, signal }: CallContext, pixels?: ReadOptions['pixels']) {
  return (await phone()).screen.read({ signal, pixels });
}

export const screenText = defineCall({
  name: 'screen',
  aliases: ['ocr'],
  description: 'Every label on the screen, from the tree where there is one and from OCR elsewhere.',
  args: confidence,
  result: z.array(boxShape),
  effect: 'read',
  run: async (context, args) => labelled(await read(context), args.min_confidence).map(boxOf),
});

export const ocrPixels = defineCall({
  name: 'ocr_pixels',
  description: 'Every label that OCR finds in a screenshot, whatever the tree says.',
  args: confidence,
  result: z.array(boxShape),
  effect: 'read',
  run: async (context, args) => labelled(await read(context, 'only'), args.min_confidence).map(boxOf),
});

export const findText = defineCall({
  name: 'find_text',
  description: 'The labels that contain `query`, ignoring case, in screen order.',
  args: z.object({ query, exact }),
  result: z.array(boxShape),
  effect: 'read',
  run: async (context, args) => withText(await read(context), args.query, args.exact).map(boxOf),
});

export const ui = defineCall({
  name: 'ui',
  description: 'The nodes of the accessibility tree in document order, containers included.',
  args: z.object({}),
  result: z.array(nodeShape),
  effect: 'read',
  run: async (context) => treeNodes(await read(context, 'never')).map(nodeOf),
});

export const findNodes = defineCall({
  name: 'find_nodes',
  description: 'The nodes whose text, description or id contains `query`. `nodes` filters a list already in hand.',
  args: z.object({
    query: query.nullable().default(null),
    exact,
    clickable_only: z.boolean().default(false),
    nodes: z.array(nodeShape.loose()).nullable().default(null),
  }),
  result: z.array(nodeShape.loose()),
  effect: 'read',
  run: async (context, args) => (args.nodes ?? (await context.call(ui, {}))).filter(nodeTest(args)),
});
