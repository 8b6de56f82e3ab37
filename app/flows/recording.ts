import type { ActionEvent } from '../calls/dispatcher.ts';
import { HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import { partsOf } from '../consent/judge/shell.ts';
import type { Action } from '../phones/actions.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import { frameOf } from '../screen/create-screen.ts';
import { widthOf } from '../screen/geometry.ts';
import { holdsMask } from '../screen/masking.ts';
import { type Bounds, centreOf, contains, type Point, type Reading } from '../screen/model.ts';
import type { Screen } from '../screen/screen.ts';
import { type Control, contentOf, controlAt, controlsOf, describe, focusedField, pageOf, shareOf } from './controls.ts';
import { glyphAt } from './glyph.ts';
import { isBareSpot } from './locate.ts';
import { type Values, withParameters } from './parameters.ts';
import { type Entry, entryOf, joinPieces } from './piecemeal.ts';
import { secretEntry } from './secret-entry.ts';
import { directionOf, MAX_STEPS, type Step, type Target, type Trace } from './trace.ts';

type Typing = Extract<Step, { do: 'type' }>;

const round = (value: number) => Math.round(value * 1000) / 1000;

function targetAt(reading: Reading | undefined, bounds: Bounds, point: Point): Target {
  const control = reading && controlAt(reading, point);
  const target: Target =
    reading && control ? describe(reading, control) : { kind: 'text', label: '', at: shareOf(bounds, point) };
  if (!reading || !isBareSpot(target)) return target;
  const away = ({ placed }: Control) =>
    Math.hypot(centreOf(placed.shown).x - point.x, centreOf(placed.shown).y - point.y);
  const [nearest] = controlsOf(reading)
    .filter(({ label }) => /\p{L}{3}/u.test(label))
    .sort((a, b) => away(a) - away(b));
  return {
    ...target,
    anchor: nearest && { label: nearest.label, at: shareOf(bounds, centreOf(nearest.placed.shown)) },
  };
}

function gestureOf(action: Action, bounds: Bounds, reading: Reading | undefined): Step | undefined {
  const travel = (x: number, y: number) => ({ x: round(x / bounds.w), y: round(y / bounds.h) });
  switch (action.type) {
    case 'tap': {
      const target = targetAt(reading, bounds, action);
      const track =
        /SeekBar|Slider|RatingBar/.test(target.role ?? '') && reading && controlAt(reading, action)?.placed.shown;
      return { do: 'tap', target, along: track ? round((action.x - track.left) / widthOf(track)) : undefined };
    }
    case 'doubleTap':
      return { do: 'double_tap', target: targetAt(reading, bounds, action) };
    case 'longPress':
      return { do: 'long_press', target: targetAt(reading, bounds, action), ms: action.durationMs };
    case 'drag': {
      const { from, to, durationMs } = action;
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      // A sideways swipe acts on the row under it, while an upright one moves the whole list.
      const onRow = Math.abs(dx) > Math.abs(dy) && reading && controlAt(reading, from);
      const target = onRow ? targetAt(reading, bounds, from) : undefined;
      return { do: 'drag', target, from: shareOf(bounds, from), by: travel(dx, dy), ms: durationMs };
    }
    case 'scroll':
      return { do: 'scroll', at: shareOf(bounds, action), by: travel(action.dx, action.dy) };
    case 'pinch': {
      const scale = Math.min(10, Math.max(0.1, round(action.toSpan / action.fromSpan)));
      return { do: 'pinch', at: shareOf(bounds, action), scale };
    }
    default:
      return undefined;
  }
}

/** The steps that mean the same on any page. */
function commandOf(action: Action): Step | undefined {
  switch (action.type) {
    case 'home':
      return { do: 'home' };
    case 'recents':
      return { do: 'app_switcher' };
    case 'launch':
      return { do: 'open_app', app: action.app, fresh: action.fresh || undefined };
    case 'openUrl':
      return { do: 'open_url', url: action.url };
    case 'openSettings':
      return { do: 'open_settings', section: action.section };
    case 'setClipboard':
      return { do: 'set_clipboard', text: action.text };
    case 'shell':
      return { do: 'shell', command: action.command };
    case 'rotate':
      return { do: 'rotate', to: action.to };
    case 'pushFile':
      return { do: 'ask_human', reason: `Put the file ${inertLine(action.filename)} on the phone` };
    default:
      return undefined;
  }
}

function keyingOf(action: Action, reading: Reading | undefined): Step | undefined {
  const field = reading && focusedField(reading);
  const target = field && describe(reading, field);
  if (action.type === 'back') return { do: 'back' };
  if (action.type === 'clear') return { do: 'clear', target };
  if (action.type === 'key') return { do: 'press', target, key: action.combo };
  if (action.type !== 'text') return undefined;
  return { do: 'type', target, text: action.text, empty: (field && contentOf(field) === '') || undefined };
}

/** A tap, or a shell command that is nothing else. */
function tapOf(action: Action): Point | undefined {
  const [only, ...more] = action.type === 'shell' ? partsOf(action.command) : [action];
  return typeof only === 'object' && only.type === 'tap' && more.length === 0 ? only : undefined;
}

/** Keyboards put Enter, Send or Search at the right-hand end of their last row. */
function onEnterKey({ keyboard }: Reading, { x, y }: Point): boolean {
  return (
    !!keyboard &&
    x > keyboard.right - 0.15 * widthOf(keyboard) &&
    y > keyboard.top + 0.7 * (keyboard.bottom - keyboard.top)
  );
}

/** Actions on one phone, as steps. Private values stay in memory here, and `trace` takes them out. */
export class Recording {
  readonly #steps: Step[] = [];
  /** Text that may be a secret for all that could be seen. */
  readonly #unsure = new Set<{ text: string }>();
  readonly #entries = new WeakMap<Step, Entry>();
  /** Keys are being tapped on the phone's own keyboard; what they typed is read off the field afterwards. */
  #keyed: { step: Typing; before: string } | undefined;
  #overflowed = false;
  #sketching = Promise.resolve();

  get length(): number {
    return this.#steps.length;
  }

  /** Asks the phone for what no action told: the last keys' text, and the names under apps' icons. */
  async complete(phone: PhoneEyes, screen: Screen, signal: AbortSignal): Promise<void> {
    if (this.#keyed) this.#see(await screen.read({ signal }));
    for (const step of this.#steps) if (step.do === 'open_app') step.label ??= await phone.appLabel?.(step.app, signal);
  }

  /** Whether a trace made without `complete` would lack some typed text. */
  get awaitsReading(): boolean {
    return this.#keyed !== undefined;
  }

  add(event: ActionEvent): void {
    const { action, reading, agent } = event;
    if (reading) this.#see(reading);
    const secret = agent ? undefined : secretEntry(action, reading);
    const tap = tapOf(action);
    if (secret) this.handOver(secret);
    else if (tap && reading?.keyboard && contains(reading.keyboard, tap)) this.#key(reading, tap);
    else {
      const bounds = reading?.bounds ?? event.bounds;
      const onScreen = keyingOf(action, reading) ?? (bounds && gestureOf(action, bounds, reading));
      const step = onScreen ? { ...onScreen, page: reading && pageOf(reading) } : commandOf(action);
      const entry = entryOf(action, reading);
      if (step && entry) this.#entries.set(step, entry);
      if (step) this.#push(step);
      if (reading && step && 'target' in step && step.target) this.#sketch(step.target, reading);
      const last = this.#steps.at(-1);
      if (last?.do === 'set_clipboard' || (last?.do === 'type' && !agent && !last.target)) this.#unsure.add(last);
    }
  }

  /** Something that the person did and will have to do again. */
  handOver(reason: string): void {
    const last = this.#steps.at(-1);
    if (last?.do === 'ask_human' && reason.startsWith(last.reason)) last.reason = reason;
    else this.#push({ do: 'ask_human', reason });
  }

  /** Takes note of what the keyboard's keys have typed by now. */
  #see(reading: Reading): void {
    const field = focusedField(reading);
    if (!this.#keyed || !field || field.id !== (this.#keyed.step.target?.id ?? '')) return;
    const { step, before } = this.#keyed;
    const now = contentOf(field);
    if (!now.startsWith(before)) {
      // The keys finished a card number that an earlier step began.
      const earlier = this.#steps.at(-2);
      if (holdsMask(now) && earlier?.do === 'type') this.#unsure.add(earlier);
      this.#steps.splice(-1, 0, { do: 'clear', target: step.target, page: step.page });
      this.#keyed.before = '';
    }
    step.text = now.slice(this.#keyed.before.length);
  }

  async trace(head: Pick<Trace, 'name' | 'by'>): Promise<{ trace: Trace; values: Values }> {
    await this.#sketching;
    if (this.#overflowed)
      throw new HarnessError('LimitExceeded', `The task ran past ${MAX_STEPS} steps. Record it in shorter parts.`);
    const { steps, hidden } = joinPieces(
      this.#steps.filter((step) => step.do !== 'type' || step.text !== ''),
      this.#entries,
    );
    const { values, ...masked } = withParameters(
      steps,
      [...this.#unsure].map(({ text }) => text),
      hidden,
    );
    return { trace: { ...head, recorded: new Date().toISOString(), ...masked }, values };
  }

  #sketch(target: Target, reading: Reading): void {
    const frame = frameOf(reading);
    if (!frame || !target.at || !isBareSpot(target)) return;
    const drawing = glyphAt(frame, target.at).then((glyph) => Object.assign(target, { glyph }));
    this.#sketching = Promise.allSettled([this.#sketching, drawing]).then(() => {});
  }

  #key(reading: Reading, point: Point): void {
    const field = focusedField(reading);
    const common = { target: field && describe(reading, field), page: pageOf(reading) };
    if (!field) this.handOver('Type what belongs here');
    else if (onEnterKey(reading, point)) this.#push({ do: 'press', key: 'enter', ...common });
    else if (!this.#keyed) {
      const before = contentOf(field);
      const step: Typing = { do: 'type', text: '', empty: before === '' || undefined, ...common };
      this.#steps.push(step);
      this.#keyed = { step, before };
    }
  }

  #push(step: Step): void {
    this.#keyed = undefined;
    if (this.#steps.length >= MAX_STEPS) this.#overflowed = true;
    else if (!this.#joinedToLast(step)) this.#steps.push(step);
  }

  /** A person types a letter at a time and scrolls a notch at a time. */
  #joinedToLast(step: Step): boolean {
    const last = this.#steps.at(-1);
    if (last?.do === 'scroll' && step.do === 'scroll' && directionOf(last.by) === directionOf(step.by)) {
      const by = { x: round(last.by.x + step.by.x), y: round(last.by.y + step.by.y) };
      if (Math.hypot(by.x, by.y) > 50) return false;
      last.by = by;
      return true;
    }
    if (last?.do !== 'type' || last.text.endsWith('\n') || !(step.do === 'type' || step.do === 'press')) return false;
    if (last.target?.id !== step.target?.id || last.target?.label !== step.target?.label) return false;
    if (step.do === 'type') last.text += step.text;
    else if (step.key === 'space' || step.key.length === 1) last.text += step.key === 'space' ? ' ' : step.key;
    else if (/^(backspace|delete)$/.test(step.key) && /[ -~]$/.test(last.text)) last.text = last.text.slice(0, -1);
    else return false;
    return true;
  }
}
