import { z } from 'zod';
import { clampTo } from '../../calls/aim.ts';
import { HarnessError } from '../../common/errors.ts';
import { quoted } from '../../screen/match.ts';
import type { Bounds, Point } from '../../screen/model.ts';
import type { Action, Hands, Orientation } from '../actions.ts';
import { type Apps, SETTINGS_APP } from './apps.ts';
import { ignored, type WdaClient } from './client.ts';
import { activeApp, alertText, findElement, focusedField, SPRINGBOARD, statusOf } from './queries.ts';

const TAP_MS = 50;
const SCROLL_MS = 400;
/** A finger that rests before it lifts leaves no speed behind. */
const REST_MS = 200;
/** A touch that starts nearer the edge is one of the system's own gestures. */
const EDGE_MARGIN = 0.06;
/** The phone types 60 characters a second and cannot be interrupted, so Stop and Pause take effect between pieces. */
const TYPING_PIECE = 10;

const KEY_TEXT = new Map(
  Object.entries({ enter: '\n', return: '\n', tab: '\t', space: ' ', backspace: '\b', delete: '\b' }),
);
const BUTTONS = ['home', 'volumeup', 'volumedown'];
const ORIENTATIONS: Record<Orientation, string> = {
  portrait: 'PORTRAIT',
  landscape_left: 'LANDSCAPE',
  landscape_right: 'UIA_DEVICE_ORIENTATION_LANDSCAPERIGHT',
};

type Item = { type: string; duration?: number } & Partial<Point>;

const pause = (duration: number): Item => ({ type: 'pause', duration });
const move = ({ x, y }: Point, duration: number): Item => ({ type: 'pointerMove', x, y, duration });
/** The first move has no duration, since WebDriverAgent puts the finger down where it ends. */
const stroke = (from: Point, ...middle: Item[]): Item[] => [
  move(from, 0),
  { type: 'pointerDown' },
  ...middle,
  { type: 'pointerUp' },
];

function textOfKey(combo: string): string {
  const text = KEY_TEXT.get(combo) ?? ([...combo].length === 1 ? combo : undefined);
  if (text !== undefined) return text;
  const known = [...KEY_TEXT.keys(), ...BUTTONS].join(', ');
  throw new HarnessError('Unsupported', `wda cannot press ${quoted(combo)}. It has single characters and ${known}.`);
}

export function vet(action: Action): void {
  if (action.type === 'key' && !BUTTONS.includes(action.combo)) textOfKey(action.combo);
  if (action.type === 'openSettings' && action.section !== 'settings') {
    throw new HarnessError('Unsupported', 'wda cannot open a section of Settings. Call open_settings(), then tap it.');
  }
}

