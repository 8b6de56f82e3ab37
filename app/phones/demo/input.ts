import { contains, type Point } from '../../screen/model.ts';
import { appSearch, launcher, recents } from './apps/launcher.ts';
import type { Editor } from './editor.ts';
import type { GestureListener } from './fingers.ts';
import type { Keys } from './keyboard.ts';
import { flatten, hit, type Placed } from './layout.ts';
import type { Scene } from './scene.ts';
import type { System } from './system.ts';
import type { View } from './view.ts';

/** Points are in the device's units. `target` is the first label of what took the touch, or its id, or empty. */
export type InputRecord =
  | ({ type: 'tap' | 'doubleTap' | 'longPress'; target: string; id: string } & Point)
  | { type: 'swipe'; from: Point; to: Point; fling: boolean }
  | ({ type: 'scroll'; dx: number; dy: number } & Point)
  | ({ type: 'pinch'; factor: number } & Point)
  | { type: 'key'; combo: string }
  | { type: 'text' | 'setText'; text: string }
  | { type: 'launch'; app: string; link: string | undefined };

interface Wiring {
  density: number;
  animationMs: number;
  scene(): Scene;
  after(ms: number, work: () => void): void;
  changed(): void;
  received(record: InputRecord): void;
}

const LOG_LENGTH = 5000;
const MIN_FLING_VELOCITY = 0.3;
const MAX_FLING_VELOCITY = 8;
/** A fling travels as far as the finger would have in this long. */
const FLING_MS = 260;
const FLING_FRAMES = 24;
const SWIPE_DISTANCE = 72;
const INERT_KEYS = ['menu', 'up', 'down', 'volumeup', 'volumedown', 'unknown'];
const ALIASES: Record<string, string> = { return: 'enter', delete: 'backspace', esc: 'escape' };

/** What gestures, keys and text do to the screen in front. Gestures arrive in layout units. */
export class Input implements GestureListener {
  readonly log: InputRecord[] = [];
  clipboard = '';
  readonly keys: Keys = {
    mode: 'lower',
    setMode: (mode) => {
      this.keys.mode = mode;
    },
    type: (text) => this.type(text),
    press: (key) => this.key(key),
  };
  readonly #system: System;
  readonly #wiring: Wiring;
  #fling: object | undefined;

  constructor(system: System, wiring: Wiring) {
    this.#system = system;
    this.#wiring = wiring;
  }

  get editor(): Editor | undefined {
    const { activity } = this.#system;
    return activity.focus ? activity.editor(activity.focus) : undefined;
  }

  /** Call it once the input has had its effect. */
  record(record: InputRecord): void {
    if (this.log.push(record) > LOG_LENGTH) this.log.shift();
    this.#wiring.changed();
    this.#wiring.received(record);
  }

  tap(point: Point, second: boolean): void {
    const doubled = second ? this.#hit(point, (view) => view.onDoubleTap) : undefined;
    const target = doubled ?? this.#hit(point, (view) => view.onTap ?? view.field);
    if (doubled) doubled.view.onDoubleTap?.();
    else if (target?.view.field) this.#focus(target.view);
    else if (!target?.view.disabled) target?.view.onTap?.();
    this.#recordTouch(doubled ? 'doubleTap' : 'tap', point, target);
  }

  longPress(point: Point): void {
    const target = this.#hit(point, (view) => view.onLongPress);
    target?.view.onLongPress?.();
    this.#recordTouch('longPress', point, target);
  }

  pull(start: Point, axis: 'x' | 'y', step: number): void {
    const scroller = this.#hit(start, (view) => view.scroll?.axis === axis);
    if (!scroller) return;
    const offset = Math.max(0, Math.min(scroller.range, scroller.offset - step));
    const { offsets } = this.#system.activity;
    const { id = '', scroll } = scroller.view;
    // A list that rests at its end has no position of its own, so it stays there as it grows.
    if (scroll?.fromEnd && offset === scroller.range) offsets.delete(id);
    else offsets.set(id, offset);
    if (offset === scroller.range) scroll?.onEnd?.();
    this.#wiring.changed();
  }

