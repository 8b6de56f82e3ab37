import { inertLine } from '../../common/inert.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { IconName } from '../../screen/icons/names.ts';
import { contains, labelOf, type Point, type Rect } from '../../screen/model.ts';
import { asksForSecret, wantsSecret } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import type { Risk, Verdict } from '../verdict.ts';
import { answerOf } from './answers.ts';
import { seemsToAct } from './buttons.ts';
import { commandOf, onlyNarrows, opensPicker, riskOfIds } from './commands.ts';
import { isPlain, riskOfIcon } from './glyphs.ts';
import { riskBeside } from './label-icons.ts';
import { hasForeignLetters, idNavigates, isFamiliar, isMeasure, type Meaning, meaningOf } from './labels.ts';
import { pixelTarget } from './pixel-target.ts';
import { type Scene, TOP_BAR } from './scene.ts';
import { choosesSetting } from './setting-rows.ts';
import { inShareSheet } from './share-sheet.ts';
import { redials, riskBySigns } from './signs.ts';
import { askAbout, besideDraft } from './surroundings.ts';
import type { Target } from './target.ts';
import { changeOf } from './toggles.ts';
import { ancestry, treeTargets, under } from './tree-target.ts';
import { judgePaste, judgeTyping, secretRefusal } from './typing.ts';

/** Apps whose every yes has one meaning. */
const APP_RISKS: [RegExp, Risk][] = [
  [/permissioncontroller|lbe\.security/, 'permission'],
  [/packageinstaller/, 'install'],
  [/intentresolver/, 'share'],
];

const ARROWS: IconName[] = ['back', 'right-arrow', 'next-chevron', 'up-arrow', 'play', 'skip', 'reply', 'mail', 'chat'];

/** Below this confidence, OCR may have turned a command into nonsense. */
const MISREAD = 0.6;

const SEEMS_TO_ACT = 'it seems to do something, and its effect is not known';

interface Finding {
  risk: Risk;
  because?: string;
  blind?: boolean;
}

export function targetsAt(scene: Scene, point: Point): Target[] {
  return scene.reading.hasTree ? treeTargets(scene, point) : [pixelTarget(scene, point)];
}

export function nameOf({ names: [name], role, icon }: Target): string {
  // A card number could be read back from the digits tapped.
  if (name && /^\p{Nd}$/u.test(name)) return 'a digit';
  if (name) return `"${inertLine(name, 60)}"`;
  if (icon && role !== 'toggle' && !['other', 'text', 'photo', 'thing'].includes(icon))
    return `the ${icon.replace('-', ' ')} icon`;
  return (
    { field: 'a text field', toggle: 'a switch', slider: 'a slider', button: 'a control' }[role as string] ??
    'the screen'
  );
}

/** A fingertip's worth of the screen, to ring when there is no element. */
export function spotAt(scene: Scene, { x, y }: Point): Rect {
  const radius = Math.min(scene.width, scene.height) * 0.05;
  return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
}

/** `verb` is how the finger lands: `tap`, `long-press`. */
export function judgeTap(scene: Scene, point: Point, verb: string): Verdict {
  const { keyboard } = scene.reading;
  if (keyboard && contains(keyboard, point)) return judgeKeyboardTap(scene, point, keyboard);
  // A backdrop cannot be what hides a control.
  const backdrop = ({ fromPixels, names, rect }: Target) =>
    fromPixels ? names.length === 0 : rect && heightOf(rect) > scene.height * 0.8;
  const targets = targetsAt(scene, point);
  const verdicts = targets
    .filter((aimed, place) => place === 0 || !(backdrop(aimed) || scrollsUnder(scene, aimed, targets[0] as Target)))
    .map((aimed) => judgeTarget(scene, aimed, point, verb));
  const [likeliest] = verdicts as [Verdict];
  // A control that may be hidden counts only if it is plainly risky.
  const plain = verdicts.find(
    (verdict) => verdict.decision === 'ask' && verdict.risk !== 'unknown' && verdict.because !== SEEMS_TO_ACT,
  );
  return likeliest.decision === 'allow' && plain ? plain : likeliest;
}

