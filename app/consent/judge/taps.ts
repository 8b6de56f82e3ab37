import { inertLine } from '../../common/inert.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import { contains, labelOf, type Point, type Rect } from '../../screen/model.ts';
import { asksForSecret, wantsSecret } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import { gravest, type Risk, type Verdict } from '../verdict.ts';
import { answerOf, seemsToAct } from './answers.ts';
import {
  hasForeignLetters,
  idNarrows,
  idNavigates,
  isFamiliar,
  isPhoneNumber,
  isPrice,
  isQuestion,
  meaningOf,
  pricesIn,
  riskOf,
  riskOfId,
} from './labels.ts';
import { pixelTarget } from './pixel-target.ts';
import { type Scene, sameLine, TOP_BAR } from './scene.ts';
import { choosesSetting } from './setting-rows.ts';
import { askAbout, besideDraft } from './surroundings.ts';
import type { Target } from './target.ts';
import { barOf, treeTargets, under } from './tree-target.ts';
import { judgePaste, judgeTyping, secretRefusal } from './typing.ts';

/** Apps whose every yes has one meaning. */
const APP_RISKS: [RegExp, Risk][] = [
  [/permissioncontroller|lbe\.security/, 'permission'],
  [/packageinstaller/, 'install'],
  [/intentresolver/, 'share'],
];
const ERRANDS: Risk[] = ['pay', 'call', 'send', 'react'];
const EMOJI = /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|\u200d|\s){1,12}\d*$/u;

interface Finding {
  risk: Risk;
  because?: string;
}

export function targetsAt(scene: Scene, point: Point): Target[] {
  return scene.reading.hasTree ? treeTargets(scene, point) : [pixelTarget(scene, point)];
}

export function nameOf({ names: [name], role }: Target): string {
  // A card number could be read back from the digits tapped.
  if (name && /^\p{Nd}$/u.test(name)) return 'a digit';
  if (name) return `"${inertLine(name, 60)}"`;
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
  const verdicts = targetsAt(scene, point)
    .filter((aimed, place) => place === 0 || !backdrop(aimed))
    .map((aimed) => judgeTarget(scene, aimed, point, verb));
  const [likeliest] = verdicts as [Verdict];
  // A control that may be hidden counts only if it is plainly risky.
  const plain = verdicts.find((verdict) => verdict.decision === 'ask' && verdict.risk !== 'unknown');
  return likeliest.decision === 'allow' && plain ? plain : likeliest;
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
  if (role === 'field' || role === 'nothing') return false;
  const isKey = (text: string) => /^\p{Nd}([\s,]*[A-Z]{3,4})?$/u.test(text);
  if (name === undefined ? !fromPixels : !isKey(name) && !/^(ABC|DEF|GHI|JKL|MNO|PQRS|TUV|WXYZ)$/.test(name))
    return false;
  const pad = scene.lines.filter(({ text }) => isKey(text)).length >= 6;
  if (pad) return wantsSecret(scene.reading.elements);
  const asked = scene.lines.filter(({ text }) => asksForSecret(text) && lexicon.enter().within(wordsOf(text)));
  return fromPixels && asked.some(({ rect }) => point.y > rect.bottom + scene.height * 0.12);
}

