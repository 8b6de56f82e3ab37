import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { centreOf } from '../../app/screen/model.ts';
import { actionOf, sketch, verdictOn } from './sketch.ts';

// Screens written out after much-used apps. A line that begins with `>` is an action other than a tap.
const screens = readFileSync(join(import.meta.dirname, 'popular-apps.txt'), 'utf8')
  .split(/^== /m)
  .slice(1)
  .map((source) => source.split('\n'))
  .map(([name, ...lines]) => ({ name, lines }));

test.each(screens)('$name', async ({ lines }) => {
  const { os, tree, memory, expected } = sketch(lines.filter((line) => !line.startsWith('>')).join('\n'));
  const cases = [
    ...expected.map(({ node, verdict }) => [`tap ${centreOf(node.rect).x} ${centreOf(node.rect).y}`, verdict]),
    ...lines.filter((line) => line.startsWith('>')).map((line) => line.slice(2).split(' => ')),
  ];
  const wrong = [];
  for (const [written, verdict] of cases) {
    const { decision, deed, risk } = await verdictOn(tree, actionOf(written), { os, memory: memory() });
    if (decision !== verdict) wrong.push(`${deed}: ${risk ?? decision}`);
  }
  expect(wrong).toEqual([]);
});
