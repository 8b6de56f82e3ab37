import type { Frame, Rect } from './model.ts';

/** A frame reduced to the mean brightness of small square cells, which averages a video codec's noise away. */
export interface Look {
  columns: number;
  rows: number;
  cells: Uint8Array;
}

/** How two looks differ. `box` and both shares are fractions of the screen. */
export interface Change {
  box: Rect;
  /** The share of cells that changed by more than a pressed row's highlight does. */
  strong: number;
}

const CELLS_ACROSS = 90;
const MIN_CELL_PX = 6;
const NOISE_LEVELS = 7;
const HIGHLIGHT_LEVELS = 50;
/** The clock, the battery and the signal bars. */
const STATUS_BAR_SHARE = 0.05;
/** A caret or a scroll bar can straddle two cells. */
const THIN_CELLS = 2;

export async function lookOf(frame: Frame): Promise<Look> {
  const { width, height } = frame;
  const rgba = await frame.rgba();
  const side = Math.min(width, height, Math.max(MIN_CELL_PX, Math.round(Math.min(width, height) / CELLS_ACROSS)));
  const step = side >= 2 * MIN_CELL_PX ? 2 : 1;
  const samples = Math.ceil(side / step) ** 2;
  const columns = Math.floor(width / side);
  const rows = Math.floor(height / side);
  const cells = new Uint8Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      let sum = 0;
      for (let y = row * side; y < (row + 1) * side; y += step) {
        const start = (y * width + column * side) * 4;
        for (let at = start; at < start + side * 4; at += step * 4) {
          sum += (rgba[at] as number) + 2 * (rgba[at + 1] as number) + (rgba[at + 2] as number);
        }
      }
      cells[row * columns + column] = sum / (4 * samples);
    }
  }
  return { columns, rows, cells };
}

/** What a person would see move, leaving out the status bar, a caret, a scroll bar and anything inside `ignore`. */
export function changeBetween(a: Look, b: Look, ignore?: Rect): Change | undefined {
  const { columns, rows } = a;
  if (columns !== b.columns || rows !== b.rows) return { box: { left: 0, top: 0, right: 1, bottom: 1 }, strong: 1 };
  const changedColumns = new Set<number>();
  let [top, bottom, strong] = [rows, 0, 0];
  for (let row = Math.floor(rows * STATUS_BAR_SHARE); row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const levels = Math.abs(
        (a.cells[row * columns + column] as number) - (b.cells[row * columns + column] as number),
      );
      if (levels <= NOISE_LEVELS) continue;
      const [x, y] = [(column + 0.5) / columns, (row + 0.5) / rows];
      if (ignore && x > ignore.left && x < ignore.right && y > ignore.top && y < ignore.bottom) continue;
      changedColumns.add(column);
      top = Math.min(top, row);
      bottom = row + 1;
      if (levels > HIGHLIGHT_LEVELS) strong++;
    }
  }
  if (changedColumns.size <= THIN_CELLS) return undefined;
  const [left, right] = [Math.min(...changedColumns), Math.max(...changedColumns) + 1];
  return {
    box: { left: left / columns, top: top / rows, right: right / columns, bottom: bottom / rows },
    strong: strong / a.cells.length,
  };
}

/** One flat colour between the system bars, which is how an app that forbids screenshots is captured. */
export function isBlank({ columns, rows, cells }: Look): boolean {
  const body = cells.subarray(Math.floor(rows * 0.1) * columns, Math.floor(rows * 0.55) * columns);
  return body.every((level) => level === body[0]);
}