  release(path: Point[], axis: 'x' | 'y', velocity: number): void {
    const [from, to] = [path[0] as Point, path.at(-1) as Point];
    const travel = to[axis] - from[axis];
    const scrolls = this.#hit(from, (view) => view.scroll?.axis === axis);
    const fling = Boolean(scrolls) && Math.abs(velocity) >= MIN_FLING_VELOCITY;
    const canvas = this.#hit(from, (view) => view.onDraw);
    canvas?.view.onDraw?.(path.map(({ x, y }) => ({ x: x - canvas.rect.left, y: y - canvas.rect.top })));
    if (fling) this.#startFling(from, axis, Math.sign(velocity) * Math.min(Math.abs(velocity), MAX_FLING_VELOCITY));
    if (!scrolls && Math.abs(travel) >= SWIPE_DISTANCE) {
      const direction = axis === 'x' ? (travel < 0 ? 'left' : 'right') : travel < 0 ? 'up' : 'down';
      this.#hit(from, (view) => view.onSwipe)?.view.onSwipe?.(direction);
    }
    this.record({ type: 'swipe', from: this.#inDeviceUnits(from), to: this.#inDeviceUnits(to), fling });
  }

  pinch(centre: Point, factor: number): void {
    this.#hit(centre, (view) => view.onPinch)?.view.onPinch?.(factor);
    this.record({ type: 'pinch', ...this.#inDeviceUnits(centre), factor });
  }

  /** In the device's units. */
  wheel(point: Point, dx: number, dy: number): void {
    const { density } = this.#wiring;
    const start = { x: point.x / density, y: point.y / density };
    this.stopFling();
    if (dx) this.pull(start, 'x', dx / density);
    if (dy) this.pull(start, 'y', dy / density);
    this.record({ type: 'scroll', ...point, dx, dy });
  }

  stopFling(): void {
    this.#fling = undefined;
  }

  type(text: string): boolean {
    const focused = Boolean(this.editor);
    for (const piece of text.split(/([\n\b])/)) {
      if (piece === '\n') this.#enter();
      else if (piece === '\b') this.editor?.erase('before');
      else if (piece) this.editor?.insert(piece);
      this.#wiring.changed();
    }
    this.record({ type: 'text', text });
    return focused;
  }

  setText(text: string): boolean {
    this.editor?.set(text);
    this.record({ type: 'setText', text });
    return Boolean(this.editor);
  }

  /**
   * A single character, `enter`, `tab`, `space`, `backspace`, `forwarddelete`, `left`, `right`, `movehome`, `moveend`,
   * `escape`, `back`, `home`, `recents`, `search` (the launcher's), `paste`, or `ctrl+` or `cmd+` with a, c, x or v.
   */
  effectOfKey(combo: string): (() => void) | undefined {
    const name = Object.hasOwn(ALIASES, combo) ? (ALIASES[combo] as string) : combo.replace(/^cmd\+/, 'ctrl+');
    const effects = this.#keyEffects();
    if (Object.hasOwn(effects, name)) return effects[name];
    if ([...name].length === 1) return () => this.editor?.insert(name);
    return INERT_KEYS.includes(name) ? () => {} : undefined;
  }

  key(combo: string, effect = this.effectOfKey(combo)): boolean {
    if (!effect) return false;
    effect();
    this.record({ type: 'key', combo });
    return true;
  }

  #keyEffects(): Record<string, () => void> {
    const { editor } = this;
    const system = this.#system;
    const unlessLocked = (effect: () => void) => () => system.locked || effect();
    const back = unlessLocked(() => this.#back());
    const paste = () => editor?.insert(this.clipboard);
    const copy = () => {
      if (editor?.allSelected) this.clipboard = editor.text;
    };
    return {
      enter: () => this.#enter(),
      tab: () => this.#focusNext(),
      space: () => editor?.insert(' '),
      backspace: () => editor?.erase('before'),
      forwarddelete: () => editor?.erase('after'),
      left: () => editor?.step('before'),
      right: () => editor?.step('after'),
      movehome: () => editor?.jump('before'),
      moveend: () => editor?.jump('after'),
      back,
      escape: back,
      home: unlessLocked(() => system.launch(launcher)),
      recents: unlessLocked(() => system.launch(launcher, recents.name)),
      search: unlessLocked(() => system.launch(launcher, appSearch.name)),
      paste,
      'ctrl+v': paste,
      'ctrl+c': copy,
      'ctrl+x': () => {
        copy();
        if (editor?.allSelected) editor.set('');
      },
      'ctrl+a': () => {
        if (editor) editor.allSelected = true;
      },
    };
  }

  #back(): void {
    const { activity, dialog, keyboard } = this.#wiring.scene();
    if (dialog) this.#system.closeDialog();
    else if (keyboard) activity.focus = null;
    else this.#system.pop();
  }

  #enter(): void {
    const onEnter = this.#wiring.scene().caret?.field.view.field?.onEnter;
    if (onEnter) onEnter();
    else this.editor?.insert('\n');
  }

  #focus({ id = '' }: View): void {
    this.#system.activity.focus = id;
    this.editor?.jump('after');
  }

  #focusNext(): void {
    const { page, activity, dialog } = this.#wiring.scene();
    const fields = flatten(page).filter(({ view }) => view.field);
    const next = fields[(fields.findIndex(({ view }) => view.id === activity.focus) + 1) % fields.length];
    if (next && !dialog) this.#focus(next.view);
  }

  #startFling(start: Point, axis: 'x' | 'y', velocity: number): void {
    const fling = {};
    this.#fling = fling;
    const { activity } = this.#system;
    const covered = (frame: number) => velocity * FLING_MS * (1 - (1 - frame / FLING_FRAMES) ** 3);
    const step = (frame: number) =>
      this.#wiring.after((2 * this.#wiring.animationMs) / FLING_FRAMES, () => {
        if (this.#fling !== fling || this.#system.activity !== activity) return;
        this.pull(start, axis, covered(frame) - covered(frame - 1));
        if (frame < FLING_FRAMES) step(frame + 1);
      });
    step(1);
  }

  #hit(point: Point, test: (view: View) => unknown): Placed | undefined {
    const { dialog, keyboard, page } = this.#wiring.scene();
    return hit(dialog ?? (keyboard && contains(keyboard.rect, point) ? keyboard : page), point, test);
  }

  #inDeviceUnits({ x, y }: Point): Point {
    return { x: Math.round(x * this.#wiring.density), y: Math.round(y * this.#wiring.density) };
  }

  #recordTouch(type: 'tap' | 'doubleTap' | 'longPress', point: Point, placed: Placed | undefined): void {
    const labels = placed ? flatten(placed).map(({ view }) => view.field?.hint ?? view.desc ?? view.text) : [];
    const id = placed?.view.id ?? '';
    this.record({ type, ...this.#inDeviceUnits(point), target: labels.find(Boolean) ?? id, id });
  }
}
