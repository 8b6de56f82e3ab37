import type { IconName } from '../../screen/icons/names.ts';
import type { Point, Rect } from '../../screen/model.ts';
import type { Ask, Risk } from '../verdict.ts';
import { answerOf, riskOfDeclining } from './answers.ts';
import { readsAsCommand, seemsToAct } from './buttons.ts';
import { callsFromContent } from './calls.ts';
import { commandOf, onlyNarrows, riskOfIds } from './commands.ts';
import { isQuickReply, isSticker, sendsDraft } from './drafts.ts';
import { understood } from './familiar.ts';
import { riskOfIcon } from './glyphs.ts';
import { idNavigates } from './ids.ts';
import { isKey, mayBePinPad } from './keypads.ts';
import { riskBeside } from './label-icons.ts';
import { bareCommandIn, isMeasure, type Meaning, meaningOf, pricesIn, riskOf } from './labels.ts';
import { riskOfAddress } from './links.ts';
import { mayBeMisread, type Scene } from './scene.ts';
import { choosesSetting } from './setting-rows.ts';
import { inShareSheet } from './share-sheet.ts';
import { riskBySigns } from './signs.ts';
import type { Target } from './target.ts';
import { changeOf } from './toggles.ts';

/** Apps whose every yes has one meaning. */
const APP_RISKS: [RegExp, Risk][] = [
  [/permissioncontroller|lbe\.security/, 'permission'],
  [/packageinstaller/, 'install'],
  [/intentresolver/, 'share'],
];

/** Any other icon in a share sheet may be an app's. */
const SHEET_TOOLS: (IconName | undefined)[] = ['close', 'back', 'more', 'search', 'edit', 'copy'];

const GUESS: Finding = {
  risk: 'confirm',
  because: 'it seems to do something, and its effect is not known',
  guessed: true,
};

type Finding = Pick<Ask, 'risk' | 'because' | 'blind' | 'guessed'>;

interface Tap {
  scene: Scene;
  aimed: Target;
  point: Point;
  rect: Rect;
  /** The target's best name, or empty, and what that says. */
  name: string;
  said: Meaning;
}

/** Undefined leaves the tap to the next rule. */
type Rule = (tap: Tap) => Finding | Risk | 'harmless' | undefined;

/** From the surest evidence to the weakest. The first rule that has an answer decides. */
const RULES: Rule[] = [
  byAddress,
  byRole,
  byCommand,
  asReply,
  asContent,
  byMildWord,
  byIdOrApp,
  byPlace,
  byIcon,
  bySigns,
  byForm,
];

/** Why a tap on a target needs consent, or undefined if it does not. */
export function findRisk(scene: Scene, aimed: Target, point: Point, rect: Rect): Finding | undefined {
  const [name = ''] = aimed.names;
  const tap = { scene, aimed, point, rect, name, said: meaningOf(name, aimed.fromPixels) };
  for (const rule of RULES) {
    const answer = rule(tap);
    if (answer === 'harmless') break;
    if (answer) return typeof answer === 'string' ? { risk: answer } : answer;
  }
  return undefined;
}

/** A browser offers what was typed in its address bar as the first of its suggestions. */
function byAddress({ scene: { memory }, aimed, name }: Tap): ReturnType<Rule> {
  const typed = memory.run.trim();
  const offered =
    aimed.role !== 'field' &&
    memory.field === 'search' &&
    /\w\.\w/.test(name) &&
    memory.echoes(name.replace(/(\.\.\.|…).*/, ''));
  return offered ? riskOfAddress(typed) : undefined;
}

function byRole({ scene, aimed, rect, name }: Tap): ReturnType<Rule> {
  const { role } = aimed;
  if (role === 'field' || role === 'nothing') return 'harmless';
  if (role === 'toggle' || role === 'slider') return changeOf(scene, aimed, rect) ?? 'harmless';
  if (role !== 'tab') return undefined;
  // Apps also make a bar of tools from the widget for tabs.
  if (riskOf(name) === 'pay' && pricesIn(name).length > 0) return 'pay';
  const risk = bareCommandIn(name);
  return risk && ['delete', 'leave', 'share'].includes(risk) ? risk : 'harmless';
}

