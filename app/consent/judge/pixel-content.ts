import { heightOf } from '../../screen/geometry.ts';
import type { Rect } from '../../screen/model.ts';
import { kindNamedBy } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { lengthOf, wordsOf } from '../languages/words.ts';
import { isQuestion, isTime, meaningOf, pricesIn } from './labels.ts';
import { boxesOf, columnOf } from './pixel-layout.ts';
import { type Line, type Scene, sameLine, TOP_BAR } from './scene.ts';

const MAX_COMMAND_WORDS = 5;

export function isProse(scene: Scene, { text, rect }: Line): boolean {
  const centred = Math.abs(scene.middle(rect).x - 0.5) < 0.04;
  const long = lengthOf(wordsOf(text)) > MAX_COMMAND_WORDS + (centred ? 3 : 1) && pricesIn(text).length === 0;
  return (long && !isLongCommand(scene, text, rect)) || isQuestion(text) || /^\p{Ll}{3,} \p{L}+ \p{L}/u.test(text);
}

/** A message, a preview or prose, whose words are not addressed to the phone. */
export function isContent(scene: Scene, line: Line): boolean {
  const { text, rect } = line;
  const centred = Math.abs(scene.middle(rect).x - 0.5) < 0.04;
  if (isProse(scene, line) || (!centred && inConversation(scene, line))) return true;
  if (scene.middle(rect).y < TOP_BAR || scene.share({ x: rect.left, y: 0 }).x > 0.3 || centred) return false;
  // A sentence with a time at its foot is a message or a note.
  const stamp = (other: Line) =>
    other.rect.top > rect.top &&
    other.rect.top - rect.bottom < heightOf(rect) &&
    isTime(other.text.split(' ', 1)[0] ?? '');
  if (lengthOf(wordsOf(text)) >= 3 && pricesIn(text).length === 0 && boxesOf(scene).some(stamp)) return true;
  // In a list of messages a time stands to the right of each title, and the preview hangs under the title.
  const dated = (title: Line) =>
    boxesOf(scene).some(
      (other) => other.rect.left > title.rect.right && sameLine(other.rect, title.rect) && isTime(other.text),
    );
  const titles = boxesOf(scene).filter(
    (other) =>
      Math.abs(other.rect.left - rect.left) < scene.width * 0.015 &&
      other.rect.top <= rect.top &&
      rect.top - other.rect.bottom < heightOf(other.rect) * 2.2,
  );
  // A message's own actions, such as Like and Reply, stand side by side under it.
  const alone = !boxesOf(scene).some(
    (other) => other !== line && sameLine(other.rect, rect) && meaningOf(other.text).is !== 'other',
  );
  const meaning = meaningOf(text, true);
  const bare = meaning.is === 'command' && meaning.exact;
  return alone && titles.some((title) => dated(title) && !(bare && title === line));
}

/** "Delete all messages and leave this group", on a line of its own and with no full stop. */
function isLongCommand(scene: Scene, text: string, rect: Rect): boolean {
  const meaning = meaningOf(text);
  if (meaning.is !== 'command' || meaning.alsoNoun || meaning.length > 9 || /^\p{Ll}|[.…!,。]$/u.test(text))
    return false;
  return !boxesOf(scene).some(
    (other) =>
      other.rect.top < rect.top &&
      rect.top - other.rect.bottom < heightOf(rect) &&
      Math.abs(other.rect.left - rect.left) < scene.width * 0.015,
  );
}

/** A sentence above a message field, and not in a menu that lies over the conversation. */
function inConversation(scene: Scene, line: Line): boolean {
  if (lengthOf(wordsOf(line.text)) < 5) return false;
  const below = boxesOf(scene).filter(({ rect }) => rect.top > line.rect.bottom && scene.middle(rect).y > 0.45);
  const composer = below.some(({ text }) => kindNamedBy(text) === 'message' || text === scene.draft);
  const inMenu = columnOf(scene, line).some(
    (other) =>
      other !== line &&
      Math.abs(other.rect.top - line.rect.top) < scene.width * 0.3 &&
      meaningOf(other.text).is !== 'other',
  );
  return composer && !inMenu && !boxesOf(scene).some(({ text }) => lexicon.declines().is(wordsOf(text)));
}