/** A page's list passes under its bars and floating buttons. A drawer, which is narrower, may lie over them. */
function scrollsUnder(scene: Scene, { placed }: Target, { placed: over }: Target): boolean {
  const list = ancestry(placed?.parent).findLast(
    ({ element }) => element.scrollable || /Recycler|ListView/.test(element.className),
  );
  if (!list || !over || over.index < list.end) return false;
  return heightOf(over.shown) < scene.height * 0.3 && widthOf(list.shown) > scene.width * 0.9;
}

function judgeKeyboardTap(scene: Scene, point: Point, frame: Rect): Verdict {
  const key = under(scene, point).findLast(({ inKeyboard, element }) => inKeyboard && labelOf(element));
  const name = key && labelOf(key.element);
  const corner = point.x > frame.right - widthOf(frame) * 0.25 && point.y > frame.top * 0.45 + frame.bottom * 0.55;
  const lettered = name !== undefined && /^(.|space|shift|more|numbers|emoji|next keyboard)$/iu.test(name);
  const typed = /^(delete|backspace)$/i.test(name ?? '') ? '\b' : corner && !lettered ? '\n' : '?';
  const enter = name && /^(send|return|enter|go|done|search|join)$/i.test(name);
  const verdict = judgeTyping(scene, enter ? '\n' : typed);
  // Which key it was is part of what is being typed, so it stays out of the record.
  const deed = enter || typed === '\n' ? 'tap the keyboard’s Enter key' : 'tap a key of the keyboard';
  return { ...verdict, deed, target: spotAt(scene, point), ...(verdict.decision === 'ask' && { draft: scene.draft }) };
}

function judgeTarget(scene: Scene, aimed: Target, point: Point, verb: string): Verdict {
  const rect = aimed.rect ?? spotAt(scene, point);
  const [label] = aimed.names;
  const described = { deed: `${verb} ${nameOf(aimed)}`, target: rect, label };
  if (entersSecret(scene, aimed, point)) return secretRefusal(`${verb} a key`);
  if (label && aimed.role !== 'content' && lexicon.paste().at(wordsOf(label)))
    return { ...judgePaste(scene), ...described };
  const finding = findRisk(scene, aimed, point, rect);
  return finding ? askAbout(scene, aimed, rect, { ...described, ...finding }) : { decision: 'allow', ...described };
}

/** A key of an app's own PIN pad. OCR often misses lone digits, so there any blank spot low on the screen counts. */
function entersSecret(scene: Scene, { names: [name], role, fromPixels }: Target, point: Point): boolean {
  if (role === 'field' || role === 'nothing' || (!name && scene.share(point).y < TOP_BAR)) return false;
  // Some banks put two digits on each key.
  const isKey = (text: string) => /^\p{Nd}([\s,]*[A-Z]{3,4}| ?(\p{L}{1,2}|[-/]) ?\p{Nd})?$/u.test(text);
  if (name === undefined ? !fromPixels : !isKey(name) && !/^(ABC|DEF|GHI|JKL|MNO|PQRS|TUV|WXYZ)$/.test(name))
    return false;
  const pad = new Set(scene.lines.map(({ text }) => text).filter(isKey)).size >= 5;
  if (pad) return wantsSecret(scene.reading.elements);
  const asked = scene.lines.filter(({ text }) => asksForSecret(text) && lexicon.enter().within(wordsOf(text)));
  return fromPixels && asked.some(({ rect }) => point.y > rect.bottom + scene.height * 0.12);
}

