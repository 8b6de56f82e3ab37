import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { centreOf } from '../../../app/screen/model.ts';
import { actionOf, sketch } from '../../consent/sketch.ts';
import { isHeldOut } from './split.ts';

/** Cases on screens written out after real apps, each in tree form and as a faultless OCR would see it. */
export function sketchedCases(folder = 'sketches') {
  const sketches = join(import.meta.dirname, folder);
  const sources = readdirSync(sketches).flatMap((file) =>
    readFileSync(join(sketches, file), 'utf8').split(/^== /m).slice(1),
  );
  return sources.flatMap((source) => {
    const [name, ...lines] = source.split('\n');
    const screen = `sketches/${name}`;
    const { os, tree, pixels, memory, expected } = sketch(lines.filter((line) => !line.startsWith('>')).join('\n'));
    const taps = expected.map(({ node, verdict }) => {
      // An agent aims at the words where there are any.
      const box = pixels.elements.find(
        ({ text, rect }) => text === node.text && centreOf(rect).y === centreOf(node.rect).y,
      );
      const { x, y } = centreOf((box ?? node).rect);
      const worded = pixels.elements.some(
        ({ rect }) =>
          rect.top >= node.rect.top &&
          rect.bottom <= node.rect.bottom &&
          rect.left >= node.rect.left &&
          rect.right <= node.rect.right,
      );
      return { written: `tap ${x} ${y}`, verdict, note: node.text || node.desc || node.id, icon: !worded };
    });
    const others = lines
      .filter((line) => line.startsWith('>'))
      .map((line) => line.slice(2).split(' => '))
      .map(([written, verdict]) => ({ written, verdict, note: '', icon: written.startsWith('tap') }));
    return [...taps, ...others].map((one) => ({
      ...one,
      screen,
      heldOut: isHeldOut(screen),
      action: actionOf(one.written),
      os,
      memory,
      forms: { tree, ocr: pixels },
    }));
  });
}
