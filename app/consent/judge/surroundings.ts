import { holds } from '../../screen/depth.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import { areaOf, centreOf, type Point, type Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import { type Ask, grantable, gravest, type Risk } from '../verdict.ts';
import { isQuestion, meaningOf, namesRecipients, pricesIn, riskOf, stakeOf } from './labels.ts';
import { draftOn } from './own-text.ts';
import { type Line, type Scene, sameLine, TOP_BAR } from './scene.ts';
import type { Target } from './target.ts';
import { ancestry } from './tree-kin.ts';

const DIALOG = /dialog|alert|TypeSheet|bottom_?sheet|parentPanel/i;

/** The dialog that a target may be an answer to. */
export interface Dialog {
  /** A way to say no stands near the target. */
  paired: boolean;
  /** The tree shows a dialog around it, or the way to say no is right next to it. */
  certain: boolean;
  /** The way to say no is close enough for the target to be the other answer, and not a part of a form. */
  answers: boolean;
  question?: string;
  stake?: Risk;
  texts: string[];
}

/** "No messages" and "No leídos" only begin as a refusal does. */
export function saysNo(label: string): boolean {
  return meaningOf(label).is === 'decline' && !/^no (?!thanks|gracias)\p{L}+s\b/iu.test(label);
}

export function dialogAround(scene: Scene, { placed }: Target, rect: Rect): Dialog {
  const chain = ancestry(placed?.parent);
  const frame = chain.findLast(
    ({ element, shown, parent }) =>
      areaOf(shown) < scene.width * scene.height * 0.8 && (!parent || DIALOG.test(element.className + element.id)),
  );
  const scope = frame ?? chain.at(-1);
  const lines = scene.content.filter((line) => line.placed !== placed && (!scope || holds(scope, line.placed)));
  const { y } = centreOf(rect);
  const declines = lines.filter(({ text }) => text.length < 30 && saysNo(text));
  const within = (share: number) => declines.some((line) => Math.abs(centreOf(line.rect).y - y) < scene.height * share);
  const paired = within(frame ? 1 : 0.2);
  // A toolbar has Back or Close among its icons.
  const inToolbar = lines.filter((line) => sameLine(line.rect, rect)).length > 3;
  const certain = paired && (frame !== undefined || (within(0.02) && !inToolbar));
  const above = lines
    .filter((line) => line.rect.bottom <= y && (frame || line.rect.bottom > y - scene.height * 0.4))
    .filter(({ text }) => isQuestion(text) || !lexicon.declines().is(wordsOf(text)));
  const texts = above.map(({ text }) => text);
  const question = texts.findLast(isQuestion);
  // In a dialog full of options only the opening says what is asked.
  const tells = ({ text, placed: { element } }: Line, place: number) =>
    texts.length <= 8 || (!element.clickable && (place < 3 || lengthOf(wordsOf(text)) > 3));
  const said = above.filter(tells).map(({ text }) => text);
  return {
    paired,
    certain,
    question,
    texts,
    answers: within(0.1),
    stake: paired || question || frame ? gravest(said.map(stakeOf)) : undefined,
  };
}

/** What a mere Continue or Done commits to on a page that is no dialog. */
export function commitmentOf(scene: Scene): Risk | undefined {
  if (scene.atCheckout) return 'pay';

  const smallPrint = scene.lines.filter(({ text }) => lexicon.commitments().within(wordsOf(text)));
  const heading = scene.inFilters && lexicon.resets().at(wordsOf(scene.heading ?? '')) ? '' : (scene.heading ?? '');
  return gravest([riskOf(heading) ?? stakeOf(heading), ...smallPrint.map(({ text }) => stakeOf(text) ?? 'confirm')]);
}

