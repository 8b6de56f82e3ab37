import { EventEmitter, once } from 'node:events';
import { HarnessError } from '../../common/errors.ts';
import { contains, type Element, type Point, type Rect } from '../../screen/model.ts';
import type { Orientation } from '../actions.ts';
import type { DemoApp, Dialog } from './app.ts';
import { installedApps } from './apps/installed.ts';
import { launcher } from './apps/launcher.ts';
import { Display, type Picture } from './display.ts';
import { Fingers, type TouchPhase } from './fingers.ts';
import { Input, type InputRecord } from './input.ts';
import { flatten } from './layout.ts';
import { type Scene, sceneOf } from './scene.ts';
import type { DemoState } from './state.ts';
import { System } from './system.ts';
import { type DemoNode, elementsOf, nodeOf, scaled } from './tree.ts';
import type { View } from './view.ts';

const FRAME_MS = 32;

export interface DemoOptions {
  /** Upright, in the units of touches and of the tree. `density` is those units to a layout unit. */
  size?: { width: number; height: number; density: number };
  /** How long a page takes to slide in. Flings, loading and delivery take multiples of it; at zero all are instant. */
  animationMs?: number;
  /** False leaves out the on-screen keyboard, as on a mirrored phone. */
  keyboard?: boolean;
  /** False holds the caret steady. */
  blink?: boolean;
  now?(): Date;
  /** Rewrites each page before it is laid out, as a new release of an app would. */
  restyle?(view: View): View;
}

/**
 * A small working phone that knows no protocol. It emits `change` when its tree may have changed, and `input` with each
 * entry of `log`. The tree shows a new page at once, as Android's does; the pixels follow over `animationMs`.
 */
export class DemoDevice extends EventEmitter<{ change: []; input: [InputRecord]; idle: [] }> {
  revision = 0;
  orientation: Orientation = 'portrait';
  awake = true;
  readonly #options: Required<DemoOptions>;
  readonly #timers = new Set<NodeJS.Timeout>();
  readonly #display: Display;
  #system!: System;
  #input!: Input;
  #fingers!: Fingers;
  #scene: { minute: number; value: Scene } | undefined;

