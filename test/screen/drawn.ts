import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { frameFromRgba } from '../../app/screen/frame.ts';

GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve('@fontsource/inter/files/inter-latin-500-normal.woff2'),
  'Sample',
);
export const window = { x: 500, y: 100, w: 400, h: 800, id: 1 };

/** A frame of twice the window's size. `draw` works in the window's units. */
export function drawn(draw, font = 'Sample') {
  const pen = createCanvas(800, 1600).getContext('2d');
  pen.scale(2, 2);
  const fill = (colour, x, y, w, h, radius = 0) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, w, h, radius);
    pen.fill();
  };
  const write = (text, x, y, colour = '#111', size = 16) => {
    Object.assign(pen, { fillStyle: colour, font: `${size}px "${font}", Sample` });
    pen.fillText(text, x, y);
  };
  fill('#fff', 0, 0, 400, 800);
  draw({ fill, write, pen });
  return frameFromRgba(Buffer.from(pen.getImageData(0, 0, 800, 1600).data), 800, 1600, window);
}

export const listOf = (names, offset = 0) =>
  drawn(({ write }) => {
    for (const [at, name] of names.entries()) write(name, 20, 100 + at * 50 - offset);
  });
