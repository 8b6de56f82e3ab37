import { heightOf } from '../../screen/geometry.ts';
import { centreOf, type Element, labelOf, rectOf } from '../../screen/model.ts';
import { asksForSecret, type FieldKind, isPlaceholder, kindNamedBy, valueIn } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { type Ask, gravest, type Refuse, type Risk, type Verdict } from '../verdict.ts';
import { afterErasing } from './keys.ts';
import { riskOf } from './labels.ts';
import { riskOfAddress } from './links.ts';
import { draftOn, typedLine } from './own-text.ts';
import { type Scene, sameLine, TOP_BAR } from './scene.ts';
import { askAbout, commitmentOf } from './surroundings.ts';
import { target } from './target.ts';

/** The buttons that Enter stands in for in a form. */
const SUBMITS: Risk[] = ['send', 'pay', 'confirm', 'call'];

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

/** Where typing would go. `unsure` means that it may be a secret field. */
interface Focus {
  kind: FieldKind | 'unsure' | undefined;
  field?: Element;
}

function focusOf(scene: Scene): Focus {
  const field = scene.focused ?? (scene.fields.length === 1 ? scene.fields[0] : undefined);
  if (field && (scene.focused || field.password)) return { kind: scene.kindOf(field), field };
  const secretField = scene.fields.some((one) => scene.kindOf(one) === 'secret');
  const requests = scene.lines.filter(({ text }) => asksForSecret(text));
  const aimed = scene.memory.field;
  if (!secretField && requests.length === 0) {
    // A tap on "Change password" names no field of the screen that follows.
    if (field) return { kind: scene.kindOf(field), field };
    return { kind: aimed === 'secret' ? 'unsure' : (aimed ?? (showsSuggestions(scene) ? 'search' : undefined)) };
  }
  // The agent's last tap shows where the focus is only if it named a field that such a screen could have as well.
  const named = [...scene.lines.map(({ text }) => kindNamedBy(text)), ...scene.fields.map((one) => scene.kindOf(one))];
  if (aimed && aimed !== 'secret' && (named.includes(aimed) || typedLine(scene))) {
    const asked = aimed === 'plain' && requests.some(({ text }) => /code|otp|pin/i.test(text));
    if (!asked) return { kind: aimed };
  }
  const another = named.some((kind) => kind === 'search' || kind === 'message');
  return { kind: another && !secretField && aimed !== 'secret' ? 'unsure' : 'secret' };
}

/** A query in the top bar over a column of completions of it, and no composer. */
function showsSuggestions(scene: Scene): boolean {
  const lines = scene.content.map(({ text, rect }) => ({ text, rect, opening: wordsOf(text).join('').slice(0, 5) }));
  const queries = lines.filter(({ rect, opening }) => scene.middle(rect).y < TOP_BAR && opening.length === 5);
  const completed = queries.some((query) => lines.filter(({ opening }) => opening === query.opening).length > 5);
  const typed = typedLine(scene);
  const elsewhere = typed
    ? !lines.some(({ rect }) => rect === typed.rect && scene.middle(rect).y < 0.6)
    : scene.memory.run;
  return completed && !elsewhere && !lines.some(({ text }) => kindNamedBy(text) === 'message');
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
  if (kind === 'secret' && !leaves) return secretRefusal('type in a secret field');
  // Tab and Enter move on to a field that has not been seen with the focus.
  const strays = /[\t\n][^\t\n]/.test(text) && kind !== 'note' && kind !== 'message';
  const secretNearby = () =>
    scene.fields.some((one) => one.password) || scene.lines.some((line) => asksForSecret(line.text));
  if ((strays || /\t[^\t]/.test(text)) && secretNearby()) return secretRefusal('type on into the next field');
  if (kind === 'unsure' && !leaves) {
    return ask(scene, field, { deed, risk: 'unknown', because: 'the screen may be asking for a password' });
  }

  const before = field ? valueIn(field) : (draftOn(scene) ?? '');
  const { erasable, selecting } = scene.memory;
  const sent = submissionBy(scene, { kind, field }, text, before);
  if (sent) return ask(scene, field, { deed, ...sent });
  const replaces = selecting && field !== undefined && !leaves;
  if ((replaces || erasesMoreThan(erasable, text)) && !mayErase(scene, { kind, field })) {
    const atEnd = field && !replaces && !scene.memory.caretMoved && erasable === 0;
    const draft = atEnd ? [...before].slice(-(text.split('\b').length - 1)).join('') : undefined;
    return ask(scene, field, { deed, risk: 'overwrite', because: NOT_ITS_OWN, draft });
  }
  const adopts = field && before && !scene.memory.run && scene.memory.wrote(before);
  return { decision: 'allow', deed, target: field?.rect, ...(adopts && { ownText: before }) };
}

