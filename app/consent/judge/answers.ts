import { widthOf } from '../../screen/geometry.ts';
import type { Rect } from '../../screen/model.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import type { Risk } from '../verdict.ts';
import { endsRows, isFilled, isMainButton, onlyLeads } from './buttons.ts';
import { type Meaning, pricesIn, riskOf, stakeOf } from './labels.ts';
import { PERIOD, type Scene } from './scene.ts';
import { commitmentOf, type Dialog, dialogAround, saysNo } from './surroundings.ts';
import type { Target } from './target.ts';

const DIALOG_BUTTON = /^android:id\/button\d$/;

/** What a label that is no known command would agree to, going by what is around it. */
export function answerOf(scene: Scene, aimed: Target, rect: Rect, meaning: Meaning['is']): Risk | undefined {
  const dialog = dialogAround(scene, aimed, rect);
  const { paired, certain, answers, question, stake } = dialog;
  const [name = ''] = aimed.names;
  // A composer of its own has Cancel at one end of its bar and Reply at the other.
  if (meaning === 'reply' && paired && aimed.fromPixels) return 'send';
  // In many languages the word for replying also answers a call.
  if (meaning === 'reply' && certain && scene.fields.length === 0 && answers && !question) return stake ?? 'confirm';
  if (meaning === 'affirm') return agreementOf(scene, aimed, rect, dialog);
  if (paired && question && stake) return stake;
  if (aimed.role !== 'button') return undefined;
  const quoted = smallPrintOn(scene, name);
  if (quoted) return scene.atCheckout ? 'pay' : (stakeOf(quoted) ?? 'confirm');
  // Far from its Cancel, a dialog's button may be only a part of its form.
  const atStake = stake && (answers || (stake !== 'setting' && !onlyLeads(name)));
  if (certain && (question || atStake)) return stake ?? 'confirm';
  // A dialog may offer two ways of doing a thing, and none of declining it.
  if (stake && DIALOG_BUTTON.test(aimed.placed?.element.id ?? '') && !onlyLeads(name)) return stake;
  if (paired && aimed.placed?.element.id === 'android:id/button1' && !onlyLeads(name)) return 'confirm';
  return pays(scene, aimed, rect) ? 'pay' : undefined;
}

/** What a label that looks like a no would do. Under "Cancel your booking?" and beside Keep, Cancel is the yes. */
export function riskOfDeclining(scene: Scene, aimed: Target, rect: Rect): Risk | undefined {
  const [name = ''] = aimed.names;
  // A no that stands beside Maybe answers an invitation.
  if (scene.levelWith(rect).some(({ text }) => lexicon.maybes().is(wordsOf(text)))) return 'send';
  const { question, paired, stake } = dialogAround(scene, aimed, rect);
  if (!question) return undefined;
  const [asked, own] = [wordsOf(question), wordsOf(name)];
  if (lexicon.unsaved().within(asked) && lexicon.discards().at(own)) return 'delete';
  const repeats = ` ${asked.join(' ')} `.includes(` ${own.join(' ')} `) && !lexicon.discards().at(own);
  const otherNo = scene.content.some(
    (line) =>
      line.text !== name &&
      line.text !== question &&
      saysNo(line.text) &&
      Math.abs(line.rect.top - rect.top) < scene.height * 0.1,
  );
  return paired && repeats && otherNo ? (riskOf(question) ?? stake ?? 'confirm') : undefined;
}

/** What a mere OK, Continue or Add agrees to. */
function agreementOf(scene: Scene, aimed: Target, rect: Rect, { paired, question, stake }: Dialog): Risk | undefined {
  const [name = ''] = aimed.names;
  // "Continue reading" over a title is a row like any other.
  if (aimed.role === 'row' && aimed.asides.length > 0 && !question && !scene.atCheckout) return undefined;
  const agreed = (question || paired) && (stake ?? (question && paired ? 'confirm' : undefined));
  if (agreed) return agreed;
  // A bare Add on each row of a list with no prices adds people.
  if (endsRows(scene, aimed, rect) && !scene.lines.some(({ text }) => pricesIn(text).length > 0)) return 'confirm';
  const amends =
    lexicon.amends().is(wordsOf(name)) && scene.atCheckout && widthOf(aimed.plate?.rect ?? rect) < scene.width * 0.3;
  if (!paired && (amends || lexicon.acknowledges().is(wordsOf(name)))) return undefined;
  return commitmentOf(scene) ?? (scene.inSettings ? 'setting' : undefined);
}

/** The button beside a monthly price, or under a sum and a means of payment, pays whatever it says: "Choose Comfort". */
function pays(scene: Scene, aimed: Target, rect: Rect): boolean {
  const [name = ''] = aimed.names;
  const level = scene.levelWith(rect).map(({ text }) => text);
  if (isFilled(scene, aimed, rect) && PERIOD.test(level.join(' '))) return true;
  if (!scene.atCheckout) return false;
  // Higher on the page, wide buttons also choose the card and the address.
  const main = isMainButton(scene, aimed, rect) && (scene.middle(rect).y > 0.78 || !/[:•]/.test(name));
  return (main && !lexicon.edits().within(wordsOf(name))) || (atFoot(scene, rect) && !onlyLeads(name));
}

/** Small print that names this button: "By tapping Start, you agree to …". */
function smallPrintOn(scene: Scene, name: string): string | undefined {
  const own = wordsOf(name).join(' ');
  return scene.lines
    .map(({ text }) => text)
    .find((text) => {
      const words = text.length > name.length + 8 ? wordsOf(text) : [];
      return own.length > 3 && lexicon.commitments().at(words) && words.slice(0, 12).join(' ').includes(own);
    });
}

/** Low on the screen, and not in a tab bar. */
function atFoot(scene: Scene, rect: Rect): boolean {
  const { y } = scene.middle(rect);
  const level = scene.lines.filter((line) => Math.abs(scene.middle(line.rect).y - y) < 0.03);
  const words = level.filter(({ text }) => /^\p{L}+$/u.test(text));
  // OCR splits a widely spaced label into its words, which stand closer together than tabs.
  const spread = words.some((word) => Math.abs(scene.middle(word.rect).x - 0.5) > 0.25);
  return y > 0.87 && !(spread && new Set(words.map(({ text }) => text)).size >= 3);
}
