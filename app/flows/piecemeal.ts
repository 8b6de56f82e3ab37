import { afterErasing, typedBy } from '../consent/judge/keys.ts';
import { partsOf, withoutReads } from '../consent/judge/shell.ts';
import type { Action } from '../phones/actions.ts';
import { findPrivate, type PrivateKind } from '../screen/masking.ts';
import type { Reading } from '../screen/model.ts';
import { controlAt, describe, focusedField } from './controls.ts';
import { KEYPAD_REQUEST, showsKeypad } from './secret-entry.ts';
import type { Step, Target } from './trace.ts';

/** What a step entered. */
export interface Entry {
  text: string;
  field?: Target;
  /** By touching the keys of an app's own keypad, which may not take typed text. */
  tapped: boolean;
}

/** Steps in a row that enter text in one place. */
interface Run extends Entry {
  steps: Step[];
}

/** The most digits in a card number, each of which may have a box of its own. */
const MAX_BOXES = 19;
/** A card number that is mistyped, or runs on into its expiry date, fails its checksum. */
const LONG_NUMBER = /(?:\p{Nd}[ -]?){13}/u;

function textOf(part: Action, reading: Reading | undefined): string | undefined {
  if (part.type === 'text') return part.text;
  if (part.type === 'key') return typedBy(part.combo.replace(/^(keycode_)?(numpad_)?(?=\d$)/, ''));
  if (!reading || (part.type !== 'tap' && part.type !== 'doubleTap')) return undefined;
  const control = controlAt(reading, part);
  if (control?.kind === 'field') return undefined;
  const label = control?.label ?? '';
  // Where OCR misses a key or joins a row of them, the place of the tap still tells the digit.
  const unread = /^[\d ]*$/.test(label) && showsKeypad(reading) ? '0' : undefined;
  const digit = /^(\p{Nd})(?:[ ,]*[A-Z+]{1,4})?$/u.exec(label)?.[1] ?? unread;
  return digit?.repeat(part.type === 'tap' ? 1 : 2);
}

/** Undefined for an action that enters nothing, or does anything else as well. */
export function entryOf(action: Action, reading: Reading | undefined): Entry | undefined {
  const parts = action.type === 'shell' ? withoutReads(partsOf(action.command)) : [action];
  const texts = parts.map((part) => (typeof part === 'string' ? undefined : textOf(part, reading)));
  const text = texts.join('');
  if (texts.includes(undefined) || /^[\t\n]*$/.test(text)) return undefined;
  const field = reading && focusedField(reading);
  const tapped = parts.some((part) => typeof part !== 'string' && 'x' in part);
  return { text, field: field && describe(reading, field), tapped };
}

function runsOf(steps: Step[], entries: WeakMap<Step, Entry>): Run[] {
  const runs: Run[] = [];
  for (const [index, step] of steps.entries()) {
    // A typing step grows after it is first recorded.
    const entry = step.do === 'type' ? { text: step.text, field: step.target, tapped: false } : entries.get(step);
    if (!entry) continue;
    const last = runs.at(-1);
    const follows = last && last.steps.at(-1) === steps[index - 1] && !last.text.endsWith('\n');
    if (follows && last.field?.id === entry.field?.id && last.field?.label === entry.field?.label) {
      last.steps.push(step);
      last.text += entry.text;
      last.tapped ||= entry.tapped;
    } else runs.push({ ...entry, steps: [step] });
  }
  return runs;
}

/** The kind of private value that a run gives away, though no one step's text holds it. */
function kindIn({ steps, text }: Run): PrivateKind | undefined {
  if (steps.length === 1 && steps[0]?.do === 'type') return undefined;
  if (LONG_NUMBER.test(text.replaceAll('\b', ''))) return 'card';
  return findPrivate(afterErasing(text))[0]?.kind ?? findPrivate(text)[0]?.kind;
}

/** The runs that share a card number between them, as the boxes for its groups do. */
function sharingCards(runs: Run[]): Run[] {
  return runs.flatMap((first, index) => {
    const opening = afterErasing(first.text);
    let text = opening;
    const sharing = [first];
    for (const next of /\p{Nd}[\s-]*$/u.test(opening) ? runs.slice(index + 1, index + MAX_BOXES) : []) {
      const before = text.length;
      text += afterErasing(next.text);
      sharing.push(next);
      const cards = findPrivate(text, ['card']);
      if (cards.some(({ start, value }) => start < opening.length && start + value.length > before)) return sharing;
    }
    return [];
  });
}

/**
 * Puts one step in place of each run that enters a private value, or part of one, in pieces.
 * `hidden` has those of the new steps whose text must become a parameter.
 */
export function joinPieces(steps: Step[], entries: WeakMap<Step, Entry>) {
  const runs = runsOf(steps, entries);
  const sharing = new Set(sharingCards(runs));
  const hidden = new Map<Step, PrivateKind>();
  const replacements = new Map<Step, Step[]>();
  for (const run of runs) {
    const kind = sharing.has(run) ? 'card' : kindIn(run);
    const [first] = run.steps;
    if (!kind || !first) continue;
    const joined: Step =
      run.tapped && !run.field
        ? { do: 'ask_human', reason: KEYPAD_REQUEST }
        : {
            do: 'type',
            target: run.field,
            text: run.text,
            empty: first.do === 'type' ? first.empty : undefined,
            page: first.page,
          };
    if (joined.do === 'type') hidden.set(joined, kind);
    for (const step of run.steps) replacements.set(step, step === first ? [joined] : []);
  }
  return { steps: steps.flatMap((step) => replacements.get(step) ?? [step]), hidden };
}
