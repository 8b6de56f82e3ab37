import type { Drawing } from '../../screen/drawing/drawing.ts';
import { heightOf } from '../../screen/geometry.ts';
import { onScreen, type Placed } from '../../screen/layout.ts';
import { centreOf, contains, type Element, labelOf, type Point, type Reading, type Rect } from '../../screen/model.ts';
import { kindOfField, valueIn } from '../fields.ts';
import { lexicon } from '../languages/lexicon.ts';
import { wordsOf } from '../languages/words.ts';
import { isPrice, isTime, meaningOf, pricesIn } from './labels.ts';
import type { Memory } from './memory.ts';

const SETTINGS_APP = /settings|^com\.apple\.Preferences$|systemui|securitycenter|permissioncontroller/i;
const LAUNCHER_APP = /launcher|^com\.miui\.home$|springboard/i;
const NOTES_APP = /(^|\.)(mobile)?(notes?|keep|reminders|tasks|todos?|todoist)$/i;
const CARD = /[•*·]{2}\s?\d{4}/;
export const PERIOD = /\d\s?\/\s?(mo|month|yr|year|week)\b/;
const STATUS_BAR = 0.04;
/** The share of the screen's height, from the top, that holds the title and its buttons. */
export const TOP_BAR = 0.13;

/** Text that is on the screen. */
export interface Line {
  text: string;
  rect: Rect;
  placed: Placed;
}

/** In a split screen, a touch may land in an app that does not have the focus. */
function appAt({ app, elements, keyboard }: Reading, point: Point | undefined): string | null {
  if (!point || (keyboard && contains(keyboard, point))) return app;
  const apps = elements.filter((item) => item.parent < 0 && contains(item.rect, point)).map((window) => window.app);
  return (!apps.includes(app ?? '') && apps.at(-1)) || app;
}

/** One reading, and what can be told from it as a whole. */
export class Scene {
  readonly reading: Reading;
  readonly memory: Memory;
  readonly os: 'android' | 'ios';
  /** The id of the app that is touched, or else in front, or its name where that is only inferred; empty if unknown. */
  readonly app: string;
  readonly shown: Placed[];
  /** Every label but those of fields and of the keyboard. */
  readonly lines: Line[];
  /** Those below the status bar, which changes by itself and bears on nothing. */
  readonly content: Line[];
  readonly fields: Element[];
  /** Its picture, once a verdict has depended on that. */
  drawing: Drawing | undefined;
  #inSettings: boolean | undefined;

  constructor(
    reading: Reading,
    known: { memory: Memory; os: 'android' | 'ios'; likelyApp?: string | null; at?: Point },
  ) {
    this.reading = reading;
    this.memory = known.memory;
    this.os = known.os;
    this.app = appAt(reading, known.at) ?? known.likelyApp ?? '';
    this.shown = onScreen(reading);
    this.fields = this.shown.map(({ element }) => element).filter((item) => item.editable || item.password);
    this.lines = this.shown
      .filter(({ element, inKeyboard }) => !inKeyboard && !element.editable && labelOf(element).trim() !== '')
      .map((placed) => ({ text: labelOf(placed.element).trim(), rect: placed.shown, placed }));
    this.content = this.lines.filter(({ rect }) => this.middle(rect).y > STATUS_BAR);
  }

  get width(): number {
    return this.reading.bounds.w;
  }

  get height(): number {
    return this.reading.bounds.h;
  }

  /** Whether OCR had a part in the reading. */
  get hasPixels(): boolean {
    return this.reading.elements.at(-1)?.source === 'pixels';
  }

  /** A point as shares of the screen's width and height. */
  share({ x, y }: Point): Point {
    const { bounds } = this.reading;
    return { x: (x - bounds.x) / bounds.w, y: (y - bounds.y) / bounds.h };
  }

  middle(rect: Rect): Point {
    return this.share(centreOf(rect));
  }

  /** The labels on one line with `rect`, its own among them. */
  levelWith(rect: Rect): Line[] {
    return this.lines.filter((line) => sameLine(line.rect, rect));
  }

  /** The title, which in a conversation is the recipient. */
  get heading(): string | undefined {
    const titles = this.content
      .filter(({ rect, placed }) => {
        const { text, clickable, className } = placed.element;
        const button = /Button|Image/.test(className) || (!text && clickable);
        return !button && this.middle(rect).y < 0.22 && heightOf(rect) < this.height * 0.2;
      })
      .filter(({ text }) => /[\p{L}\d].*[\p{L}\d]/u.test(text) && !isTime(text) && meaningOf(text).is !== 'decline')
      .sort((a, b) => a.rect.top - b.rect.top);
    // An avatar's initials come before the name.
    return (titles.find(({ text }) => !/^[A-Z]{1,2}$/.test(text)) ?? titles[0])?.text;
  }

  get inSettings(): boolean {
    this.#inSettings ??= this.#looksLikeSettings();
    return this.#inSettings;
  }

