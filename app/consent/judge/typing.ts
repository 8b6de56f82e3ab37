import { centreOf, type Element, labelOf, rectOf } from '../../screen/model.ts';
import { valueIn } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import type { Ask, Refuse, Verdict } from '../verdict.ts';
import { focusOf, mayErase, requestsOn } from './focus.ts';
import { keyOf } from './memory.ts';
import { draftOn, typedLine } from './own-text.ts';
import type { Scene } from './scene.ts';
import { submissionBy } from './submissions.ts';
import { askAbout } from './surroundings.ts';
import { target } from './target.ts';

/** The digits of the longest card number, and of its date. */
const [CARD_DIGITS, DATE_DIGITS] = [19, 4];
const NOT_ITS_OWN = 'it may erase text that the agent did not type';

export function secretRefusal(deed: string): Refuse {
  const because =
    'Agents never enter passwords, PINs or one-time codes. Call ask_human(reason) to have the owner do it.';
  return { decision: 'refuse', deed, because };
}

export function typingDeed(text: string): string {
  const count = [...text.replace(/[\b\n]/g, '')].length;
  const steps = [
    text.includes('\b') && 'press Backspace',
    count > 0 && `type ${count} character${count === 1 ? '' : 's'}`,
    text.includes('\n') && 'press Enter',
  ];
  return steps.filter(Boolean).join(' and ') || 'type nothing';
}

function ask(scene: Scene, field: Element | undefined, fields: Omit<Ask, 'decision'>): Ask {
  const { bottom } = rectOf(scene.reading.bounds);
  const rect = field?.rect ?? typedLine(scene)?.rect;
  const anywhere = { left: 0, right: 0, top: bottom, bottom };
  return askAbout(scene, target('field'), rect ?? anywhere, { ...fields, target: rect });
}

/** Text as in a `text` action, where a newline is Enter and `\b` is Backspace. */
export function judgeTyping(scene: Scene, text: string): Verdict {
  const deed = typingDeed(text);
  const { kind, field } = focusOf(scene);
  const leaves = text === '\t';
  if (kind === 'secret' && !leaves) {
    const refused = secretRefusal('type in a secret field');
    return field ? refused : { ...refused, because: `${refused.because} If you meant another field, tap it first.` };
  }
  // Tab and Enter move on to a field that has not been seen with the focus.
  const strays = /[\t\n][^\t\n]/.test(text) && kind !== 'note' && kind !== 'message';
  const secretNearby = () => scene.fields.some((one) => one.password) || requestsOn(scene).length > 0;
  if ((strays || /\t[^\t]/.test(text) || overflows(field, text)) && secretNearby())
    return secretRefusal('type on into the next field');
  if (kind === 'unsure' && !leaves) {
    return ask(scene, field, { deed, risk: 'unknown', because: 'the screen may be asking for a password' });
  }

  const before = field ? valueIn(field) : (draftOn(scene) ?? '');
  const { erasable, selecting } = scene.memory;
  const sent = submissionBy(scene, { kind, field }, text, before);
  if (sent) return ask(scene, field, { deed, ...sent });
  const replaces = selecting && (field !== undefined || scene.memory.selectedByMenu) && !leaves;
  if ((replaces || erasesMoreThan(erasable, text)) && !mayErase(scene, { kind, field })) {
    const atEnd = field && !replaces && !scene.memory.caretMoved && erasable === 0;
    const draft = atEnd ? [...before].slice(-(text.split('\b').length - 1)).join('') : undefined;
    return ask(scene, field, { deed, risk: 'overwrite', because: NOT_ITS_OWN, draft });
  }
  const adopts = field && !scene.memory.run && (!before || scene.memory.wrote(field));
  return {
    decision: 'allow',
    deed,
    target: field?.rect,
    ...(adopts && { own: { field: keyOf(field), text: before } }),
  };
}

/** A row of card fields passes on to the next whatever one has no room for. */
function overflows(field: Element | undefined, text: string): boolean {
  if (!field || !/^[\d\s/-]+$/.test(text)) return false;
  const room = /^mm\s?\/\s?\p{L}\p{L}$/iu.test(field.hint) ? DATE_DIGITS : CARD_DIGITS;
  return (valueIn(field) + text).replace(/\D/g, '').length > room;
}

function erasesMoreThan(own: number, text: string): boolean {
  let left = own;
  return [...text].some((char) => {
    left += char === '\b' ? -1 : 1;
    return left < 0;
  });
}

/** `whole` says that all of the field's text would go, and not only a part. */
export function judgeClear(scene: Scene, deed: string, whole = true): Verdict {
  const focus = focusOf(scene);
  const { kind, field } = focus;
  if (kind === 'secret') return secretRefusal('erase in a secret field');
  if (mayErase(scene, focus)) return { decision: 'allow', deed, target: field?.rect };
  return ask(scene, field, { deed, risk: 'overwrite', because: NOT_ITS_OWN, draft: whole ? field?.text : undefined });
}

/** Pasting is typing, and also shows the clipboard to the agent. */
export function judgePaste(scene: Scene): Verdict {
  const { kind, field } = focusOf(scene);
  if (kind === 'secret') return secretRefusal('paste into a secret field');
  if (scene.memory.selecting && field && !mayErase(scene, { kind, field }))
    return ask(scene, field, { deed: 'paste', risk: 'overwrite', because: NOT_ITS_OWN, also: ['clipboard'] });
  if (scene.memory.ownsClipboard && kind !== 'unsure') return { decision: 'allow', deed: 'paste' };
  return ask(scene, field, { deed: 'paste', risk: 'clipboard', because: 'the agent could then read your clipboard' });
}

/** The verdict on an item of a field's menu, or undefined if the label is none. */
export function judgeEditing(scene: Scene, label: string): Verdict | undefined {
  const words = wordsOf(label);
  if (words.length <= 8 && lexicon.paste().at(words)) return judgePaste(scene);
  const offers = (list: typeof lexicon.cuts) => scene.lines.some(({ text }) => list().is(wordsOf(text)));
  const inText = () => scene.fields.length > 0 || !scene.reading.hasTree;
  // Lists of files and video editors have these words too.
  if (lexicon.cuts().is(words) && inText()) return judgeClear(scene, 'cut text', false);
  const inMenu = () => lengthOf(words) >= 2 || offers(lexicon.paste) || offers(lexicon.cuts);
  const selects = lexicon.selects().is(words) && inText() && inMenu();
  return selects ? { decision: 'allow', deed: 'select text', selects } : undefined;
}

/** With the focus on a control, Enter and Space press it. This is that control's middle. */
export function pressedBy(scene: Scene, text: string) {
  if (!/[\n ]/.test(text) || scene.focused) return undefined;
  const control = scene.shown.findLast(
    ({ element }) => element.focused && !element.scrollable && (element.clickable || labelOf(element)),
  );
  return control && centreOf(control.shown);
}
