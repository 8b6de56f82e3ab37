import { clampTo } from '../../calls/aim.ts';
import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Bounds, Point, Tree } from '../../screen/model.ts';
import type { Hands } from '../actions.ts';
import type { StockEyes } from './eyes.ts';
import { KEY_CODES, keyCodeOf } from './keys.ts';
import type { AdbLink } from './link.ts';
import { erasingCommands, isGarbled, typingCommands } from './typing.ts';

const TIMEOUT_MS = 60_000;
const LIFT_TIMEOUT_MS = 3000;
const COMMANDS_PER_LINE = 4;
// The system's own swipes begin at the edges.
const EDGE = 0.06;
const LEAST_TRAVEL = 0.03;
const MAX_MOVES = 10;
// Before Android 12 each `input` starts a Java process, so a touch made of several would become a long press.
const QUICK_INPUT_SDK = 31;
// From Android 13 `keycombination` holds its modifiers.
const CHORD_SDK = 33;
const SELECT_ALL = `input keycombination 113 ${keyCodeOf('a')}`;

const at = ({ x, y }: Point) => `${Math.trunc(x)} ${Math.trunc(y)}`;
const focusedField = (tree: Tree) => tree.elements.find(({ focused, editable }) => focused && editable);
const swipe = (from: Point, to: Point, ms: number) => `input swipe ${at(from)} ${at(to)} ${Math.round(ms)}`;

export function injectionDenied(): HarnessError {
  return new HarnessError(
    'PhoneNotReady',
    'The phone refuses input from a computer. In Developer options turn on "USB debugging (Security settings)" ' +
      'on a Xiaomi, or "Disable permission monitoring" on an Oppo, OnePlus or Realme, then restart the phone.',
  );
}

/** Where a scrolling finger comes down and lifts. Throws if it would move so little as to be a tap. */
export function scrollEnds(bounds: Bounds, { x, y, dx, dy }: Point & { dx: number; dy: number }) {
  const from = clampTo(bounds, { x: x - dx / 2, y: y - dy / 2 }, EDGE);
  const to = clampTo(bounds, { x: x + dx / 2, y: y + dy / 2 }, EDGE);
  const travel = Math.hypot(to.x - from.x, to.y - from.y);
  if (travel >= Math.min(bounds.w, bounds.h) * LEAST_TRAVEL) return { from, to, travel };
  const advice = 'Scroll by more, or further from the edge.';
  throw new HarnessError('BadArgument', `A scroll of ${Math.round(travel)} pixels would act as a tap. ${advice}`);
}

/** Touches, keys and text through the phone's `input` command. */
export function stockInput(link: AdbLink, eyes: StockEyes, sdk: number): Hands {
  async function send(command: string, signal: AbortSignal, lastsMs = 0): Promise<void> {
    const { stdout, stderr, exitCode } = await link.shell(command, signal, TIMEOUT_MS + lastsMs);
    const said = `${stderr}${stdout}`;
    if (said.includes('INJECT_EVENTS')) throw injectionDenied();
    if (exitCode !== 0 || /^Error:/m.test(said)) {
      throw new HarnessError('PhoneError', `The phone did not take the input: ${inertLine(said) || exitCode}`);
    }
  }

  /** The shell ignores the hang-up of an unplug, so it runs on and lifts the finger by itself. */
  async function gesture(command: string, lastsMs: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    try {
      await send(`trap '' HUP; ${command}`, signal, lastsMs);
    } catch (error) {
      if (signal.aborted && sdk >= QUICK_INPUT_SDK) {
        await link.shell('input motionevent CANCEL 0 0', AbortSignal.timeout(LIFT_TIMEOUT_MS)).catch(() => {});
      }
      throw error;
    }
  }

  async function sendAll(commands: string[], signal: AbortSignal): Promise<void> {
    for (let index = 0; index < commands.length; index += COMMANDS_PER_LINE) {
      await send(commands.slice(index, index + COMMANDS_PER_LINE).join(' && '), signal);
    }
  }

  const press = (code: number, signal: AbortSignal) => send(`input keyevent ${code}`, signal);

  return {
    tap: (point, signal) => send(`input tap ${at(point)}`, signal),
    // Side by side, so that the time `input` takes to start does not come between the taps.
    doubleTap: (point, signal) => send(`input tap ${at(point)} & sleep 0.1; input tap ${at(point)} && wait`, signal),
    longPress: (press, signal) => gesture(swipe(press, press, press.durationMs), press.durationMs, signal),
    drag: ({ from, to, durationMs }, signal) => gesture(swipe(from, to, durationMs), durationMs, signal),

    async scroll(action, signal) {
      const { from, to, travel } = scrollEnds(eyes.boundsOf((await eyes.statusForUse(true, signal)).size), action);
      if (sdk < QUICK_INPUT_SDK) {
        const slowMs = Math.max(600, 4 * travel);
        return gesture(swipe(from, to, slowMs), slowMs, signal);
      }
      const count = Math.min(Math.max(2, action.steps), MAX_MOVES);
      const moves = Array.from({ length: count }, (_, index) => {
        const share = (index + 1) / count;
        return `input motionevent MOVE ${at({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share })}`;
      });
      // The finger rests before it lifts, so the list does not fling.
      const touch = [`input motionevent DOWN ${at(from)}`, ...moves, 'sleep 0.15', `input motionevent UP ${at(to)}`];
      return gesture(touch.join(' && '), 0, signal);
    },

    key: async ({ combo }, signal) => press(keyCodeOf(combo), signal),
    home: (_, signal) => press(KEY_CODES.home, signal),
    back: (_, signal) => press(KEY_CODES.back, signal),
    recents: (_, signal) => press(KEY_CODES.recents, signal),

    async text({ text }, signal) {
      await sendAll(typingCommands(text), signal);
      // The keys pass through the person's keyboard app, which can reorder them. Editing keys leave nothing to compare.
      if (/[\n\t\b]/.test(text) || text.length < 2) return;
      const after = await eyes.tree(signal).catch((error) => {
        if (!isError(error, 'TreeUnavailable')) throw error;
      });
      const field = after && focusedField(after);
      if (field && isGarbled(field, text)) {
        const advice = 'Read the screen, then type it again with replace=True.';
        throw new HarnessError('PhoneError', `The text was typed, but the field does not show it as sent. ${advice}`);
      }
    },

    async clear(_, signal) {
      // Outside a text field these keys would select and delete the rows of a list.
      const field = focusedField(await eyes.recentTree(signal));
      if (!field) throw new HarnessError('ElementNotFoundError', 'No text field has the focus. Tap one first.');
      if (field.text === '') return;
      const selectAll = [SELECT_ALL, `input keyevent ${KEY_CODES.backspace}`];
      await sendAll(sdk >= CHORD_SDK ? selectAll : erasingCommands(field.text.length), signal);
    },
  };
}
