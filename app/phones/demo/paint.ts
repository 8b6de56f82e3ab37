import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import { frameFromRgba } from '../../screen/frame.ts';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import type { Picture, Shot } from './display.ts';
import type { Placed } from './layout.ts';
import { paintIcon, paintLandscape } from './paint-art.ts';
import type { Scene } from './scene.ts';
import { charactersOf, fontSize, lineHeight, wrap } from './text.ts';
import type { Colour } from './view.ts';

const THEME: Record<string, [light: string, dark: string]> = {
  page: ['#f6f7fb', '#0e1118'],
  card: ['#ffffff', '#242a38'],
  well: ['#e9ecf4', '#181d28'],
  line: ['#cdd3e1', '#394155'],
  ink: ['#131722', '#f2f4f9'],
  muted: ['#565f73', '#a6afc3'],
  accent: ['#2f55e4', '#4f74f9'],
  danger: ['#d0263c', '#ff7a88'],
};

// Each subset and weight of Inter is a family of its own. Other scripts come from whichever of these the computer has.
const SUBSETS = ['latin', 'latin-ext', 'cyrillic', 'greek'];
const SYSTEM_FAMILIES = [
  ...['Noto Sans CJK SC', 'Noto Sans Arabic', 'Noto Sans Hebrew', 'Noto Sans Devanagari', 'Noto Sans Thai'],
  ...['PingFang SC', 'Arial Unicode MS', 'Microsoft YaHei', 'Segoe UI'],
  ...['Noto Color Emoji', 'Apple Color Emoji', 'Segoe UI Emoji'],
];
const familiesOf = (weight: number) =>
  [...SUBSETS.map((subset) => `Inter ${subset} w${weight}`), ...SYSTEM_FAMILIES].map((name) => `"${name}"`).join();

const { resolve } = createRequire(import.meta.url);
for (const subset of SUBSETS) {
  for (const weight of [400, 500, 600, 700]) {
    const file = resolve(`@fontsource/inter/files/inter-${subset}-${weight}-normal.woff2`);
    GlobalFonts.registerFromPath(file, `Inter ${subset} w${weight}`);
  }
}

class Painter {
  readonly #context: SKRSContext2D;
  readonly #scene: Scene;
  readonly #caretOn: boolean;

  constructor(context: SKRSContext2D, scene: Scene, caretOn: boolean) {
    this.#context = context;
    this.#scene = scene;
    this.#caretOn = caretOn;
  }

  windows(): void {
    const { page, keyboard, dialog } = this.#scene;
    for (const placed of [page, keyboard, dialog]) if (placed) this.view(placed);
  }

  view(placed: Placed): void {
    const context = this.#context;
    const { view, rect } = placed;
    context.save();
    if (view.disabled) context.globalAlpha *= 0.55;
    this.#box(placed);
    if (view.scroll || view.field || view.strokes || view.photo !== undefined) context.clip();
    if (view.photo !== undefined) paintLandscape(context, view.photo, rect);
    for (const { colour, points } of view.strokes ?? []) {
      context.strokeStyle = this.#colour(colour);
      context.lineWidth = 5;
      context.beginPath();
      for (const { x, y } of points) context.lineTo(rect.left + x, rect.top + y);
      context.stroke();
    }
    context.fillStyle = context.strokeStyle = this.#colour(view.colour ?? 'ink');
    if (view.icon) paintIcon(context, view.icon, rect, view.iconSize ?? 24);
    if (view.text) this.#text(placed, view.text);
    for (const child of placed.children) this.view(child);
    context.restore();
  }

  #colour(colour: Colour): string {
    return THEME[colour]?.[this.#scene.dark ? 1 : 0] ?? colour;
  }

