import type { Element } from '../../screen/model.ts';
import { type FieldKind, isAddress, isPlaceholder, kindNamedBy, valueIn } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { requestsIn } from '../secrets.ts';
import { isSecretPad, mayBePinPad } from './keypads.ts';
import { meaningOf } from './labels.ts';
import { draftOn, typedLine } from './own-text.ts';
import { oncePerScene, type Scene, TOP_BAR } from './scene.ts';

const BROWSER = /safari|chrome|firefox|browser/i;

/** Where typing would go. `unsure` means that it may be a secret field. */
export interface Focus {
  kind: FieldKind | 'unsure' | undefined;
  field?: Element;
}

export const requestsOn = oncePerScene((scene) => requestsIn(scene.lines.map(({ placed }) => placed.element)));

export function focusOf(scene: Scene): Focus {
  const field = scene.focused ?? (scene.fields.length === 1 ? scene.fields[0] : undefined);
  if (field && (scene.focused || field.password)) return { kind: scene.kindOf(field), field };
  const secretField = scene.fields.some((one) => scene.kindOf(one) === 'secret');
  if (secretField || requestsOn(scene).length > 0) return { kind: kindAmidSecret(scene, secretField) };
  if (field) return { kind: scene.kindOf(field), field };
  if (isSecretPad(scene)) return { kind: 'secret' };
  if (mayBePinPad(scene)) return { kind: 'unsure' };
  const aimed = aimedKind(scene);
  // A tap on "Change password" names no field of the screen that follows.
  return { kind: aimed === 'secret' ? 'unsure' : (aimed ?? (showsSuggestions(scene) ? 'search' : undefined)) };
}

/** What the agent's last tap or shortcut says of the focus, as far as the screen bears it out. */
function aimedKind(scene: Scene): FieldKind | undefined {
  const { field, fieldLabel = '', aimedAt, finds } = scene.memory;
  if (finds && BROWSER.test(scene.app)) return 'search';
  if (field !== 'search') return field;
  // Low on the screen a browser shows only a site's name, so a whole address there is a draft or a link.
  if (aimedAt && isAddress(fieldLabel) && fieldLabel.includes('/') && scene.share(aimedAt).y > 0.2) return undefined;
  const typed = typedLine(scene);
  const composer = scene.lines.some(
    ({ text, rect }) => scene.middle(rect).y > 0.5 && kindNamedBy(text) === 'message' && isPlaceholder(text),
  );
  return composer && !(typed && scene.middle(typed.rect).y < 0.3) && aimedAt ? undefined : field;
}

/** On a page that asks for a secret, the last tap counts only if it named a field that such a page could have as well. */
function kindAmidSecret(scene: Scene, secretField: boolean): Focus['kind'] {
  const { field: aimed, fieldLabel, aimedAt, amidSecret, run } = scene.memory;
  const requests = requestsOn(scene);
  const named = [...scene.lines.map(({ text }) => kindNamedBy(text)), ...scene.fields.map((one) => scene.kindOf(one))];
  if (aimed && aimed !== 'secret' && (named.includes(aimed) || typedLine(scene))) {
    const code = requests.some(({ text }) => /otp|pin/i.test(text) || lexicon.codes().within(wordsOf(text)));
    // A form may move on to its next page by itself, and repeat there what was typed.
    const movedOn = amidSecret === false && run !== '';
    if (aimed !== 'plain' || !(code || movedOn)) return aimed;
  }
  if (secretField || aimed === 'secret') return 'secret';
  const caption = !aimed && amidSecret && fieldLabel !== undefined && meaningOf(fieldLabel).is === 'other';
  const above = caption && aimedAt && requests.every(({ rect }) => rect.top - aimedAt.y > scene.width * 0.08);
  return above || named.some((kind) => kind === 'search' || kind === 'message') ? 'unsure' : 'secret';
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

/** Whether nothing that the owner wrote can be lost from the focused field. */
export function mayErase(scene: Scene, { kind, field }: Focus): boolean {
  if (kind === 'search') return true;
  if (field) return valueIn(field).trim() === '' || scene.memory.wrote(field);
  const { fieldLabel = '', run } = scene.memory;
  if (!kind || kind === 'unsure' || (run && draftOn(scene) !== scene.draft)) return false;
  // With no tree, a field was empty if it was tapped by its placeholder, which goes once something is typed.
  const gone =
    run !== '' && typedLine(scene) !== undefined && !scene.lines.some(({ text }) => text.includes(fieldLabel));
  return gone || (isPlaceholder(fieldLabel) && (kind !== 'plain' || run !== ''));
}