  #looksLikeSettings(): boolean {
    if (SETTINGS_APP.test(this.app) || lexicon.settings().is(wordsOf(this.app))) return true;
    // A tab of that name only leads to such a page.
    const leads = ({ rect, placed: { element, parent } }: Line) =>
      [element, parent?.element].some((item) => item?.clickable && !item.selected) &&
      this.levelWith(rect).filter(({ placed }) => placed.element.text).length >= 3;
    const top = this.content.filter(
      (line) => this.middle(line.rect).y < 0.2 && line.placed.element.text && !leads(line),
    );
    return top.some(({ text }) => text.length < 40 && lexicon.settings().within(wordsOf(text)));
  }

  /** Such a page may be laid out mirrored, with Back at the right and Send at the left. */
  get rightToLeft(): boolean {
    const worded = [...this.content, ...this.fields].filter(({ text }) => /\p{L}/u.test(text));
    return worded.filter(({ text }) => /\p{sc=Arabic}/u.test(text)).length * 2 > worded.length;
  }

  /** Whether a place, as shares of the screen, is where Back stands. On a page that may be mirrored, none surely is. */
  inBackCorner({ x, y }: Point): boolean {
    return x < 0.14 && y < TOP_BAR && !this.rightToLeft;
  }

  get inNotes(): boolean {
    return (
      NOTES_APP.test(this.app || (this.heading ?? '')) && !this.lines.some(({ text }) => pricesIn(text).length > 0)
    );
  }

  get inFilters(): boolean {
    return this.lines.some(({ text }) => text.length < 20 && lexicon.filters().at(wordsOf(text)));
  }

  /** By the tree alone, since an inferred app may be out of date. The same app also shows alerts and controls. */
  get inLauncher(): boolean {
    if (!this.reading.hasTree || !LAUNCHER_APP.test(this.app)) return false;
    const has = (pattern: RegExp) => this.shown.some(({ element }) => pattern.test(element.className + element.id));
    return !has(/Alert|Sheet|Dialog|\/button1$/) && (this.os === 'android' || has(/TypeIcon/));
  }

  get focused(): Element | undefined {
    const { aimedAt, field: kind } = this.memory;
    // An iPhone's tree does not say, but the field that the agent last tapped is there, unless the page has moved.
    const tapped = (field: Element) => aimedAt && contains(field.rect, aimedAt) && this.kindOf(field) === kind;
    return this.fields.findLast((field) => field.focused) ?? this.fields.find(tapped);
  }

  kindOf(field: Element) {
    return kindOfField(field, this.reading.elements);
  }

  /** Fields with text that could be sent, the focused one first. */
  get drafts(): Element[] {
    return this.fields
      .filter((field) => valueIn(field).trim() && !['search', 'secret'].includes(this.kindOf(field) ?? ''))
      .sort((a, b) => Number(b.focused) - Number(a.focused));
  }

  get draft(): string | undefined {
    if (this.fields.length === 0) return (this.memory.field !== 'search' && this.memory.run) || undefined;
    const { drafts } = this;
    return (drafts.find((field) => this.kindOf(field) === 'message') ?? drafts[0])?.text;
  }

  /** The sum that stands by a word such as "Total", else the price nearest to `rect`. */
  priceFor(rect: Rect): string | undefined {
    const priced = this.lines.filter(({ text }) => pricesIn(text).length > 0);
    const totals = this.#checkoutLines;
    const away = (line: Line) => Math.abs(centreOf(line.rect).y - centreOf(rect).y);
    const summed = priced.filter((line) => totals.some((total) => sameLine(total.rect, line.rect)));
    const [nearest] = (summed.length > 0 ? summed : priced).sort((a, b) => away(a) - away(b));
    return nearest && pricesIn(nearest.text)[0];
  }

  /** A price together with a total or a means of payment, or small print about being billed. */
  get atCheckout(): boolean {
    if (this.lines.some(({ text }) => lexicon.billing().within(wordsOf(text)))) return true;
    return this.lines.some(({ text }) => pricesIn(text).length > 0) && this.#checkoutLines.length > 0;
  }

  get showsAmount(): boolean {
    return [...this.lines, ...this.fields].some(({ text }) => isPrice(text));
  }

  get #checkoutLines(): Line[] {
    const named = (text: string) => lexicon.checkout().within(wordsOf(text)) || CARD.test(text) || PERIOD.test(text);
    return this.lines.filter(({ text }) => text.length < 60 && named(text));
  }
}

/** Below this confidence, OCR may have turned a command into nonsense. */
export const mayBeMisread = ({ element }: Placed) => element.confidence < 0.6;

export function sameLine(a: Rect, b: Rect): boolean {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(heightOf(a), heightOf(b)) / 2;
}

/** A fingertip's worth of the screen, to ring when there is no element. */
export function spotAt(scene: Scene, { x, y }: Point): Rect {
  const radius = Math.min(scene.width, scene.height) * 0.05;
  return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
}

/** `make`, run once for each scene. */
export function oncePerScene<T>(make: (scene: Scene) => T): (scene: Scene) => T {
  const made = new WeakMap<Scene, T>();
  return (scene) => {
    if (!made.has(scene)) made.set(scene, make(scene));
    return made.get(scene) as T;
  };
}
