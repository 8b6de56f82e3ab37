import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, type Point, type Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { isJoined, wordsOf } from '../languages/words.ts';
import { isKeypad, isPhoneNumber, isTime, riskOf } from './labels.ts';
import { type Line, oncePerScene, type Scene, TOP_BAR } from './scene.ts';
import type { Target } from './target.ts';
import { ancestry } from './tree-kin.ts';

const NUMBER = /\+?\(?\d[\d\s().-]{8,18}\d/g;

/** Whether a label that is no command starts a call, by its form or its page. */
export function callsBySigns(scene: Scene, aimed: Target, name: string, rect: Rect): boolean {
  if (!scene.inSettings && (isPhoneNumber(name) || offersNumber(name))) return true;
  const listed = aimed.role === 'row' || (aimed.fromPixels && !aimed.plate && scene.middle(rect).x < 0.5);
  return (
    (listed && (redials(scene, rect) || overDialler(scene, rect))) ||
    callsContact(scene, aimed, name, rect) ||
    dialsRow(scene, aimed, rect)
  );
}

/** Whether a tap on a message or on prose starts a call. A number in it is a link, which OCR's box lets us place. */
export function callsFromContent(scene: Scene, { names: [text = ''], fromPixels }: Target, point: Point, rect: Rect) {
  const at = ((point.x - rect.left) / widthOf(rect)) * text.length;
  const touched = ({ 0: number, index }: RegExpExecArray) =>
    at > index - 2 && at < index + number.length + 2 && isPhoneNumber(number);
  return redials(scene, rect) || (fromPixels && [...text.matchAll(NUMBER)].some(touched));
}

/** "Give us a call: 555 010 0199". */
function offersNumber(label: string): boolean {
  const words = wordsOf(label);
  return label.search(NUMBER) >= 0 && !isTime(label) && lexicon.callNouns().within(words);
}

/** "Signal call", or Audio and Video side by side as on a contact's card. */
function callsContact(scene: Scene, { role, placed, fromPixels }: Target, name: string, rect: Rect): boolean {
  const words = wordsOf(name);
  const noun = lexicon.callNouns().atEnd(words);
  // In Chinese, words such as Recent or Missed stand there too, but not on an icon.
  const more = noun && words.slice(0, -noun.words.length);
  const named =
    more && (more.some(isJoined) ? !fromPixels && !placed?.element.text && more.length <= 2 : more.length === 1);
  if (role === 'button' && named) return true;
  const isMode = (text: string) => lexicon.callModes().is(wordsOf(text));
  if (!isMode(name) || scene.middle(rect).y > 0.85 || heightOf(rect) > scene.height * 0.15 || scene.inFilters)
    return false;
  const bar = scene
    .levelWith(rect)
    .map(({ text }) => text)
    .filter((text) => text !== name);
  const contacts = (text: string) => lexicon.message().is(wordsOf(text)) || riskOf(text) === 'call';
  return bar.some(contacts) || (bar.some(isMode) && bar.length <= 3);
}

/** A number under a caption such as Mobile, or a suggestion over a dialer's keys, is called by a tap on any of its row. */
function dialsRow(scene: Scene, { names: [name = ''], asides, fromPixels }: Target, rect: Rect): boolean {
  const touches = ({ rect: other }: Line) =>
    Math.abs(other.left - rect.left) < scene.width * 0.02 &&
    Math.max(other.top - rect.bottom, rect.top - other.bottom) < heightOf(rect);
  const others = fromPixels ? scene.lines.filter(touches).map(({ text }) => text) : asides;
  if (scene.inSettings || !others.some((text) => /^(\p{L}+ )?\+?[\d\s()-]{6,20}$/u.test(text) && !isTime(text)))
    return false;
  const captioned = lexicon.numberKinds().is(wordsOf(name)) && (!fromPixels || others.some(isPhoneNumber));
  return captioned || isKeypad(scene.lines);
}

/** The people whom a dialler suggests for the digits typed so far stand over those digits, with or without their numbers. */
function overDialler(scene: Scene, rect: Rect): boolean {
  const letters = scene.lines.filter(({ text }) => /\b(ABC|DEF|GHI|JKL|MNO|PQRS|TUV|WXYZ)\b/.test(text));
  if (letters.length < 3) return false;
  const keys = Math.min(...letters.map((line) => line.rect.top));
  const typed = [...scene.lines, ...scene.fields].some(
    ({ text, rect: digits }) =>
      /^\+?[\d\s()-]{2,}$/.test(text) && digits.top >= rect.bottom && digits.bottom < keys - scene.width * 0.05,
  );
  // A form's number pad has letters too, but no key that calls.
  const dials = () =>
    scene.lines.some(({ text, rect: key }) => key.top > keys && (/^[*#]$/.test(text) || riskOf(text) === 'call')) ||
    /dialer|phone/i.test(scene.app) ||
    lexicon.dialerTabs().is(wordsOf(scene.heading ?? ''));
  return typed && scene.middle(rect).y > TOP_BAR && dials();
}

const partsOf = (label: string) => label.split(/, | [·•] |\n/, 8);

const inBar = (scene: Scene, rect: Rect) => scene.middle(rect).y > 0.88;

/** A page of past calls, by its title, its present tab or the words in its rows. */
const isCallLog = oncePerScene((scene): boolean => {
  if (scene.inSettings) return false;
  const titles = ({ text, rect, placed }: Line) => {
    if (!lexicon.callLogs().is(wordsOf(text))) return false;
    if (ancestry(placed).some(({ element }) => element.selected)) return true;
    const tabs = scene.levelWith(rect).filter((other) => /\p{L}{2}/u.test(other.text) && other.placed.element.text);
    return text === scene.heading ? tabs.length < 2 : scene.middle(rect).y < 0.2 && tabs.length === 1 && isLarge(rect);
  };
  const isLarge = (rect: Rect) => heightOf(rect) > scene.width * 0.05 && widthOf(rect) < scene.width * 0.5;
  const marks = scene.content.filter(({ text }) => partsOf(text).some((part) => lexicon.callMarks().is(wordsOf(part))));
  return scene.content.some(titles) || (marks.length >= 3 && scene.fields.length === 0);
});

/** In a list of recent calls, many apps call back at a tap on a row. So does an iPhone among its favourites. */
function redials(scene: Scene, rect: Rect): boolean {
  if (inBar(scene, rect)) return false;
  const inPhone =
    scene.os === 'ios' &&
    scene.lines.some((line) => lexicon.dialerTabs().is(wordsOf(line.text)) && inBar(scene, line.rect));
  if (!inPhone && !isCallLog(scene)) return false;
  const times = scene.lines.filter((line) => scene.middle(line.rect).y > TOP_BAR && partsOf(line.text).some(isTime));
  if (inPhone) return times.length > 0 || lexicon.favourites().is(wordsOf(scene.heading ?? ''));
  const reach = Math.max(heightOf(rect) / 2, scene.width * 0.07);
  return times.some((time) => Math.abs(centreOf(time.rect).y - centreOf(rect).y) < reach);
}
