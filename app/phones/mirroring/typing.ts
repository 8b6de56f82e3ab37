import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { sleep } from '../../common/time.ts';
import { approvedSetting } from '../../consent/services.ts';
import type { Screen } from '../../screen/screen.ts';
import type { Action } from '../actions.ts';
import { type Chord, chordsOfText, keySteps, parseCombo } from './keys.ts';
import { mirror } from './mirror.ts';
import { canReadBack, readBack } from './read-back.ts';
import { iosSettings } from './settings.ts';

/** The Mac needs this long to offer a new clipboard to the phone. */
const OFFER_MS = 150;
const ARRIVAL_MS = 3000;
/** So little text may look like the caret blinking. */
const FAINT = /^\s*[!-~]{0,2}\s*$/;
const FAINT_ARRIVAL_MS = 600;
/** A caret beside a letter changes how it is read, so these fall on both phases of its blink. */
const READ_BACKS = 6;
const READ_BACK_GAP_MS = 350;
const MAX_SETTLE_SECONDS = 30;

/** Undefined if the clipboard is not put back. The owner approves both settings: too soon, the phone pastes their text. */
export async function restoreDelayMs(services: Services, signal: AbortSignal): Promise<number | undefined> {
  if (!(await approvedSetting(services, iosSettings.restoreClipboard, signal))) return undefined;
  return Math.min(await approvedSetting(services, iosSettings.pasteSettle, signal), MAX_SETTLE_SECONDS) * 1000;
}

export type Keyboard = ReturnType<typeof keyboard>;

export function keyboard(services: Services, screen: () => Screen) {
  const window = services.use(mirror);
  const { desktop } = window;
  let lastPasted: string | undefined;

  async function press(chords: Chord[], signal: AbortSignal, gapMs = 0): Promise<void> {
    await window.play(await window.live(), await window.delivery(), keySteps(chords, gapMs), signal);
  }

  const lines = async (signal: AbortSignal) => (await screen().read({ signal })).elements.map(({ text }) => text);

  /** The picture also changes for the phone's own "Pasting…" notice, so the text gets some time to follow. */
  async function verify(paste: Omit<Parameters<typeof readBack>[0], 'after'>, signal: AbortSignal): Promise<void> {
    let found: ReturnType<typeof readBack> | undefined;
    for (let tries = 0; tries < READ_BACKS && found !== 'same'; tries++) {
      if (tries > 0) await sleep(READ_BACK_GAP_MS, signal);
      found = readBack({ ...paste, after: await lines(signal) });
    }
    if (found !== 'other') return;
    throw new HarnessError(
      'PhoneError',
      'The iPhone shows other text than was pasted, perhaps from its own clipboard. Nothing after it was typed. Look at the field, erase what is wrong, and type again, if need be with keystrokes=True.',
    );
  }

  /** Waits for the text to show, so that the clipboard is not changed again before the phone has fetched it. */
  async function paste(text: string, signal: AbortSignal): Promise<void> {
    const earlier = lastPasted;
    lastPasted = text;
    await desktop.setClipboard(text);
    const [shown] = await Promise.all([canReadBack(text) && lines(signal), sleep(OFFER_MS, signal)]);
    const before = await window.glance();
    if ((await desktop.clipboard()) !== text) {
      throw new HarnessError(
        'PhoneError',
        "Nothing was pasted, because another app changed the Mac's clipboard. Try again.",
      );
    }
    await press([parseCombo('cmd+v')], signal);
    const faint = FAINT.test(text);
    if (!(await window.changeFrom(before, faint ? FAINT_ARRIVAL_MS : ARRIVAL_MS, signal)) && !faint) {
      throw new HarnessError(
        'PhoneError',
        'The pasted text did not show on the iPhone. Look at the screen and tap a field first. Pasting needs Handoff on both devices; without it, pass keystrokes=True.',
      );
    }
    if (shown) await verify({ text, earlier, before: shown }, signal);
  }

  /** Pastes, since keystrokes pass through autocorrect and the phone's keyboard layout. What has no key is always pasted. */
  async function type({ text, delayMs, keystrokes }: Omit<Action<'text'>, 'type'>, signal: AbortSignal) {
    await window.live();
    const delayBeforeRestore = await restoreDelayMs(services, signal);
    const kept = delayBeforeRestore === undefined ? null : await desktop.clipboard();
    let pasted: string | undefined;
    for (const piece of text.match(/[\n\b]+|[^\n\b]+/g) ?? []) {
      const chords = /^[\n\b]/.test(piece)
        ? [...piece].map((character) => parseCombo(character === '\n' ? 'enter' : 'backspace'))
        : keystrokes && chordsOfText(piece);
      if (chords) await press(chords, signal, delayMs);
      else {
        pasted = piece;
        await paste(piece, signal);
      }
    }
    // After a failure nothing is put back: the paste may still be on its way, and would take the person's own text.
    if (kept === null || pasted === undefined) return;
    await sleep(delayBeforeRestore ?? 0, signal);
    if ((await desktop.clipboard()) === pasted) await desktop.setClipboard(kept);
  }

  return { type, press: (combos: string[], signal: AbortSignal) => press(combos.map(parseCombo), signal) };
}
