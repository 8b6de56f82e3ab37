import type { Picture } from '../icons/crop.ts';
import type { Point, Rect } from '../model.ts';
import { cellOf, FAINTEST_EDGE, groundAround, offsetOf, stepBetween } from './colours.ts';

/** A patch of one ground with an edge all round: a button, a field, a bubble, a row or a card. */
export interface Plate {
  rect: Rect;
  /** How far its colour is from that around it, from 0 to 255. A button that is only outlined has none. */
  contrast: number;
}

/** How far a gradient may take the ground from where it began. */
const MAX_DRIFT = 90;

function isFlat(picture: Picture, { left, right }: Rect, ground: Point): boolean {
  const ends = [left, right].map((x) => offsetOf(picture, { x, y: ground.y }));
  return ends.every((end) => stepBetween(picture.rgba, offsetOf(picture, ground), end) <= 2);
}

/** The plate that `rect` lies on, if it ends within `reach` above and below. */
export function plateUnder(picture: Picture, rect: Rect, reach: number): Plate | undefined {
  const { rgba, width, height } = picture;
  const cell = cellOf(picture);
  const seed = groundAround(picture, rect);
  const top = Math.max(0, Math.round(rect.top - reach));
  const columns = Math.ceil(width / cell);
  const rows = Math.ceil((Math.min(height, rect.bottom + reach) - top) / cell);
  const at = (column: number, row: number) => ((top + row * cell) * width + column * cell) * 4;
  const [firstColumn, firstRow] = [Math.round(seed.x / cell), Math.round((seed.y - top) / cell)];
  if (firstColumn < 0 || firstColumn >= columns || firstRow < 0 || firstRow >= rows) return undefined;
  const origin = at(firstColumn, firstRow);
  // A flat ground is held to its colour, or it would seep through the soft corner of a pale field.
  const drift = isFlat(picture, rect, seed) ? FAINTEST_EDGE : MAX_DRIFT;
  const seen = new Uint8Array(columns * rows);
  const box = { left: columns, top: rows, right: 0, bottom: 0 };
  const open = [firstRow * columns + firstColumn];
  const spread = (from: number, column: number, row: number) => {
    if (column < 0 || column >= columns || seen[row * columns + column]) return;
    const to = at(column, row);
    if (stepBetween(rgba, from, to) > FAINTEST_EDGE || stepBetween(rgba, origin, to) > drift) return;
    seen[row * columns + column] = 1;
    open.push(row * columns + column);
  };
  for (let next = open.pop(); next !== undefined; next = open.pop()) {
    const [column, row] = [next % columns, Math.floor(next / columns)];
    if (row === 0 || row === rows - 1) return undefined;
    box.left = Math.min(box.left, column);
    box.right = Math.max(box.right, column + 1);
    box.top = Math.min(box.top, row);
    box.bottom = Math.max(box.bottom, row + 1);
    const from = at(column, row);
    spread(from, column - 1, row);
    spread(from, column + 1, row);
    spread(from, column, row + 1);
    // Upwards first, since on an open page that is the soonest way out.
    spread(from, column, row - 1);
  }
  const plate = {
    left: box.left * cell,
    top: top + box.top * cell,
    right: box.right * cell,
    bottom: top + box.bottom * cell,
  };
  if (plate.left > rect.left || plate.right < rect.right || plate.top > rect.top || plate.bottom < rect.bottom)
    return undefined;
  const beyond = groundAround(picture, { ...plate, top: plate.top - 3 * cell, bottom: plate.bottom + 3 * cell });
  return { rect: plate, contrast: stepBetween(rgba, origin, offsetOf(picture, beyond)) };
}
