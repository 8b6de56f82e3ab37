import { inertLine } from '../../common/inert.ts';
import type { Action } from '../../phones/actions.ts';
import { Drawing } from '../../screen/drawing/drawing.ts';
import { holdsMask } from '../../screen/masking.ts';
import type { Bounds, Frame, Reading } from '../../screen/model.ts';
import { type Ask, gravest, type Risk, type Verdict } from '../verdict.ts';
import {
  directionOf,
  judgeDoubleTap,
  judgePinch,
  judgeStroke,
  onlyScrolls,
  type Stroke,
  strokeOf,
} from './gestures.ts';
import { judgeLink } from './links.ts';
import { typedBy } from './memory.ts';
import type { Scene } from './scene.ts';
import { partsOf, withoutReads } from './shell.ts';
import { judgeTap } from './taps.ts';
import { judgeClear, judgePaste, judgeTyping, pressedBy, typingDeed } from './typing.ts';

/** The screen, read only if a verdict depends on it. */
export interface Sight {
  /** Undefined when the screen cannot be read. Each call gives the same scene. */
  scene(): Promise<Scene | undefined>;
  /** The picture of a reading. Undefined when the phone gives none. */
  frameOf(reading: Reading): Promise<Frame | undefined>;
  bounds(): Promise<Bounds | null>;
  /** An earlier reading, which may only be a reason to look. */
  readonly lastSeen: Reading | undefined;
}

/** Keys that move about or change the volume, and chords that only navigate or copy. */
const HARMLESS_KEY =
  /^((shift\+|alt\+|option\+|cmd\+)?(dpad_)?(up|down|left|right)|home|end|back|recents|app_switch|menu|search|esc|escape|power|wakeup|volume_?(up|down)|page_?(up|down)|move_(home|end)|cmd\+([123cfl]|space)|ctrl\+c)$/;

/** What is typed stays out of the record, by the shell as by any other route. Only the prompt shows such a command. */
const MAY_HOLD_SECRET =
  /\binput\b|broadcast|locksettings|-network|clipboard|service call| --?es? |:\/\/|pass|\bpin\b|token/i;

const allow = (deed: string): Verdict => ({ decision: 'allow', deed });

async function onScreen(sight: Sight, deed: string, rule: (scene: Scene) => Verdict): Promise<Verdict> {
  const scene = await sight.scene();
  if (!scene) return { decision: 'ask', risk: 'unknown', deed, because: 'the screen cannot be read' };
  if (scene.drawing) return rule(scene);
  // A tree usually settles the matter, which saves taking a screenshot.
  const verdict = scene.hasPixels ? undefined : rule(scene);
  if (verdict && !(verdict.decision === 'ask' && verdict.blind)) return verdict;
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
  if (HARMLESS_KEY.test(chord)) return allow(deed);
  if (/^((cmd|ctrl)\+(shift\+)?v|paste)$/.test(chord)) return onScreen(sight, deed, judgePaste);
  // Whatever is typed after selecting all replaces it.
  if (/^(cmd|ctrl|alt|option)\+(a|x|delete|backspace)$/.test(chord)) {
    return onScreen(sight, deed, (scene) => judgeClear(scene, `${deed} in a field`));
  }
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
  if (bounds && onlyScrolls(stroke, bounds, sight.lastSeen)) return allow(deed);
  return onScreen(sight, deed, (scene) => judgeStroke(scene, stroke));
}

/** Whether the screen after an action may differ in more than the focused field's text. */
function movesOn(action: Action): boolean {
  const text = action.type === 'text' ? action.text : action.type === 'key' ? typedBy(action.combo) : undefined;
  return text === undefined || /[\t\n]/.test(text);
}

async function judgeShell(sight: Sight, command: string): Promise<Verdict> {
  const all = partsOf(command);
  const parts = withoutReads(all);
  if (all.includes('dump') && (await sight.scene())?.fields.some(({ password, text }) => password && holdsMask(text))) {
    const because = 'A dump would show what is in a password or code field. Read the screen with ui() or observe().';
    return { decision: 'refuse', deed: 'dump the screen', because };
  }
  const verdicts: Verdict[] = [];
  const risks: Risk[] = [];
  let unseen = false;
  for (const part of parts) {
    if (typeof part === 'string') risks.push(part);
    else {
      let looked = false;
      const scene = () => {
        looked = true;
        return sight.scene();
      };
      verdicts.push(await judge(part, { ...sight, scene }));
      // It will meet a screen that an earlier part has changed.
      if (looked && unseen) risks.push('shell');
      if (looked && unseen && part.type !== 'tap') verdicts.push(await judgeText(sight, '\t?'));
    }
    unseen ||= typeof part === 'string' || movesOn(part);
  }
  const refused = verdicts.find((verdict) => verdict.decision === 'refuse');
  if (refused) return refused;
  const asks = verdicts.filter((verdict): verdict is Ask => verdict.decision === 'ask');
  const [only] = parts.length === 1 ? verdicts : [];
  if (only) return only.decision === 'ask' ? { ...only, detail: command } : only;
  const risk = gravest([
    ...risks,
    ...asks.map((ask) => ask.risk),
    asks.length > 1 || (risks.length > 0 && parts.length > 1) ? 'shell' : undefined,
  ]);
  const shown = MAY_HOLD_SECRET.test(command)
    ? `${command
        .trim()
        .split(/[^\w/.-]+/, 2)
        .join(' ')} …`
    : command;
  const deed = `run \`${inertLine(shown, 200)}\``;
  return risk ? { ...asks[0], decision: 'ask', risk, deed, detail: command } : allow(deed);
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
      return judgeShell(sight, action.command);
    case 'openUrl':
      return judgeLink(action.url);
    case 'getClipboard':
      return { decision: 'ask', risk: 'clipboard', deed: 'read the clipboard' };
    case 'launch':
      return allow(`open ${inertLine(action.app, 80)}`);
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
