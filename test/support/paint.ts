import { loadImage } from '@napi-rs/canvas';
import { icons } from 'lucide';

export async function svg(pen, body, x = 0) {
  const source = `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 24 24">${body}</svg>`;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(await loadImage(Buffer.from(source)), x - 12, -12, 24, 24);
}

export function glyph(pen, name, colour = '#222', x = 0) {
  const attributesOf = (all) => Object.entries(all).map(([key, value]) => `${key}="${value}"`);
  const shapes = icons[name].map(([tag, attributes]) => `<${tag} ${attributesOf(attributes).join(' ')}/>`);
  const style = `fill="none" stroke="${colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"`;
  return svg(pen, `<g ${style}>${shapes.join('')}</g>`, x);
}

export function pill(pen, colour, x, y, width, height = width) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
  pen.fill();
}
