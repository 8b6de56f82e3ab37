import { heightOf } from '../../screen/geometry.ts';
import { wordsOf } from '../languages/words.ts';
import { squeezed } from './keys.ts';
import type { Line, Scene } from './scene.ts';

/** OCR adds a stray character or two to a line. */
const STRAY_LETTERS = 2;

/** The lowest line that shows what the agent has just typed. */
export function typedLine(scene: Scene) {
  const ending = wordsOf(scene.memory.run.slice(-200)).slice(-2).join(' ');
  const showing = scene.lines.filter(({ text }) => ending && wordsOf(text).join(' ').includes(ending));
  return showing.sort((a, b) => b.rect.top - a.rect.top)[0];
}

/** The draft to show the owner. With no tree it is what the agent typed, unless the field shows that it held more. */
export function draftOn(scene: Scene): string | undefined {
  const last = scene.fields.length === 0 && scene.draft ? typedLine(scene) : undefined;
  if (!last) return scene.draft;
  const wrapsTo = ({ rect: below }: Line) =>
    scene.lines.find(
      ({ rect }) =>
        rect.top < below.top &&
        below.top - rect.bottom < heightOf(below) * 0.7 &&
        Math.abs(rect.left - below.left) < scene.width * 0.015,
    );
  const lines: string[] = [];
  for (let line: Line | undefined = last; line; line = wrapsTo(line)) lines.unshift(line.text);
  const shown = lines.join(' ');
  return squeezed(shown).length > squeezed(scene.memory.run).length + STRAY_LETTERS ? shown : scene.draft;
}
