import { Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import { icons } from 'lucide';
import { heightOf, widthOf } from '../../screen/geometry.ts';
import { centreOf, type Rect } from '../../screen/model.ts';
import type { IconName } from './view.ts';

function pathOf(name: IconName): Path2D {
  const path = new Path2D();
  for (const [tag, attributes] of icons[name]) {
    const n = (key: string) => Number(attributes[key] ?? 0);
    const part = new Path2D(String(attributes.d ?? ''));
    if (tag === 'circle') part.arc(n('cx'), n('cy'), n('r'), 0, 2 * Math.PI);
    if (tag === 'ellipse') part.ellipse(n('cx'), n('cy'), n('rx'), n('ry'), 0, 0, 2 * Math.PI);
    if (tag === 'rect') part.roundRect(n('x'), n('y'), n('width'), n('height'), n('rx'));
    if (tag === 'line') path.addPath(new Path2D(`M${n('x1')} ${n('y1')}L${n('x2')} ${n('y2')}`));
    if (attributes.points) path.addPath(new Path2D(`M${attributes.points}${tag === 'polygon' ? 'Z' : ''}`));
    path.addPath(part);
  }
  return path;
}

/** In the current stroke colour. Lucide draws on a grid of 24. */
export function paintIcon(context: SKRSContext2D, name: IconName, rect: Rect, size: number): void {
  const { x, y } = centreOf(rect);
  context.save();
  context.translate(x - size / 2, y - size / 2);
  context.scale(size / 24, size / 24);
  context.lineWidth = size > 44 ? 1.4 : 2;
  context.stroke(pathOf(name));
  context.restore();
}

/** Hills under a low sun, different for each seed. */
export function paintLandscape(context: SKRSContext2D, seed: number, rect: Rect): void {
  const [w, h] = [widthOf(rect), heightOf(rect)];
  const hue = (seed * 67 + 250) % 360;
  const sky = context.createLinearGradient(0, rect.top, 0, rect.top + h * 0.7);
  sky.addColorStop(0, `hsl(${hue}, 62%, 62%)`);
  sky.addColorStop(1, `hsl(${(hue + 70) % 360}, 90%, 84%)`);
  context.fillStyle = sky;
  context.fillRect(rect.left, rect.top, w, h);
  context.fillStyle = '#fffbeb';
  context.beginPath();
  context.arc(rect.left + w * (0.2 + ((seed * 0.37) % 0.6)), rect.top + h * 0.34, h * 0.1, 0, 2 * Math.PI);
  context.fill();
  for (let ridge = 0; ridge < 4; ridge++) {
    context.fillStyle = `hsl(${hue}, ${42 + ridge * 3}%, ${62 - ridge * 13}%)`;
    context.beginPath();
    context.moveTo(rect.left, rect.bottom);
    for (let step = 0; step <= 60; step++) {
      const phase = step / 9 + seed * 1.7 + ridge * 2.3;
      const rise = 0.06 * Math.sin(phase) + 0.025 * Math.sin(phase * 2.3 + seed);
      context.lineTo(rect.left + (w * step) / 60, rect.top + h * (0.5 + ridge * 0.12 + rise));
    }
    context.lineTo(rect.right, rect.bottom);
    context.fill();
  }
}
