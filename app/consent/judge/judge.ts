import { inertLine } from '../../common/inert.ts';
import type { Action } from '../../phones/actions.ts';
import { Drawing } from '../../screen/drawing/drawing.ts';
import { holdsMask } from '../../screen/masking.ts';
import { centreOf } from '../../screen/model.ts';
import type { Ask, Verdict } from '../verdict.ts';
import {
  directionOf,
  isLongScroll,
  judgeDoubleTap,
  judgePinch,
  judgeStroke,
  mayActUpright,
  type Stroke,
  strokeOf,
} from './gestures.ts';
import { erases, PASTE, typedBy } from './keys.ts';
import { judgeLink } from './links.ts';
import type { Scene } from './scene.ts';
import { judgeShell } from './shell-line.ts';
import type { Sight } from './sight.ts';
import { judgeTap } from './taps.ts';
import { judgeClear, judgePaste, judgeTyping, pressedBy, typingDeed } from './typing.ts';

/** Keys that move about or change the volume, and chords that only navigate or copy. */
const HARMLESS_KEY =
  /^((alt\+|option\+|cmd\+)?(dpad_)?(up|down|left|right)|home|end|back|recents|app_switch|menu|search|esc|escape|power|wakeup|volume_?(up|down)|page_?(up|down)|move_(home|end)|cmd\+([123cfl]|space)|ctrl\+c)$/;

const allow = (deed: string): Verdict => ({ decision: 'allow', deed });

async function onScreen(sight: Sight, deed: string, rule: (scene: Scene) => Verdict): Promise<Verdict> {
  const scene = await sight.scene();
  if (!scene) return { decision: 'ask', risk: 'unknown', deed, because: 'the screen cannot be read' };
  if (scene.drawing) return rule(scene);
  // A tree usually settles the matter, which saves taking a screenshot.
  const verdict = scene.hasPixels ? undefined : rule(scene);
  if (verdict && !verdict.blind) return verdict;
  const frame = await sight.frameOf(scene.reading);
  scene.drawing = frame && (await Drawing.of(frame));
  return rule(scene);
}

function judgeText(sight: Sight, text: string): Promise<Verdict> {
  const typed = text.replaceAll('\r', '\n').replaceAll('\x7f', '\b');
  return onScreen(sight, typingDeed(typed), (scene) => {
    const verdict = judgeTyping(scene, typed);
    const control = verdict.decision === 'refuse' ? undefined : pressedBy(scene, typed);
    const pressed = control && judgeTap(scene, control, 'press');
    return pressed && (pressed.decision !== 'allow' || /^[\n ]$/.test(typed)) ? pressed : verdict;
  });
}

async function judgeKey(sight: Sight, combo: string): Promise<Verdict> {
  const chord = combo.replace(/\b(command|meta|super)\+/, 'cmd+').replace('control+', 'ctrl+');
  const deed = `press ${inertLine(chord, 40)}`;
  if (/^(dpad_)?(left|right)$/.test(chord) && sight.lastSeen?.hasTree !== false) {
    const scene = await sight.scene();
    const slider = scene?.shown.find(({ element }) => element.focused && /SeekBar|Slider/.test(element.className));
    if (scene && slider) return judgeTap(scene, centreOf(slider.shown), `${deed} on`);
  }
  if (HARMLESS_KEY.test(chord)) return allow(deed);
  if (PASTE.test(chord)) return onScreen(sight, deed, judgePaste);
  // Whatever is typed after selecting replaces what is selected.
  const whole = /^(cmd|ctrl)\+a$/.test(chord);
  if (whole || erases(chord)) return onScreen(sight, deed, (scene) => judgeClear(scene, `${deed} in a field`, whole));
  const text = typedBy(chord);
  // With a modifier, Enter sends even from a field where alone it starts a new line.
  const sends = text === '\n' && /(cmd|ctrl)\+/.test(chord);
  if (text !== undefined && !sends) return judgeText(sight, text);
  return onScreen(sight, deed, (scene) => {
    const typed = judgeTyping(scene, sends ? '\n' : '?');
    if (typed.decision === 'refuse' || (sends && typed.decision === 'ask')) return typed;
    return { decision: 'ask', risk: 'unknown', deed, because: 'its effect is not known', draft: scene.draft };
  });
}

