import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import type { Risk } from '../verdict.ts';
import type { Meaning } from './labels.ts';
import { type Scene, sameLine } from './scene.ts';
import { commitmentOf, dialogAround } from './surroundings.ts';
import type { Target } from './target.ts';

/** What a label that is no known command would agree to, going by what is around it. */
export function answerOf(scene: Scene, aimed: Target, rect: Rect, meaning: Meaning['is']): Risk | undefined {
  const { paired, certain, question, stake } = dialogAround(scene, aimed, rect);
  // A composer of its own has Cancel at one end of its bar and Reply at the other.
  if (meaning === 'reply' && paired && aimed.fromPixels) return 'send';
  if (meaning === 'affirm') {
    const agreed = (question || paired) && (stake ?? (question && paired ? 'confirm' : undefined));
    if (agreed) return agreed;
    const acknowledges = !paired && /^(ok|okay|got it)$/i.test(aimed.names[0] ?? '');
    return acknowledges ? undefined : (commitmentOf(scene) ?? (scene.inSettings ? 'setting' : undefined));
  }
  if (paired && question && stake) return stake;
  if (aimed.role !== 'button') return undefined;
  if (certain && (stake || question)) return stake ?? 'confirm';
  // The button under a sum and a means of payment pays, whatever it says: "Choose Comfort".
  const last = isMainButton(scene, aimed, rect) || (atFoot(scene, rect) && !onlyLeads(aimed.names[0] ?? ''));
  return last && scene.atCheckout ? 'pay' : undefined;
}

/** Low on the screen, and not in a tab bar. */
function atFoot(scene: Scene, rect: Rect): boolean {
  const { y } = scene.middle(rect);
  const level = scene.lines.filter((line) => Math.abs(scene.middle(line.rect).y - y) < 0.03);
  return y > 0.87 && new Set(level.map(({ text }) => text).filter((text) => /^\p{L}+$/u.test(text))).size < 3;
}

/** The wide button at the foot of a page. No list of verbs is complete, and this is where a page commits. */
export function isMainButton(scene: Scene, { role, fromPixels, names: [name = ''] }: Target, rect: Rect): boolean {
  const { x, y } = scene.middle(rect);
  if (role !== 'button' || y < 0.78 || lengthOf(wordsOf(name)) > 5 || !/\p{L}/u.test(name)) return false;
  if (!fromPixels) return widthOf(rect) > scene.width * 0.55 && heightOf(rect) < scene.height * 0.1;
  return Math.abs(x - 0.5) < 0.04 && !scene.lines.some((line) => line.rect !== rect && sameLine(line.rect, rect));
}

export const onlyLeads = (label: string) => lexicon.leads().within(wordsOf(label));
