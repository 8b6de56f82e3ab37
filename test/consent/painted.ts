import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { frameFromRgba } from '../../app/screen/frame.ts';
import { element } from '../../app/screen/model.ts';
import { glyph, pill } from '../support/paint.ts';
import { verdictOn } from './sketch.ts';

const [WIDTH, HEIGHT, SCALE] = [400, 860, 2];
/** As a mirrored phone's window lies somewhere on a desktop. */
const BOUNDS = { x: 300, y: 50, w: WIDTH, h: HEIGHT, id: 'painted' };
GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve('@fontsource/inter/files/inter-latin-400-normal.woff2'),
  'Painted',
);

/** A screen 400 by 860 that is really drawn. Its words are given to the judge as a faultless OCR would find them. */
export class Painted {
  #pen = createCanvas(WIDTH * SCALE, HEIGHT * SCALE).getContext('2d');
  #steps = [];
  #boxes = [];

  constructor(title = 'Your trips') {
    this.#pen.scale(SCALE, SCALE);
    this.box(0, 0, WIDTH, HEIGHT, '#fff', 0).text(title, 70, 75);
  }

  #at(x, y, draw) {
    this.#steps.push(async () => {
      this.#pen.translate(x, y);
      await draw(this.#pen);
      this.#pen.translate(-x, -y);
    });
    return this;
  }

  box(left, top, width, height, colour, radius = 10) {
    return this.#at(left, top, (pen) => {
      pen.fillStyle = colour;
      pen.beginPath();
      pen.roundRect(0, 0, width, height, radius);
      pen.fill();
    });
  }

  /** `x` is where the words begin, or with `centred` their middle. With `unread`, OCR misses them. */
  text(text, x, y, { colour = '#111', centred = false, unread = false, confidence = 0.95 } = {}) {
    this.#pen.font = '16px Painted';
    const { width } = this.#pen.measureText(text);
    const left = BOUNDS.x + x - (centred ? width / 2 : 0);
    const rect = { left, top: BOUNDS.y + y - 8, right: left + width, bottom: BOUNDS.y + y + 8 };
    if (!unread) this.#boxes.push(element({ text, source: 'pixels', confidence, rect }));
    return this.#at(left - BOUNDS.x, y + 5, (pen) => {
      pen.fillStyle = colour;
      pen.fillText(text, 0, 0);
    });
  }

  button(text, x, y, width, { fill = '#1464f4', colour = '#fff', ...rest } = {}) {
    return this.box(x - width / 2, y - 22, width, 44, fill).text(text, x, y, { colour, centred: true, ...rest });
  }

  icon(name, x, y, colour = '#222') {
    return this.#at(x, y, (pen) => glyph(pen, name, colour));
  }

  toggle(x, y) {
    return this.#at(x, y, (pen) => {
      pill(pen, '#34c759', 0, 0, 51, 31);
      pill(pen, '#fff', 10, 0, 27);
    });
  }

  /** One row for each label, 60 apart from 200 down. */
  rows(labels, x = 70) {
    for (const [place, label] of labels.entries()) this.text(label, x, 200 + place * 60);
    return this;
  }

  async frame(bounds = BOUNDS) {
    for (const step of this.#steps.splice(0)) await step();
    const { data, width, height } = this.#pen.getImageData(0, 0, WIDTH * SCALE, HEIGHT * SCALE);
    return frameFromRgba(Buffer.from(data.buffer), width, height, bounds);
  }

  async verdict(x, y, options = {}) {
    const reading = { elements: this.#boxes, bounds: BOUNDS, app: null, keyboard: null, hasTree: false, at: 0 };
    const action = { type: 'tap', x: BOUNDS.x + x, y: BOUNDS.y + y };
    return verdictOn(reading, action, { os: 'ios', frame: await this.frame(), ...options });
  }

  /** `allow`, `refuse`, or the kind that a tap asks about. */
  async tap(x, y, options = {}) {
    const { risk, decision } = await this.verdict(x, y, options);
    return risk ?? decision;
  }
}
