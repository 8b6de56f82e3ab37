import { EventEmitter } from 'node:events';
import { createCanvas } from '@napi-rs/canvas';
import { DemoDevice } from '../../../app/phones/demo/device.ts';

export const RETINA = 2;

const text = (label) => ({ role: 'text', label });
const button = (label) => ({ role: 'button', label });

/** The app's own screens. */
export const SCREENS = {
  inUse: [text('iPhone in Use'), text('Lock your iPhone to connect.'), button('Connect')],
  paused: [text('Connection Paused'), button('Resume')],
  connecting: [text('Connecting to Test iPhone'), button('Background')],
  login: [text('iPhone Mirroring Is Locked'), { role: 'field', label: 'Password' }, button('Continue')],
};

const SHORTCUTS = { 1: 'home', 2: 'recents', 3: 'search' };
const WITH_SHIFT = Object.fromEntries(
  [
    '1!',
    '2@',
    '3#',
    '4$',
    '5%',
    '6^',
    '7&',
    '8*',
    '9(',
    '0)',
    '-_',
    '=+',
    '[{',
    ']}',
    '\\|',
    ';:',
    `'"`,
    ',<',
    '.>',
    '/?',
    '`~',
  ].map((pair) => [...pair]),
);

/** What iPhone Mirroring does with the events that reach its window, with the quirks that people have reported. */
export class MirroringApp extends EventEmitter {
  readonly device;
  /** Shown in place of the phone while there are any. */
  controls = [];
  /** The ways of scrolling that this macOS honours. */
  scrollsBy = ['record'];
  /** As on macOS 26, where such a drag lands as a tap. */
  dropsVerticalDrags = true;
  handoff = true;
  /** The phone's keyboard takes digits as choices among candidates. */
  pinyin = false;
  deafSpotlight = false;
  closed = false;
  /** Every event that reached the window, with points inside it. */
  received = [];
  /** Keys that went into one of the app's own screens. */
  typedIntoMac = '';
  readonly held = new Set();
  scrolling = false;
  clipboard = () => '';
  #start;
  #edgeTimes = [];
  #pictures = new WeakMap();

  constructor(animationMs, size) {
    super();
    this.device = new DemoDevice({
      animationMs,
      keyboard: false,
      blink: false,
      size: { width: size.w, height: size.h, density: 1 },
      now: () => new Date(2026, 0, 5, 9, 41),
    });
    this.device.on('change', () => this.emit('change'));
  }

  show(controls) {
    this.controls = controls;
    this.emit('change');
  }

  /** Touches are timed as the gesture planned them, so that a busy computer cannot turn a tap into a long press. */
  expect({ steps }) {
    let at = performance.now();
    const times = steps.flatMap(({ type, pauseMs }) => {
      at += pauseMs;
      return type === 'down' || type === 'up' ? [at - pauseMs] : [];
    });
    if (times.length > 0) this.#edgeTimes = times;
  }

  async picture() {
    const { controls } = this;
    if (controls.length === 0) {
      const { width, height, rgba } = await this.device.render(RETINA);
      return { width, height, rgba: rgba() };
    }
    if (!this.#pictures.has(controls)) {
      const [width, height] = [this.device.width * RETINA, this.device.height * RETINA];
      const canvas = createCanvas(width, height);
      const pen = Object.assign(canvas.getContext('2d'), {
        fillStyle: '#222',
        textAlign: 'center',
        font: '36px sans-serif',
      });
      pen.fillRect(0, 0, width, height);
      pen.fillStyle = '#fff';
      for (const [line, { label }] of controls.entries()) pen.fillText(label, width / 2, 600 + line * 90);
      this.#pictures.set(controls, { width, height, rgba: Buffer.from(canvas.data()) });
    }
    return this.#pictures.get(controls);
  }

  receive(event, delivery) {
    this.received.push({ ...event, delivery });
    if (event.type === 'key') this.#key(event);
    else if (event.type === 'trackpad' || event.type === 'wheel') {
      if (event.type === 'trackpad') this.scrolling = !event.phase.endsWith('ended');
      const recipe = delivery === 'background' ? 'record' : event.type;
      const works = this.scrollsBy.includes(recipe) && this.controls.length === 0;
      if (works) this.device.scroll(event.x, event.y, event.dx, event.dy);
    } else if (['down', 'drag', 'up'].includes(event.type)) this.#touch(event);
    this.emit('received', event);
  }

  #touch({ type, x, y }) {
    if (type === 'down') this.#start = this.controls.length === 0 ? { x, y } : undefined;
    const start = this.#start;
    if (!start) return;
    const dropped = this.dropsVerticalDrags && Math.abs(y - start.y) > 2 * Math.abs(x - start.x);
    const point = dropped ? start : { x, y };
    const at = (type === 'drag' ? undefined : this.#edgeTimes.shift()) ?? performance.now();
    this.device.touch(type === 'drag' ? 'move' : type, point.x, point.y, { at });
    if (type === 'up') this.#start = undefined;
  }

  /** Only keys that are really down count as modifiers on the phone; the Mac app goes by the flags too. */
  #key({ key, down, held: flags = [] }) {
    const { device, held } = this;
    if (['cmd', 'shift', 'alt', 'ctrl'].includes(key)) return void (down ? held.add(key) : held.delete(key));
    if (!down) return;
    if (key === 'w' && (held.has('cmd') || flags.includes('cmd'))) this.closed = true;
    else if (this.controls.length > 0) this.typedIntoMac += key;
    else if (held.has('cmd') && SHORTCUTS[key]) device.key(SHORTCUTS[key]);
    else if (this.deafSpotlight && device.page === 'search') return;
    else if (held.has('cmd') && key === 'v') this.handoff && device.type(this.clipboard());
    else if (held.has('cmd')) device.key(`cmd+${key}`);
    else if (key === 'space') this.#space();
    else if (key.length > 1) device.key(key);
    else if (held.has('shift')) device.type(WITH_SHIFT[key] ?? key.toUpperCase());
    else device.type(this.pinyin && /\d/.test(key) ? '\b啊' : key);
  }

  #space() {
    const typed = this.device.focusedText ?? '';
    this.device.setText(`${typed.replace(/\bThu(,?)$/, 'thru$1')} `);
  }
}