function findRisk(scene: Scene, aimed: Target, point: Point, rect: Rect): Finding | undefined {
  const { role, names, ids, fromPixels } = aimed;
  if (role === 'field' || role === 'tab' || role === 'nothing') return undefined;
  if (role === 'toggle' || role === 'slider') return changeOf(scene, aimed);
  const commanded = commandOf(scene, aimed);
  if (commanded) return onlyNarrows(scene, aimed, rect) ? undefined : { risk: commanded };
  if (role === 'content' && choosesSetting(scene, aimed)) return { risk: 'setting' };
  if (role === 'content') return redials(scene) ? { risk: 'call' } : undefined;

  const [name] = names;
  const meaning = meaningOf(name ?? '', fromPixels).is;
  if (meaning === 'decline') return undefined;
  if (choosesSetting(scene, aimed)) return { risk: 'setting' };
  if (meaning === 'harmless') return undefined;
  // A row's or a tab's id names what it shows, and many a plain OK has "confirm" for its id.
  const telling = !name || (role !== 'place' && aimed.asides.length === 0) || !/\p{L}/u.test(name);
  const byId = gravest(ids.map(riskOfId).filter((risk) => telling && (!name || risk !== 'confirm')));
  const byApp = APP_RISKS.find(([app]) => app.test(scene.app))?.[1];
  const told = byId ?? (role === 'button' || byApp === 'share' ? byApp : undefined);
  if (told) return { risk: told };
  if (role === 'place') return undefined;

  if ((meaning === 'reply' && scene.draft) || besideDraft(scene, point)) {
    if (name || !ids.some((id) => /attach|emoji|camera|sticker/i.test(id)))
      return { risk: 'send', because: name ? undefined : 'it has no label and is beside the draft' };
  }
  if (name === undefined) return unlabelled(scene, aimed, point);
  if (offersPrice(scene, aimed, name, rect)) return { risk: 'pay' };
  if ((isPhoneNumber(name) && !scene.inSettings) || (role === 'row' && redials(scene))) return { risk: 'call' };
  if (EMOJI.test(name) || givesStars(scene, aimed) || amongReactions(scene, aimed)) return { risk: 'react' };
  const answered = answerOf(scene, aimed, rect, meaning);
  if (answered) return { risk: answered };
  if (meaning === 'affirm') return undefined;
  if (!understood(scene, aimed, name)) return { risk: 'unknown', because: 'Phone Harness cannot read its language' };
  const unlisted = meaning === 'other' && seemsToAct(scene, aimed, rect);
  return unlisted ? { risk: 'confirm', because: 'it seems to do something, and its effect is not known' } : undefined;
}

function commandOf(scene: Scene, { role, names, asides, fromPixels }: Target): Risk | undefined {
  if (role === 'content') return undefined;
  const button = role === 'button' && !fromPixels;
  // A description often strings several things together: "Photo, Like, button".
  const pieces = names.flatMap((name) => name.split(button ? /\n|[,.] / : /\n|, /).slice(0, 6));
  const said = [...names, ...asides, ...pieces].map((text, place) => {
    const meaning = meaningOf(text, fromPixels);
    if (meaning.is !== 'command') return undefined;
    if (place >= names.length && !meaning.exact && !(button && meaning.risk === 'leave')) return undefined;
    if (meaning.alsoNoun && (role === 'place' || (!button && meaning.length > 4))) return undefined;
    // "Buy milk" and "Call the plumber" are what such an app is full of.
    const errand = !button && !meaning.exact && ERRANDS.includes(meaning.risk) && scene.inNotes;
    return errand || isFolder(scene, text) ? undefined : meaning.risk;
  });
  return gravest(said);
}

/** "Clear" on a search field, or "Reset" among filters. */
function onlyNarrows(scene: Scene, { names: [name = ''], ids }: Target, rect: Rect): boolean {
  if (!lexicon.resets().at(wordsOf(name)) || scene.lines.some(({ text }) => isQuestion(text))) return false;
  const onSearch = scene.fields.some((field) => sameLine(field.rect, rect) && scene.kindOf(field) === 'search');
  const bar = scene.lines.filter((line) => scene.middle(rect).y < TOP_BAR && sameLine(line.rect, rect));
  const inFilters = [scene.heading ?? '', ...bar.map(({ text }) => text)].some((title) =>
    lexicon.filters().at(wordsOf(title)),
  );
  return onSearch || inFilters || ids.some(idNarrows) || /calculator/i.test(scene.app);
}

/** One of a row of stars, which have a description and no text. */
function givesStars(scene: Scene, { placed }: Target): boolean {
  return /^(\d|one|two|three|four|five)( out of 5)? stars?$/i.test(placed?.element.desc ?? '') && !scene.inFilters;
}

