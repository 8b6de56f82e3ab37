import type { Bitmap } from './blobs.ts';
import { confidenceOf, spelling } from './labels.ts';
import { ACCENTED, type Accented } from './languages.ts';
import { shapeOf } from './lines.ts';
import { isLabel, ModelFinder } from './model-finder.ts';
import type { Read, Reader } from './reader.ts';

const WORTH_A_TRIAL = [0.08, 0.2, 0.35];
/** An í or a ç has no mark to give it away, so every line is read again until this many screens had no accent. */
const SCREENS_TO_FORGET = 3;
/** A neighbouring language reads the words too, with its own accents. It is this sure only of those in its dictionary. */
const IN_DICTIONARY = 0.94;
const SURE = 0.8;
const TOP_SHARE = 0.34;
const INKED = 110;
/** English is as sure of a word without its accents, so a reading with them may be this much less sure. */
const START = 0.15;
const ACCENT = /(?![a-zA-Z])\p{sc=Latn}|[¿¡]/u;
/** What has a small mark of its own near the top of a line. */
const DOTTED = /[ijé'‘’`:;°*%^~=™®©]/g;

/** How many patches of ink lie wholly in the top of a line, as dots and accents do. */
function marksOnTop({ width, height, pixels }: Bitmap): number {
  const rows = Math.ceil(TOP_SHARE * height);
  const left = pixels.slice(0, rows * width);
  let marks = 0;
  for (let start = 0; start < left.length; start++) {
    if ((left[start] as number) < INKED) continue;
    let [size, floats] = [0, true];
    for (const open = [start]; open.length > 0; ) {
      const at = open.pop() as number;
      if ((left[at] ?? 0) < INKED) continue;
      left[at] = 0;
      size++;
      floats &&= at < left.length - width;
      open.push(at - 1, at + 1, at - width - 1, at - width, at - width + 1, at + width - 1, at + width, at + width + 1);
    }
    if (floats && size > 2) marks++;
  }
  return marks;
}

/** Whether a line has more marks along its top than its English reading accounts for. */
function hasAccents({ line, words }: Read, reader: Reader): boolean {
  const text = spelling(words).replace(/["“”]/g, "''");
  return /\p{L}{3}/u.test(text) && marksOnTop(reader.inkOf(line)) > (text.match(DOTTED)?.length ?? 0);
}

/** English has no accent but é, and reads Löschen as Léschen. Another language's model reads such a screen again. */
export class AccentFinder {
  readonly #finder = new ModelFinder<Accented>([...ACCENTED], WORTH_A_TRIAL, IN_DICTIONARY);
  #screensWithout = Number.POSITIVE_INFINITY;

  async withAccents(english: Read[], reader: Reader): Promise<Read[]> {
    const labels = english.filter(({ line }) => isLabel(line));
    const acute = labels.filter(({ words }) => spelling(words).includes('é'));
    const misread = labels.filter((read) => hasAccents(read, reader) || (acute.length > 1 && acute.includes(read)));
    const linesOf = (some: Read[]) => some.map(({ line }) => line);
    const found = await this.#finder.find({
      labels: linesOf(labels),
      doubtful: linesOf(this.#screensWithout++ < SCREENS_TO_FORGET ? labels : misread),
      misread: linesOf(misread),
      async scoreOf(line, model) {
        const accented = (await reader.accented(line, model)).filter(({ text }) => ACCENT.test(text));
        return /\p{L}{3}/u.test(spelling(accented)) && confidenceOf(accented) >= SURE ? confidenceOf(accented) : 0;
      },
    });
    if (!found) return english;
    this.#screensWithout = 0;
    return Promise.all(
      english.map(async ({ line, words }) => {
        const again = shapeOf(line) > 1.2 ? await reader.accented(line, found.model) : [];
        const isBetter = ACCENT.test(spelling(again)) && confidenceOf(again) + START > confidenceOf(words);
        return { line, words: isBetter ? again : words };
      }),
    );
  }
}