/** What the Enter in some typing would send or open, or its Space after a Tab would press. */
function submissionBy(scene: Scene, focus: Focus, text: string, before: string) {
  const { kind, field } = focus;
  const draft = afterErasing(before + text).trim() || undefined;
  const tabs = text.slice(0, text.lastIndexOf(' ') + 1).split('\t').length - 1;
  const presses = field ? tabs > scene.fields.length - 1 - scene.fields.indexOf(field) : text.includes('\t ');
  const moved = /\t.*\n|\n.*\n/s.test(text) && (text.includes('\t') || kind === 'search');
  const enters = text.includes('\n');
  const risk = presses || moved ? 'unknown' : enters ? riskOfEnter(scene, focus) : undefined;
  if (risk === 'unknown') return { risk, draft, because: 'this may send or submit something' } as const;
  if (risk) return { risk, draft, because: doubtAbout(scene, text) };
  const opened = enters && kind !== 'note' && draft ? riskOfAddress(draft) : undefined;
  return opened && { ...opened, detail: draft };
}

/** Why what is sent may not be the draft as it is shown. */
function doubtAbout({ memory }: Scene, text: string): string | undefined {
  if (/\n.*\S/s.test(text)) return 'each line may be sent on its own, and the last may stay unsent';
  const edits = /[^\n]/.test(text) && memory.caretMoved;
  return edits ? 'the cursor has moved, so the new text may go elsewhere in it or replace it' : undefined;
}

function erasesMoreThan(own: number, text: string): boolean {
  let left = own;
  return [...text].some((char) => {
    left += char === '\b' ? -1 : 1;
    return left < 0;
  });
}

function riskOfEnter(scene: Scene, { kind, field }: Focus): Risk | undefined {
  if (kind === 'message') return 'send';
  if (field && (kind === 'search' || kind === 'note')) {
    const beside = scene.lines.filter(
      ({ rect }) => sameLine(rect, field.rect) && heightOf(field.rect) < scene.height * 0.2,
    );
    return beside.some(({ text }) => riskOf(text) === 'send') ? 'send' : undefined;
  }
  const labels = scene.lines.filter(({ text }) => text.length < 30);
  const buttons = gravest(labels.map(({ text }) => riskOf(text)).filter((risk) => risk && SUBMITS.includes(risk)));
  if (field) {
    const { y } = scene.middle(field.rect);
    const submits = buttons ?? commitmentOf(scene);
    const editor = heightOf(field.rect) > scene.height * 0.2;
    const searchBar = y < 0.2 && scene.fields.length === 1;
    return submits ?? (editor || searchBar || kind === 'plain' ? undefined : 'unknown');
  }
  const composer = scene.lines.some(({ text, rect }) => scene.middle(rect).y > 0.5 && kindNamedBy(text) === 'message');
  const typed = typedLine(scene);
  const height = typed && scene.middle(typed.rect).y;
  if (kind === 'search') return buttons === 'send' && !typed ? 'send' : undefined;
  if (composer || buttons) return buttons ?? 'send';
  const editor = kind === 'note' || scene.inNotes;
  if (editor && (height ?? 0) < 0.8) return undefined;
  const searchBar = scene.lines.some(
    ({ text, rect }) => scene.middle(rect).y < 0.25 && lexicon.search().at(wordsOf(text)),
  );
  if (height === undefined ? searchBar && !scene.memory.run : height < 0.2) return undefined;
  return scene.memory.run ? 'send' : 'unknown';
}

function mayErase(scene: Scene, { kind, field }: Focus): boolean {
  if (kind === 'search') return true;
  if (field) return valueIn(field).trim() === '' || scene.memory.wrote(field.text);
  // With no tree, a field that was tapped by its placeholder was empty.
  const { fieldLabel, run } = scene.memory;
  return kind !== 'unsure' && isPlaceholder(fieldLabel) && (kind !== 'plain' || run !== '');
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

/** With the focus on a control, Enter and Space press it. This is that control's middle. */
export function pressedBy(scene: Scene, text: string) {
  if (!/[\n ]/.test(text) || scene.focused) return undefined;
  const control = scene.shown.findLast(
    ({ element }) => element.focused && !element.scrollable && (element.clickable || labelOf(element)),
  );
  return control && centreOf(control.shown);
}