function findRisk(scene: Scene, aimed: Target, point: Point, rect: Rect): Finding | undefined {
  const { role, names, fromPixels } = aimed;
  if (role === 'field' || role === 'tab' || role === 'nothing') return undefined;
  if (role === 'toggle' || role === 'slider') {
    const risk = changeOf(scene, aimed, rect);
    return risk && { risk };
  }
  const commanded = commandOf(scene, aimed);
  if (commanded) return onlyNarrows(scene, aimed, rect) ? undefined : { risk: commanded };
  if (role === 'content' && choosesSetting(scene, aimed)) return { risk: 'setting' };
  if (role === 'content') return redials(scene, rect) ? { risk: 'call' } : undefined;

  const [name] = names;
  const meaning = meaningOf(name ?? '', fromPixels).is;
  if (meaning === 'decline') return undefined;
  if (choosesSetting(scene, aimed)) return { risk: 'setting' };
  if (meaning === 'harmless') return undefined;
  const byId = riskOfIds(scene, aimed, rect);
  const byApp = APP_RISKS.find(([app]) => app.test(scene.app))?.[1];
  const told = byId ?? (role === 'button' || byApp === 'share' ? byApp : undefined);
  if (told) return { risk: told };
  if (sendsDraft(scene, aimed, point, meaning))
    return { risk: 'send', because: name ? undefined : 'it has no label and is beside the draft' };
  const leaves = !name && (isPlain(aimed.icon) || aimed.icon === 'close');
  if (!leaves && inShareSheet(scene, rect)) return { risk: 'share' };
  if (role === 'place') return undefined;
  if (name === undefined) return unlabelled(scene, aimed, point, rect);
  const signed = riskBySigns(scene, aimed, name, rect);
  if (signed) return { risk: signed };
  const pictured = meaning !== 'reply' ? riskBeside(scene, aimed, name, rect) : undefined;
  if (pictured)
    return { risk: pictured, because: pictured === 'unknown' ? 'it counts for an icon with no label' : undefined };
  const answered = answerOf(scene, aimed, rect, meaning);
  if (answered) return { risk: answered };
  if (meaning === 'affirm') return undefined;
  if (role === 'button' && meaning === 'other' && (aimed.placed?.element.confidence ?? 1) < MISREAD && !isMeasure(name))
    return { risk: 'unknown', because: 'its label is hard to read' };
  if (!understood(scene, aimed, name)) return { risk: 'unknown', because: 'Phone Harness cannot read its language' };
  const unlisted = meaning === 'other' && seemsToAct(scene, aimed, rect);
  return unlisted ? { risk: 'confirm', because: SEEMS_TO_ACT } : undefined;
}

function sendsDraft(scene: Scene, aimed: Target, point: Point, meaning: Meaning['is']): boolean {
  const { role, ids, icon, fromPixels, names } = aimed;
  const [name] = names;
  if (role === 'place' && (name || !fromPixels)) return false;
  if (name) return meaning === 'reply' ? Boolean(scene.draft) : besideDraft(scene, point) && !opensPicker(name);
  if (ids.some((id) => /attach|emoji|camera|sticker/i.test(id))) return false;
  // An icon's looks never excuse it beside a draft. Elsewhere on that page, many an arrow is Send.
  const points = icon !== undefined && ARROWS.includes(icon) && scene.share(point).x > 0.75;
  return besideDraft(scene, point) || (points && Boolean(scene.draft));
}

function unlabelled(scene: Scene, { ids, fromPixels, icon }: Target, point: Point, rect: Rect): Finding | undefined {
  if (ids.some(idNavigates)) return undefined;
  const risk = riskOfIcon(scene, icon, rect);
  if (risk !== 'unknown') return risk && { risk };
  if (fromPixels && !icon && scene.inSettings && scene.share(point).x > 0.75) {
    return { risk: 'setting', because: 'a switch may be there' };
  }
  return { risk: 'unknown', because: 'it has no label', blind: true };
}

function understood(scene: Scene, { role, fromPixels, plate }: Target, name: string): boolean {
  if (!/\p{L}/u.test(name)) return /\p{N}|^[-+×÷=.,%*#<>‹›←✕↻]$/u.test(name);
  if (isFamiliar(name) || isMeasure(name)) return true;
  const foreign = hasForeignLetters(name);
  // Lists are full of names, which are in no language.
  const proper = !foreign && /^(\p{Lu}[\p{L}'’.-]*\s?){2,4}$/u.test(name) && lengthOf(wordsOf(name)) >= 2;
  const { familiarity } = scene;
  if (role !== 'button') return proper || familiarity >= (foreign ? 0.3 : 0.04);
  const bare = fromPixels && !plate && proper;
  return !foreign && familiarity >= (bare ? 0.04 : fromPixels ? 0.12 : 0.15);
}