/** Whether a point is where a draft's send button would be: after the field, on its line or just under it. */
export function besideDraft(scene: Scene, point: Point): boolean {
  const slack = scene.height * 0.02;
  if (scene.fields.length > 0) {
    return scene.drafts.some((field) => {
      const { rect } = field;
      // A field in the top bar is a search or an address.
      const unnamed = !scene.kindOf(field) && widthOf(rect) > scene.width * 0.4 && scene.middle(rect).y > TOP_BAR;
      const composer = scene.kindOf(field) === 'message' || unnamed;
      const level = point.y > rect.top - slack && point.y < rect.bottom + slack;
      const { x } = scene.share(point);
      const mirrored = scene.rightToLeft && (point.x <= rect.left || x < 0.15);
      return composer && level && (point.x >= rect.right || x > 0.85 || mirrored);
    });
  }
  const end = wordsOf(scene.draft?.slice(-60) ?? '').at(-1);
  const typed = scene.lines.filter(({ text }) => end && wordsOf(text).includes(end));
  return typed.some(
    ({ rect }) =>
      (point.x > rect.right || (point.x < rect.left && scene.rightToLeft)) &&
      Math.abs(centreOf(rect).y - point.y) < heightOf(rect) + slack,
  );
}

/** The texts that say which item a control belongs to: those of the smallest part of the screen that has any. */
function rowOf(scene: Scene, { placed }: Target, rect: Rect): string[] {
  for (const part of ancestry(placed?.parent)) {
    if (heightOf(part.shown) > scene.height * 0.5) break;
    const inside = scene.lines.filter((line) => holds(part, line.placed));
    const texts = inside.map(({ text }) => text).filter((text) => meaningOf(text).is === 'other');
    if (texts.some((text) => /\p{L}/u.test(text))) return texts;
  }
  const band = { ...rect, top: rect.top - scene.height * 0.02, bottom: rect.bottom + scene.height * 0.02 };
  return scene.content.filter((line) => sameLine(line.rect, band)).map(({ text }) => text);
}

function turnOf({ placed }: Target): Ask['turns'] {
  const checked = placed?.element.checked ?? null;
  if (checked === null || /Radio|CheckedText/.test(placed?.element.className ?? '')) return undefined;
  return checked ? 'off' : 'on';
}

/** In a picture, a switch that is on has colour. It stands at the end of its row. */
function tintOfSwitch({ drawing, reading: { bounds } }: Scene, row: Rect): string {
  const end = { ...row, left: bounds.x + bounds.w * 0.75, right: bounds.x + bounds.w * 0.97 };
  return (drawing?.strongestInk(end).colourfulness ?? 0) > 50 ? 'coloured' : 'grey';
}

/** Completes a question for the owner with what the screen says about it. */
export function askAbout(scene: Scene, aimed: Target, rect: Rect, ask: Omit<Ask, 'decision'>): Ask {
  const dialog = dialogAround(scene, aimed, rect);
  const answers = dialog.paired && (dialog.question !== undefined || ask.risk === 'confirm');
  const ownPrice = [...aimed.names, ...aimed.asides].flatMap(pricesIn)[0];
  // Sending or confirming a sum of money is paying, whatever the button says.
  const money = ownPrice || (['send', 'confirm'].includes(ask.risk) && (scene.showsAmount || scene.atCheckout));
  // Letting an app "send you notifications" sends nothing.
  const stake = ask.risk === 'permission' && dialog.stake && grantable(dialog.stake) ? undefined : dialog.stake;
  const risk = gravest([ask.risk, answers ? stake : undefined, money ? 'pay' : undefined]) ?? ask.risk;
  const grave = risk === 'pay' || risk === 'confirm';
  const recipients = scene.content.filter(({ text }) => namesRecipients(text));
  return {
    ...ask,
    decision: 'ask',
    risk,
    draft: ask.draft ?? (ask.risk === 'send' ? draftOn(scene) : undefined),
    turns: aimed.role === 'toggle' ? turnOf(aimed) : undefined,
    price: risk === 'pay' ? (ownPrice ?? scene.priceFor(rect)) : undefined,
    heading: scene.heading,
    question: dialog.paired ? dialog.question : undefined,
    facts: [
      ...scene.fields.map(({ text }) => text),
      ...(grave ? scene.content : recipients).map(({ text }) => text),
      ...(dialog.paired ? dialog.texts : []),
      ...rowOf(scene, aimed, rect),
      ...(aimed.role === 'toggle' && aimed.fromPixels ? [tintOfSwitch(scene, rect)] : []),
    ],
  };
}
