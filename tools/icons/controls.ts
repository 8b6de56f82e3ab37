// Controls as iOS and Material draw them. Each is centred on the origin, and gives the box that a finger may aim at.
import type { IconName } from '../../app/screen/icons/names.ts';
import type { Rect } from '../../app/screen/model.ts';
import { boxAt, type Colour, css, grey, mix, type Pen, plate, raised, shadeOf, vivid } from './paint.ts';
import { between, chance, pick } from './random.ts';

const ROUND = 99;
const WHITE = css(grey(255));

function mark(pen: Pen, kind: 'tick' | 'cross', x: number, radius: number, colour: string): void {
  const strokes = {
    tick: [
      [
        [-1, 0],
        [-0.35, 0.7],
        [1, -0.7],
      ],
    ],
    cross: [
      [
        [-1, -1],
        [1, 1],
      ],
      [
        [1, -1],
        [-1, 1],
      ],
    ],
  }[kind];
  Object.assign(pen, { strokeStyle: colour, lineWidth: between(1.3, 2.2) });
  for (const corners of strokes) {
    pen.beginPath();
    for (const [across = 0, down = 0] of corners) pen.lineTo(x + across * radius, down * radius);
    pen.stroke();
  }
}

function toggle(pen: Pen, ground: Colour): Rect {
  const [isOn, accent, size] = [chance(0.5), vivid(), between(0.7, 1.12)];
  const side = isOn ? 1 : -1;
  const style = pick(['ios', 'ios', 'material-2', 'material-3']);
  if (style === 'material-2') {
    const knob = isOn ? accent : grey(between(170, 255));
    plate(
      pen,
      boxAt(0, 0, 34 * size, between(11, 15) * size),
      ROUND,
      css(isOn ? mix(ground, accent, between(0.3, 0.6)) : shadeOf(ground, between(0.15, 0.4))),
    );
    raised(pen, boxAt(side * 9 * size, 0, 20 * size), ROUND, css(knob));
    return boxAt(0, 0, 38 * size, 20 * size);
  }
  const isWide = style === 'ios' && chance(0.2);
  const [width, height] = [(isWide ? 63 : between(48, 54)) * size, between(27, 32) * size];
  const track = boxAt(0, 0, width, height);
  plate(pen, track, ROUND, css(isOn ? accent : shadeOf(ground, between(0.06, 0.3))));
  if (style === 'ios') {
    const knob = (isWide ? 1.5 : 1) * (height - 4);
    (chance(0.7) ? raised : plate)(pen, boxAt(side * ((width - knob) / 2 - 2), 0, knob, height - 4), ROUND, WHITE);
    return track;
  }
  const [outline, hasMark, x] = [css(shadeOf(ground, between(0.4, 0.7))), chance(0.3), (side * (width - height)) / 2];
  if (!isOn && chance(0.7)) plate(pen, track, ROUND, outline, 2);
  plate(
    pen,
    boxAt(x, 0, height * (isOn || hasMark || chance(0.3) ? 0.75 : 0.5)),
    ROUND,
    isOn ? css(shadeOf(accent, 0.9)) : outline,
  );
  if (hasMark) mark(pen, isOn ? 'tick' : 'cross', x, 4.5 * size, css(isOn ? accent : ground));
  return track;
}

function checkbox(pen: Pen, ground: Colour): Rect {
  const [size, radius, accent] = [between(15, 24), between(1, 5), vivid()];
  const box = boxAt(0, 0, size);
  if (chance(0.5)) plate(pen, box, radius, css(shadeOf(ground, between(0.25, 0.9))), between(1, 2.2));
  else {
    plate(pen, box, radius, css(accent));
    mark(pen, 'tick', 0, size * 0.32, css(shadeOf(accent, 1)));
  }
  return box;
}

function radio(pen: Pen, ground: Colour): Rect {
  const [size, isOn] = [between(16, 25), chance(0.5)];
  const colour = css(isOn ? vivid() : shadeOf(ground, between(0.2, 0.9)));
  plate(pen, boxAt(0, 0, size), ROUND, colour, between(1, 2.2));
  if (isOn) plate(pen, boxAt(0, 0, size * between(0.45, 0.7)), ROUND, colour);
  return boxAt(0, 0, size);
}

function slider(pen: Pen, ground: Colour): Rect {
  const [thickness, accent, knob] = [pick([2, 3, 4, 4, 6, 16]), css(vivid()), between(12, 28)];
  const x = chance(0.7) ? 0 : between(-60, 60);
  plate(pen, boxAt(x + 100, 0, 200, thickness), ROUND, css(shadeOf(ground, between(0.1, 0.35))));
  if (chance(0.85)) plate(pen, boxAt(x - 100, 0, 200, thickness), ROUND, accent);
  if (thickness > 6) plate(pen, boxAt(x, 0, 4, 40), ROUND, accent);
  else raised(pen, boxAt(x, 0, knob), ROUND, pick([accent, WHITE]));
  return boxAt(0, 0, 16);
}

export const CONTROLS: Partial<Record<IconName, (pen: Pen, ground: Colour) => Rect>> = {
  switch: toggle,
  checkbox,
  radio,
  slider,
};