  /** Leaves the box as the current path. */
  #box({ view, rect }: Placed): void {
    const context = this.#context;
    context.beginPath();
    context.roundRect(rect.left, rect.top, widthOf(rect), heightOf(rect), view.radius ?? 0);
    if (view.fill) {
      context.save();
      if (typeof view.fill === 'string') context.fillStyle = this.#colour(view.fill);
      else {
        const gradient = context.createLinearGradient(rect.left, rect.top, rect.right, rect.bottom);
        for (const [index, colour] of view.fill.entries())
          gradient.addColorStop(index / (view.fill.length - 1), colour);
        context.fillStyle = gradient;
      }
      if (view.shadow) {
        const scale = context.getTransform().a;
        Object.assign(context, { shadowColor: '#0b102038', shadowBlur: 10 * scale, shadowOffsetY: 3 * scale });
      }
      context.fill();
      context.restore();
    }
    if (view.border) {
      context.strokeStyle = this.#colour(view.border);
      context.lineWidth = 1;
      context.stroke();
    }
  }

  #text(placed: Placed, text: string): void {
    const context = this.#context;
    const { view, rect } = placed;
    const [padY, padX] = view.pad ?? [0, 0];
    const room = widthOf(rect) - 2 * padX;
    const caret = this.#scene.caret?.field === placed ? this.#scene.caret : undefined;
    const measure = (part: string) => context.measureText(part).width;
    context.font = `${fontSize(view)}px ${familiesOf(view.weight ?? 400)}`;
    const lines = view.lines ? wrap(text, view, room) : [text.replaceAll('\n', ' ')];
    const height = lineHeight(view);
    let top = rect.top + (view.lines ? padY : (heightOf(rect) - height) / 2);
    let start = 0;
    for (const [index, whole] of lines.slice(0, view.lines).entries()) {
      const line = view.field || view.lines ? whole.trimEnd() : this.#elided(whole, room);
      const caretAt =
        caret && caret.index >= start && (caret.index < start + whole.length || index === lines.length - 1);
      const caretX = caretAt ? measure(whole.slice(0, caret.index - start)) : 0;
      const indent = view.centred ? Math.max(0, room - measure(line)) / 2 : 0;
      const left = rect.left + padX + indent - Math.max(0, caretX - room);
      const baseline = top + height / 2 + fontSize(view) * 0.36;
      if (line) context.fillText(line, left, baseline, view.field && !view.lines ? undefined : room);
      context.save();
      context.fillStyle = this.#colour('accent');
      if (caretAt && this.#caretOn) context.fillRect(left + caretX + (caretX ? 1 : -3), top, 1.5, height);
      context.globalAlpha *= 0.25;
      if (caret?.allSelected) context.fillRect(left, top, measure(line), height);
      context.restore();
      start += whole.length;
      top += height;
    }
  }

  /** Layout only estimates widths, so a line that is slightly too long is squeezed rather than cut. */
  #elided(line: string, room: number): string {
    const width = this.#context.measureText(line).width;
    if (width <= room * 1.08) return line;
    const characters = charactersOf(line);
    const kept = characters.slice(0, Math.floor((characters.length * room) / width) - 2);
    return `${kept.join('').trimEnd()}…`;
  }
}

function paintShot(context: SKRSContext2D, scene: Scene, { caretOn, transition }: Shot): void {
  const layer = (which: Scene, shift: number, alpha = 1) => {
    context.save();
    context.translate(shift * scene.width, 0);
    context.globalAlpha = alpha;
    new Painter(context, which, caretOn).windows();
    context.restore();
  };
  const eased = 1 - (1 - (transition?.progress ?? 1)) ** 3;
  if (transition?.motion === 'forward') {
    layer(transition.from, -eased / 4);
    layer(scene, 1 - eased);
  } else if (transition?.motion === 'backward') {
    layer(scene, (eased - 1) / 4);
    layer(transition.from, eased);
  } else {
    layer(scene, 0);
    if (transition) layer(transition.from, 0, 1 - eased);
  }
  new Painter(context, scene, caretOn).view(scene.bars);
}

export function paint(shot: Shot, { width, height }: { width: number; height: number }): Picture {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  context.fillRect(0, 0, width, height);
  context.lineCap = context.lineJoin = 'round';
  if (shot.scene) {
    context.scale(width / shot.scene.width, height / shot.scene.height);
    paintShot(context, shot.scene, shot);
  }
  const rgba = Buffer.from(context.getImageData(0, 0, width, height).data.buffer);
  const { png } = frameFromRgba(rgba, width, height, { x: 0, y: 0, w: width, h: height, id: 'demo' });
  return { width, height, rgba: () => rgba, png };
}