  constructor(options: DemoOptions = {}) {
    super();
    this.setMaxListeners(0);
    this.#options = {
      size: options.size ?? { width: 1080, height: 2400, density: 3 },
      animationMs: options.animationMs ?? 220,
      keyboard: options.keyboard ?? true,
      blink: options.blink ?? true,
      now: options.now ?? (() => new Date()),
      restyle: options.restyle ?? ((view) => view),
    };
    this.#display = new Display(this.#options);
    this.reset();
  }

  /** Back to a new phone on its home screen. */
  reset(): void {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers.clear();
    this.#display.reset();
    this.orientation = 'portrait';
    this.awake = true;
    const { animationMs, now } = this.#options;
    this.#system = new System(installedApps, {
      width: () => this.width / this.density,
      now,
      animate: (motion) => {
        if (animationMs === 0) return;
        this.#display.animate(motion, this.#look());
        for (let left = animationMs; left > 0; left -= FRAME_MS) this.#after(left, () => {});
      },
      later: (animations, work) => this.#after(animations * animationMs, work),
    });
    this.#input = new Input(this.#system, {
      density: this.density,
      animationMs,
      scene: () => this.#look(),
      after: (ms, work) => this.#after(ms, work),
      changed: () => this.#changed(),
      received: (record) => this.emit('input', record),
    });
    this.#fingers = new Fingers(this.#input);
    this.#changed();
    this.emit('idle');
  }

  get density(): number {
    return this.#options.size.density;
  }

  /** As the phone is turned now. */
  get width(): number {
    return this.#options.size[this.orientation === 'portrait' ? 'width' : 'height'];
  }

  get height(): number {
    return this.#options.size[this.orientation === 'portrait' ? 'height' : 'width'];
  }

  /** Change it only inside `update`. */
  get state(): DemoState {
    return this.#system.state;
  }

  /** The latest gestures, keys and commands, oldest first. */
  get log(): InputRecord[] {
    return this.#input.log;
  }

  get apps(): readonly DemoApp[] {
    return installedApps;
  }

  get currentApp(): string {
    return this.#system.activity.app;
  }

  /** The name of the page in front, such as `home` or `conversation`. */
  get page(): string {
    return this.#system.activity.page.name;
  }

  get locked(): boolean {
    return this.#system.locked;
  }

  get fingersDown(): number {
    return this.#fingers.count;
  }

  /** True while something is sliding, flinging or loading. */
  get busy(): boolean {
    return this.#timers.size > 0;
  }

  async idle(): Promise<void> {
    if (this.busy) await once(this, 'idle');
  }

  get clipboard(): string {
    return this.#input.clipboard;
  }

  set clipboard(text: string) {
    this.#input.clipboard = text;
  }

  /** The real text of the field with the caret, even a password's; null when no field has it. */
  get focusedText(): string | null {
    return this.#input.editor?.text ?? null;
  }

  get keyboard(): Rect | null {
    const { keyboard } = this.#look();
    return keyboard ? scaled(keyboard.rect, this.density) : null;
  }

  /** Where the keyboard shows a character, `space`, `enter`, `backspace`, `shift` or `symbols`. */
  keyRect(name: string): Rect | undefined {
    const { keyboard } = this.#look();
    const key = keyboard && flatten(keyboard).find(({ view }) => view.desc === name);
    return key && scaled(key.rect, this.density);
  }

  /** The active window: the dialog if there is one. The system's bars and the keyboard are left out. */
  tree(): DemoNode {
    const { dialog, page, activity } = this.#look();
    return nodeOf(dialog?.children[0] ?? page, { app: activity.app, density: this.density, focus: activity.focus });
  }

  /** The same tree as a list in document order. */
  elements(): Element[] {
    return elementsOf(this.tree());
  }

  /** `scale` is pixels to a unit. The same object comes back for as long as the screen looks the same. */
  render(scale = 1): Promise<Picture> {
    const size = { width: Math.round(this.width * scale), height: Math.round(this.height * scale) };
    return this.#display.render(() => (this.awake ? this.#look() : undefined), size);
  }

  /** `at` is the event's time in milliseconds, for a caller that plays a gesture faster than it lasts. */
  touch(phase: TouchPhase, x: number, y: number, { pointer = 0, at = performance.now() } = {}): void {
    const screen = { left: 0, top: 0, right: this.width, bottom: this.height };
    if (phase === 'down' && !(this.awake && contains(screen, { x, y }))) return;
    if (phase === 'down') this.#input.stopFling();
    this.#fingers.touch(phase, pointer, { x: x / this.density, y: y / this.density, at });
  }

  tap(x: number, y: number): void {
    this.swipe({ x, y }, { x, y }, 0);
  }

  /** A whole straight gesture at once, as if it had taken `durationMs`. One that stays put is a tap or a long press. */
  swipe(from: Point, to: Point, durationMs: number): void {
    const start = performance.now() - durationMs;
    const steps = Math.min(60, Math.ceil(durationMs / 16));
    this.touch('down', from.x, from.y, { at: start });
    for (let step = 1; step < steps; step++) {
      const part = step / steps;
      const at = start + durationMs * part;
      this.touch('move', from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part, { at });
    }
    this.touch('up', to.x, to.y, { at: start + durationMs });
  }

  /** As a wheel does: the content under the point moves by `dx, dy` and does not fling. */
  scroll(x: number, y: number, dx: number, dy: number): void {
    this.#input.wheel({ x, y }, dx, dy);
  }

  /** One of the names of `Input.effectOfKey`, or `power`, `sleep` or `wakeup`. False if the phone has no such key. */
  key(combo: string): boolean {
    return this.#input.key(combo, this.#effectOfKey(combo));
  }

  hasKey(combo: string): boolean {
    return this.#effectOfKey(combo) !== undefined;
  }

  /** At the caret; a newline is Enter and `\b` is Backspace. False if no field has the caret. */
  type(text: string): boolean {
    return this.#input.type(text);
  }

  /** Replaces the text of the field with the caret; false if there is none. */
  setText(text: string): boolean {
    return this.#input.setText(text);
  }

  /** By id, or by label in any case. */
  findApp(name: string): DemoApp | undefined {
    const wanted = name.trim().toLowerCase();
    return [...installedApps, launcher].find((app) => app.id === wanted || app.label.toLowerCase() === wanted);
  }

  /** Gives the app's id. `fresh` starts it again from its first page; `link` is a section or an address. */
  launch(name: string, { fresh = false, link }: { fresh?: boolean; link?: string } = {}): string {
    const app = this.appNamed(name);
    if (fresh) this.#system.stop(app);
    this.#system.launch(app, link);
    this.#input.record({ type: 'launch', app: app.id, link });
    return app.id;
  }

  appNamed(name: string): DemoApp {
    const app = this.findApp(name);
    if (app) return app;
    const labels = installedApps.map(({ label }) => label).join(', ');
    throw new HarnessError('ElementNotFoundError', `no installed app matches '${name}'; the demo phone has ${labels}.`);
  }

  stopApp(name: string): void {
    this.update(() => this.#system.stop(this.appNamed(name)));
  }

  openUrl(url: string): string {
    this.state.visited.push(url);
    return this.launch('com.android.chrome', { link: url });
  }

  /** `wifi`, `bluetooth`, `display`, `sound`, `battery`, `apps`, `date`, `accessibility` or `about`; else the top. */
  openSettings(section: string): void {
    this.launch('com.android.settings', { link: section });
  }

  /** Puts a dialog over the page in front, as an app or the system might at any moment. */
  interrupt(dialog: Dialog): void {
    this.update(() => this.#system.show(dialog));
  }

  rotate(to: Orientation): void {
    this.orientation = to;
    this.#changed();
  }

  lock({ dark = false } = {}): void {
    this.#system.locked = true;
    this.awake = !dark;
    this.#changed();
  }

  wake(): void {
    this.awake = true;
    this.#changed();
  }

  unlock(): void {
    this.#system.unlock();
    this.wake();
  }

  update(change: (state: DemoState) => void): void {
    change(this.state);
    this.#changed();
  }

  #effectOfKey(combo: string): (() => void) | undefined {
    if (combo === 'wakeup' || (combo === 'power' && !this.awake)) return () => this.wake();
    if (combo === 'sleep' || combo === 'power') return () => this.lock({ dark: true });
    return this.#input.effectOfKey(combo);
  }

  #look(): Scene {
    const { now, keyboard, restyle } = this.#options;
    const minute = Math.floor(now().getTime() / 60_000);
    if (this.#scene?.minute !== minute) {
      const size = { width: this.width / this.density, height: this.height / this.density };
      const keys = keyboard ? this.#input.keys : undefined;
      this.#scene = { minute, value: sceneOf(this.#system, { ...size, keys, restyle }) };
    }
    return this.#scene.value;
  }

  #changed(): void {
    this.#scene = undefined;
    this.revision++;
    this.emit('change');
  }

  #after(ms: number, work: () => void): void {
    if (ms === 0) {
      work();
      return;
    }
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      this.update(work);
      if (!this.busy) this.emit('idle');
    }, ms);
    this.#timers.add(timer);
  }
}