async function judgeSwipe(sight: Sight, stroke: Stroke): Promise<Verdict> {
  const deed = `swipe ${directionOf(stroke)}`;
  const bounds = await sight.bounds();
  if (bounds && isLongScroll(stroke, bounds)) {
    // One reading of a page shows whether it has a swipe to pay or a wheel. An unreadable page may still scroll.
    const seen = sight.lastSeen ?? (await sight.scene())?.reading;
    if (!seen || !mayActUpright(seen, stroke)) return allow(deed);
  }
  return onScreen(sight, deed, (scene) => judgeStroke(scene, stroke));
}

/** A restart loses whatever is being written in that app. */
async function judgeLaunch(sight: Sight, { app, fresh }: Action<'launch'>): Promise<Verdict> {
  const deed = `open ${inertLine(app, 80)}`;
  const scene = fresh ? await sight.scene() : undefined;
  const lost = scene?.app === app && scene.focused ? judgeClear(scene, deed) : undefined;
  return lost?.decision === 'ask' ? { ...lost, because: 'it restarts, and what is not saved is lost' } : allow(deed);
}

/** A script in the sandbox could otherwise read any file on this computer, by copying it over and reading it back. */
function askToPush({ filename, bytes }: Action<'pushFile'>): Ask {
  const size = `${Math.ceil(bytes.length / 1000).toLocaleString('en')} kB`;
  return {
    decision: 'ask',
    risk: 'share',
    deed: `copy "${inertLine(filename, 80)}" (${size}) from this computer to the phone`,
  };
}

function maskIn(action: Action): boolean {
  if (action.type === 'text' || action.type === 'setClipboard') return holdsMask(action.text);
  return action.type === 'openUrl' && holdsMask(action.url);
}

/** What an action would do, going by the screen and never by what the caller says. */
export async function judge(action: Action, sight: Sight): Promise<Verdict> {
  if (maskIn(action)) {
    const because =
      'It stands for a value that is hidden from agents. Call ask_human(reason) to have the owner enter it.';
    return { decision: 'refuse', deed: 'enter a mask', because };
  }
  switch (action.type) {
    case 'tap':
      return onScreen(sight, 'tap', (scene) => judgeTap(scene, action, 'tap'));
    case 'longPress':
      return onScreen(sight, 'long-press', (scene) => judgeTap(scene, action, 'long-press'));
    case 'doubleTap':
      return onScreen(sight, 'double-tap', (scene) => judgeDoubleTap(scene, action));
    case 'drag':
      return judgeSwipe(sight, action);
    case 'scroll':
      return judgeSwipe(sight, strokeOf(action, await sight.bounds()));
    case 'text':
      return judgeText(sight, action.text);
    case 'key':
      return judgeKey(sight, action.combo);
    case 'clear':
      return onScreen(sight, 'clear a field', (scene) => judgeClear(scene, 'clear a field'));
    case 'shell':
      return judgeShell(sight, action.command, judge);
    case 'openUrl':
      return judgeLink(action.url);
    case 'getClipboard':
      return { decision: 'ask', risk: 'clipboard', deed: 'read the clipboard' };
    case 'launch':
      return judgeLaunch(sight, action);
    case 'openSettings':
      return allow('open Settings');
    case 'pushFile':
      return askToPush(action);
    case 'setClipboard':
      return allow('set the clipboard');
    case 'pinch':
      return onScreen(sight, 'pinch', (scene) => judgePinch(scene, action));
    case 'home':
      return allow('go to the home screen');
    case 'back':
      return allow('go back');
    case 'recents':
      return allow('show the recent apps');
    case 'wake':
      return allow('wake the phone');
    case 'rotate':
      return allow('rotate the screen');
    case 'resetInput':
      return allow('reset the phone’s input');
  }
}
