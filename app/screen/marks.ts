import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { overlaps } from './geometry.ts';
import type { Mark, Size } from './images.ts';
import type { Bounds, Rect } from './model.ts';

const FONT = 'Phone Harness Marks';
/** Each is dark enough for white digits. */
const COLOURS = ['#c2185b', '#1558d6', '#00695c', '#bf360c', '#6a1b9a'];

/** A clear PNG of `size` with the marks on it. Each number goes in a corner where no other number is. */
export function drawMarks(bounds: Bounds, { width, height }: Size, marks: Mark[]): Buffer {
  if (!GlobalFonts.has(FONT)) {
    const file = createRequire(import.meta.url).resolve('@fontsource/inter/files/inter-latin-700-normal.woff2');
    GlobalFonts.registerFromPath(file, FONT);
  }
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  const scale = width / bounds.w;
  const tall = Math.max(14, Math.round(Math.min(width, height) / 30));
  pen.font = `${tall * 0.82}px "${FONT}"`;
  pen.textAlign = 'center';
  pen.lineWidth = Math.max(1, tall / 12);
  const boxes = marks.map(({ index, rect }) => ({
    label: String(index),
    colour: COLOURS[index % COLOURS.length] as string,
    x: (rect.left - bounds.x) * scale,
    y: (rect.top - bounds.y) * scale,
    w: (rect.right - rect.left) * scale,
    h: (rect.bottom - rect.top) * scale,
  }));
  for (const { colour, x, y, w, h } of boxes) {
    pen.strokeStyle = colour;
    pen.strokeRect(x, y, w, h);
  }
  const taken: Rect[] = [];
  for (const { label, colour, x, y, w, h } of boxes) {
    const wide = pen.measureText(label).width + tall * 0.3;
    const at = (wantedLeft: number, wantedTop: number): Rect => {
      const left = Math.max(0, Math.min(wantedLeft, width - wide));
      const top = Math.max(0, Math.min(wantedTop, height - tall));
      return { left, top, right: left + wide, bottom: top + tall };
    };
    // A number inside a low box would hide the text that it marks.
    const first = h < 2 * tall ? at(x - wide, y) : at(x, y);
    const corners = [first, at(x + w - wide, y), at(x, y + h - tall), at(x + w - wide, y + h - tall)];
    const badge = corners.find((corner) => !taken.some((other) => overlaps(corner, other))) ?? first;
    taken.push(badge);
    pen.fillStyle = colour;
    pen.fillRect(badge.left, badge.top, wide, tall);
    pen.fillStyle = '#fff';
    pen.fillText(label, badge.left + wide / 2, badge.top + tall * 0.8);
  }
  return canvas.toBuffer('image/png');
}
