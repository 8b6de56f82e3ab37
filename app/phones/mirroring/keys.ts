import type { Modifier, Step } from '../../../native/desktop/desktop.ts';
import { HarnessError } from '../../common/errors.ts';

export interface Chord {
  modifiers: Modifier[];
  key: string;
}

const MODIFIERS = new Map<string, Modifier>([
  ['cmd', 'cmd'],
  ['shift', 'shift'],
  ['alt', 'alt'],
  ['option', 'alt'],
  ['ctrl', 'ctrl'],
]);
const ALIASES = new Map(Object.entries({ return: 'enter', delete: 'backspace', esc: 'escape' }));
const NAMED = ['enter', 'tab', 'space', 'backspace', 'escape', 'left', 'right', 'up', 'down'];
/** The US layout: each key, and what it gives with Shift. */
const PLAIN = "abcdefghijklmnopqrstuvwxyz1234567890.,/;'[]\\-=`";
const SHIFTED = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()><?:"{}|_+~';

/**
 * The chords that reach the phone, by their modifiers apart from Shift. The rest belong to the Mac: they switch
 * apps, open its Spotlight, close the window, log out. An agent is lent the phone, not the Mac.
 */
const EDITING = 'left|right|up|down|backspace|enter';
const FOR_THE_PHONE: Record<string, RegExp> = {
  '': /./,
  cmd: new RegExp(`^(shift\\+)?(${EDITING}|[abcfgiklnrtuvxz[\\]])$|^[123.]$`),
  alt: new RegExp(`^(shift\\+)?(${EDITING}|.)$`),
  ctrl: /^[abdefhknp]$/,
};

function chordOfCharacter(character: string): Chord | undefined {
  if (character === ' ') return { modifiers: [], key: 'space' };
  if (character.length !== 1) return undefined;
  if (PLAIN.includes(character)) return { modifiers: [], key: character };
  const key = PLAIN[SHIFTED.indexOf(character)];
  return key === undefined ? undefined : { modifiers: ['shift'], key };
}

/** Undefined if any character has no key. */
export function chordsOfText(text: string): Chord[] | undefined {
  const chords = [...text].map(chordOfCharacter);
  return chords.every((chord) => chord !== undefined) ? chords : undefined;
}

export function parseCombo(combo: string): Chord {
  const parts = combo.split(/\+(?!$)/);
  const name = parts.pop() ?? '';
  const named = ALIASES.get(name) ?? name;
  const base = NAMED.includes(named) ? { modifiers: [], key: named } : chordOfCharacter(name);
  if (!base) {
    throw new HarnessError('BadArgument', `unknown key '${name}'. Use one character, or one of ${NAMED.join(', ')}.`);
  }
  const given = parts.map((part) => {
    const modifier = MODIFIERS.get(part);
    if (modifier) return modifier;
    throw new HarnessError('BadArgument', `unknown modifier '${part}'. Use cmd, shift, alt or ctrl.`);
  });
  const modifiers = [...new Set([...given, ...base.modifiers])];
  const allowed = FOR_THE_PHONE[modifiers.filter((modifier) => modifier !== 'shift').join('+')];
  if (!allowed?.test(`${modifiers.includes('shift') ? 'shift+' : ''}${base.key}`)) {
    throw new HarnessError(
      'BadArgument',
      `'${combo}' is not sent, because the Mac could take it in place of the iPhone. Use home(), app_switcher() or open_app() to get about.`,
    );
  }
  return { modifiers, key: base.key };
}

const EDGE_MS = 20;
/** The phone drops a Backspace that follows another too soon. */
const BACKSPACE_GAP_MS = 250;

/** The app forwards key codes and ignores flags, so each modifier is a real key that goes down first and up last. */
export function keySteps(chords: Chord[], gapMs = 0): Step[] {
  const steps: Step[] = [{ type: 'keys-begin', pauseMs: 0 }];
  for (const [index, { modifiers, key }] of chords.entries()) {
    const edge = (name: string, down: boolean, count: number) => ({
      type: 'key' as const,
      key: name,
      down,
      held: modifiers.slice(0, count),
      pauseMs: EDGE_MS,
    });
    const edges = [
      ...modifiers.map((modifier, at) => edge(modifier, true, at + 1)),
      edge(key, true, modifiers.length),
      edge(key, false, modifiers.length),
      ...modifiers.map((modifier, at) => edge(modifier, false, at)).reverse(),
    ];
    const last = edges.at(-1) as Step;
    last.pauseMs += key === 'backspace' && chords[index + 1]?.key === key ? Math.max(gapMs, BACKSPACE_GAP_MS) : gapMs;
    steps.push(...edges);
  }
  return steps;
}