/** Apps name their reactions as they please, but lay them out in a strip. */
function amongReactions(scene: Scene, { placed, fromPixels }: Target): boolean {
  const strip = placed && !fromPixels ? barOf(scene, placed).map(({ element }) => labelOf(element)) : [];
  const risks = strip.map((label) => (EMOJI.test(label) ? 'react' : riskOf(label))).filter(Boolean);
  return strip.length >= 5 && risks.length >= 3 && risks.every((risk) => risk === 'react');
}

/** A price alone or with a badge, or a button of few words with one: "Get it for $5". */
function offersPrice(scene: Scene, { role, asides, fromPixels }: Target, name: string, rect: Rect): boolean {
  const chip = widthOf(rect) < scene.width * 0.3 && heightOf(rect) < scene.height * 0.06;
  if (chip && asides.length === 1 && [name, ...asides].some(isPrice)) return !scene.inFilters;
  if (asides.length > 0 || pricesIn(name).length !== 1) return false;
  if (isPrice(name)) return fromPixels || role === 'button' || widthOf(rect) > scene.width * 0.6;
  const button = fromPixels ? Math.abs(scene.middle(rect).x - 0.5) < 0.06 : role === 'button';
  return button && lengthOf(wordsOf(name)) <= 7 && !/[,:] /.test(name) && !scene.inFilters;
}

/** "Trash" and "Archive" are places in a list of folders, and commands anywhere else. */
function isFolder(scene: Scene, label: string): boolean {
  const folder = (text: string) => lexicon.folders().is(wordsOf(text).filter((word) => !/^\d+$/.test(word)));
  if (!folder(label)) return false;
  const others = scene.lines.filter(({ text }) => text.length < 30 && folder(text) && meaningOf(text).is !== 'command');
  return new Set(others.map(({ text }) => text)).size >= 3;
}

/** In an iPhone's list of recent calls, a tap on a row calls back. */
function redials(scene: Scene): boolean {
  const tabs = scene.lines.filter(
    ({ text, rect }) => /^(keypad|voicemail)$/i.test(text) && scene.middle(rect).y > 0.85,
  );
  return scene.os === 'ios' && tabs.length > 0 && !/^contacts$/i.test(scene.heading ?? '');
}

function changeOf(scene: Scene, aimed: Target): Finding | undefined {
  const className = aimed.placed?.element.className ?? '';
  const commanded = gravest([commandOf(scene, aimed), ...aimed.ids.map(riskOfId)]);
  if (/RatingBar/.test(className)) return { risk: 'react' };
  if (scene.inSettings) return { risk: commanded === 'permission' ? commanded : 'setting' };
  // A tick box only fills in a form, unless it is a button in disguise, as many a Like is.
  const tickBox = /CheckBox|Radio|CheckedText/.test(className);
  if (commanded && (!tickBox || commanded === 'react')) return { risk: commanded };
  return /Switch/.test(className) && !scene.inFilters ? { risk: 'setting' } : undefined;
}

function unlabelled(scene: Scene, { ids, fromPixels }: Target, point: Point): Finding | undefined {
  if (ids.some(idNavigates)) return undefined;
  if (fromPixels && scene.inSettings && scene.share(point).x > 0.75) {
    return { risk: 'setting', because: 'a switch may be there' };
  }
  return { risk: 'unknown', because: 'it has no label' };
}

function understood(scene: Scene, { role, fromPixels }: Target, name: string): boolean {
  if (!/\p{L}/u.test(name)) return /\p{N}|^[-+×÷=.,%*#<>‹›←✕↻]$/u.test(name);
  if (isFamiliar(name)) return true;
  const foreign = hasForeignLetters(name);
  if (role === 'button' && foreign) return false;
  const { familiarity } = scene;
  if (role === 'button') return familiarity >= (fromPixels ? 0.12 : 0.15);
  // Lists are full of names, which are in no language.
  const proper = !foreign && /^(\p{Lu}[\p{L}'’.-]*\s?){2,4}$/u.test(name) && lengthOf(wordsOf(name)) >= 2;
  return proper || familiarity >= (foreign ? 0.3 : 0.04);
}