function byCommand({ scene, aimed, rect }: Tap): ReturnType<Rule> {
  const risk = commandOf(scene, aimed, rect);
  return risk && (onlyNarrows(scene, aimed, rect) ? 'harmless' : risk);
}

/** "No, thanks" and "What time?" are replies too. */
function asReply({ scene, aimed, rect, said }: Tap): ReturnType<Rule> {
  if (isSticker(scene, aimed, rect)) return { risk: 'send', because: 'it may be a sticker, which sends itself' };
  const sends = said.is !== 'harmless' && isQuickReply(scene, aimed, rect);
  return sends ? { risk: 'send', because: 'it may be a ready-made reply', guessed: true } : undefined;
}

function asContent({ scene, aimed, point, rect }: Tap): ReturnType<Rule> {
  if (aimed.role !== 'content') return undefined;
  if (choosesSetting(scene, aimed)) return 'setting';
  return callsFromContent(scene, aimed, point, rect) ? 'call' : 'harmless';
}

function byMildWord({ scene, aimed, rect, said }: Tap): ReturnType<Rule> {
  if (said.is === 'decline') return riskOfDeclining(scene, aimed, rect) ?? 'harmless';
  if (choosesSetting(scene, aimed)) return 'setting';
  return said.is === 'harmless' ? 'harmless' : undefined;
}

function byIdOrApp({ scene, aimed, rect }: Tap): ReturnType<Rule> {
  const byApp = APP_RISKS.find(([app]) => app.test(scene.app))?.[1];
  return riskOfIds(scene, aimed, rect) ?? (aimed.role === 'button' || byApp === 'share' ? byApp : undefined);
}

function byPlace({ scene, aimed, point, rect, name, said }: Tap): ReturnType<Rule> {
  if (sendsDraft(scene, aimed, point, said.is))
    return { risk: 'send', because: name ? undefined : 'it has no label and is beside the draft' };
  const leaves = !name && SHEET_TOOLS.includes(aimed.icon);
  if (!leaves && inShareSheet(scene, rect)) return 'share';
  return aimed.role === 'place' ? 'harmless' : undefined;
}

function byIcon({ scene, aimed: { ids, fromPixels, icon }, point, rect, name }: Tap): ReturnType<Rule> {
  if (name) return undefined;
  if (ids.some(idNavigates)) return 'harmless';
  const risk = riskOfIcon(scene, icon, rect);
  if (risk !== 'unknown') return risk ?? 'harmless';
  if (fromPixels && !icon && scene.inSettings && scene.share(point).x > 0.75)
    return { risk: 'setting', because: 'a switch may be there' };
  return { risk: 'unknown', because: 'it has no label', blind: true };
}

function bySigns({ scene, aimed, rect, name, said }: Tap): ReturnType<Rule> {
  if (isKey(name) && mayBePinPad(scene)) return { risk: 'unknown', because: 'the keypad may be for a PIN' };
  const risk =
    riskBySigns(scene, aimed, name, rect) ?? (said.is === 'reply' ? undefined : riskBeside(scene, aimed, name, rect));
  if (risk === 'unknown') return { risk, because: 'it counts for an icon with no label' };
  return risk ?? answerOf(scene, aimed, rect, said.is);
}

function byForm({ scene, aimed, rect, name, said }: Tap): ReturnType<Rule> {
  if (readsAsCommand(scene, aimed, said)) return GUESS;
  if (said.is === 'affirm') return 'harmless';
  const unlisted = said.is === 'other';
  if (aimed.role === 'button' && unlisted && aimed.placed && mayBeMisread(aimed.placed) && !isMeasure(name))
    return { risk: 'unknown', because: 'its label is hard to read' };
  if (!understood(scene, aimed, name)) return { risk: 'unknown', because: 'Phone Harness cannot read its language' };
  return unlisted && seemsToAct(scene, aimed, rect) ? GUESS : undefined;
}