export function handsOf(wda: WdaClient, apps: Apps, measure: (signal: AbortSignal) => Promise<Bounds>): Hands {
  /** The phone plays the whole gesture, so its fingers lift even if we stop waiting. */
  function touch(fingers: Item[][], signal: AbortSignal): Promise<void> {
    const actions = fingers.map((items, index) => ({
      type: 'pointer',
      id: `finger${index + 1}`,
      parameters: { pointerType: 'touch' },
      actions: items,
    }));
    const takesMs = fingers.flat().reduce((sum, { duration = 0 }) => sum + duration, 0);
    return wda.post('/actions', { actions }, signal, takesMs);
  }

  const noField = () => new HarnessError('PhoneError', 'No text field has the focus on the iPhone. Tap one first.');
  const home = async (signal: AbortSignal) =>
    void (await wda.plain('/wda/homescreen', { body: {}, reply: ignored }, signal));

  async function type(text: string, signal: AbortSignal): Promise<void> {
    // With no caret anywhere the phone drops the keys and reports success.
    const caret =
      (await focusedField(wda, signal)) ?? (await findElement(wda, 'type == "XCUIElementTypeKeyboard"', signal));
    if (!caret) throw noField();
    const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
    for (let at = 0; at < characters.length; at += TYPING_PIECE) {
      await wda.post('/wda/keys', { value: characters.slice(at, at + TYPING_PIECE) }, signal);
    }
  }

  /** A real iPhone gives its clipboard only to the app in front. */
  async function withRunnerInFront<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const { ios, build } = await statusOf(wda, signal);
    if (ios?.simulatorVersion) return work();
    const runner = build?.productBundleIdentifier ?? 'com.facebook.WebDriverAgentRunner';
    const before = await activeApp(wda, signal);
    const activate = (bundleId: string, until: AbortSignal) => wda.post('/wda/apps/activate', { bundleId }, until);
    await activate(runner.replace(/(\.xctrunner)?$/, '.xctrunner'), signal);
    try {
      return await work();
    } finally {
      const evenIfCancelled = new AbortController().signal;
      await (before === SPRINGBOARD ? home(evenIfCancelled) : activate(before, evenIfCancelled));
    }
  }

  return {
    tap: (at, signal) => touch([stroke(at, pause(TAP_MS))], signal),
    doubleTap: (at, signal) =>
      touch([[...stroke(at, pause(TAP_MS)), pause(TAP_MS), ...stroke(at, pause(TAP_MS)).slice(1)]], signal),
    longPress: (action, signal) => touch([stroke(action, pause(action.durationMs))], signal),
    drag: ({ from, to, durationMs }, signal) => touch([stroke(from, move(to, Math.max(1, durationMs)))], signal),
    async scroll({ x, y, dx, dy }, signal) {
      const bounds = await measure(signal);
      const end = (side: number) => clampTo(bounds, { x: x + (side * dx) / 2, y: y + (side * dy) / 2 }, EDGE_MARGIN);
      const [from, to] = [end(-1), end(1)];
      // A stroke within the touch slop would land as a tap.
      if (Math.hypot(to.x - from.x, to.y - from.y) < 12) return { moved: false };
      await touch([stroke(from, move(to, SCROLL_MS), move(to, REST_MS))], signal);
      return undefined;
    },
    pinch({ x, y, fromSpan, toSpan, durationMs }, signal) {
      const finger = (side: number) =>
        stroke({ x: x + (side * fromSpan) / 2, y }, move({ x: x + (side * toSpan) / 2, y }, Math.max(1, durationMs)));
      return touch([finger(-1), finger(1)], signal);
    },
    key: ({ combo }, signal) =>
      BUTTONS.includes(combo) ? wda.post('/wda/pressButton', { name: combo }, signal) : type(textOfKey(combo), signal),
    text: ({ text }, signal) => type(text, signal),
    async clear(_, signal) {
      const field = await focusedField(wda, signal);
      if (!field) throw noField();
      await wda.post(`/element/${field.ELEMENT}/clear`, {}, signal);
    },
    home: (_, signal) => home(signal),
    launch: ({ app, fresh }, signal) => apps.launch(app, fresh, signal),
    async openUrl({ url }, signal) {
      await wda.post('/url', { url }, signal);
      return activeApp(wda, signal);
    },
    openSettings: async (_, signal) => void (await apps.launch(SETTINGS_APP, false, signal)),
    async getClipboard(_, signal) {
      // To get past "Allow Paste", WebDriverAgent accepts whichever alert is up.
      if ((await alertText(wda, signal)) !== undefined) {
        throw new HarnessError(
          'PhoneNotReady',
          'An alert is showing on the iPhone. Answer it before reading the clipboard.',
        );
      }
      const request = { body: { contentType: 'plaintext' }, reply: z.string() };
      const encoded = await withRunnerInFront(() => wda.send('/wda/getPasteboard', request, signal), signal);
      return Buffer.from(encoded, 'base64').toString();
    },
    setClipboard({ text }, signal) {
      const body = { contentType: 'plaintext', content: Buffer.from(text).toString('base64') };
      return withRunnerInFront(() => wda.post('/wda/setPasteboard', body, signal), signal);
    },
    async rotate({ to }, signal) {
      const before = await wda.send('/orientation', { reply: z.string() }, signal);
      await wda.post('/orientation', { orientation: ORIENTATIONS[to] }, signal);
      return { orientation: to, turned: before !== ORIENTATIONS[to] };
    },
  };
}
