import type { Point } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { asksForSecret, wantsSecret } from '../secrets.ts';
import { isQuestion, riskOf } from './labels.ts';
import { type Line, type Scene, TOP_BAR } from './scene.ts';
import type { Target } from './target.ts';

/** Some banks put two digits on each key. */
export const isKey = (text: string) =>
  /^(\p{L}{3,8} )?\p{Nd}([\s,]*\p{Lu}{3,4}| ?(\p{L}{1,2}|[-/]) ?\p{Nd})?$/u.test(text) ||
  lexicon.digits().is(wordsOf(text));
const isKeyLetters = (text: string) => /^(ABC|DEF|GHI|JKL|MNO|PQRS|TUV|WXYZ)$/.test(text);

/** Between two of a form's captions there is no room for a keypad. */
function inForm(scene: Scene, point: Point): boolean {
  const { y } = scene.share(point);
  const offsets = scene.lines
    .filter(
      ({ text, rect }) =>
        /\p{L}{4}/u.test(text) && !isKeyLetters(text.slice(-4)) && scene.share({ x: rect.left, y }).x < 0.25,
    )
    .map(({ rect }) => scene.middle(rect).y - y);
  return offsets.some((above) => above <= 0 && offsets.some((below) => below > 0 && below - above < 0.16));
}

const hasPad = (scene: Scene) => new Set(scene.lines.map(({ text }) => text).filter(isKey)).size >= 5;

/** Beside a keypad, even "Forgot your PIN?" shows what it is for. */
export function isSecretPad(scene: Scene): boolean {
  const mentions = ({ text }: Line) =>
    text.length < 30 &&
    isQuestion(text) &&
    [lexicon.secret(), lexicon.codes()].some((list) => list.within(wordsOf(text)));
  return hasPad(scene) && (wantsSecret(scene.reading.elements) || scene.lines.some(mentions));
}

/** A key of an app's own PIN pad. OCR often misses lone digits, so there any blank spot low on the screen counts. */
export function entersSecret(scene: Scene, { names: [name], role, fromPixels, icon }: Target, point: Point): boolean {
  if (role === 'field' || role === 'nothing' || (!name && scene.share(point).y < TOP_BAR)) return false;
  if (name === undefined ? !fromPixels : !isKey(name) && !isKeyLetters(name) && !(fromPixels && /^\p{L}$/u.test(name)))
    return false;
  if (!name && (icon === 'close' || icon === 'back' || icon === 'chevron-down')) return false;
  if (hasPad(scene)) return isSecretPad(scene);
  const asked = scene.lines.filter(({ text }) => asksForSecret(text) && lexicon.enter().within(wordsOf(text)));
  return (
    fromPixels &&
    asked.some(({ rect }) => point.y > rect.bottom + scene.height * 0.12) &&
    (name !== undefined || !inForm(scene, point))
  );
}

/** Ten digits and nothing to say that they make a sum, a time or a phone number. Many banks show only a greeting. */
export function mayBePinPad(scene: Scene): boolean {
  // OCR misses the signs that tell a calculator or a dialler.
  if (scene.hasPixels || scene.fields.length > 0) return false;
  const [keys, others] = [
    scene.content.filter(({ text }) => isKey(text)),
    scene.content.filter(({ text }) => !isKey(text)),
  ];
  const tells = ({ text, rect }: Line) =>
    scene.middle(rect).y > TOP_BAR / 2 && (/[\p{Nd}\p{Sc}]|^[-+−×÷=*#.,]$/u.test(text) || riskOf(text) === 'call');
  const distinct = new Set(keys.map(({ text }) => text)).size;
  return distinct >= 8 && distinct === keys.length && keys.length <= 10 && !others.some(tells);
}
