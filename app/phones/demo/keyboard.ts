import { column, type IconName, row, type View } from './view.ts';

export type KeyboardMode = 'lower' | 'upper' | 'symbols';

export interface Keys {
  mode: KeyboardMode;
  setMode(mode: KeyboardMode): void;
  type(text: string): void;
  press(key: 'enter' | 'backspace'): void;
}

const LETTERS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const SYMBOLS = ['1234567890', '@#$_&-+()', '*"\':;!?'];

/** Every key has a `desc`, by which `DemoDevice.keyRect` finds it. */
export function keyboardView(keys: Keys, width: number, height: number): View {
  const unit = (width - 8) / 10;
  const h = (height - 12) / 4;
  const key = (desc: string, units: number, face: View, onTap: () => void): View =>
    row(
      { desc, w: unit * units, h, pad: [0, 2.5], onTap },
      { grow: true, h: h - 8, radius: 8, fill: 'card', size: 19, centred: true, iconSize: 20, ...face },
    );
  const special = (desc: string, icon: IconName, onTap: () => void, face: View = {}) =>
    key(desc, 1.5, { icon, fill: 'line', ...face }, onTap);
  const character = (char: string) =>
    key(char, 1, { text: char }, () => {
      keys.type(char);
      if (keys.mode === 'upper') keys.setMode('lower');
    });
  const [top = [], middle = [], bottom = []] = (keys.mode === 'symbols' ? SYMBOLS : LETTERS).map((chars) =>
    [...(keys.mode === 'upper' ? chars.toUpperCase() : chars)].map(character),
  );
  const line = (...children: View[]) => row({ justify: 'centre' }, ...children);
  return column(
    { h: height, pad: [6, 4], fill: 'well', pixelsOnly: true },
    line(...top),
    line(...middle),
    line(
      special('shift', 'ArrowBigUp', () => keys.setMode(keys.mode === 'lower' ? 'upper' : 'lower')),
      ...bottom,
      special('backspace', 'Delete', () => keys.press('backspace')),
    ),
    line(
      key('symbols', 1.5, { text: keys.mode === 'symbols' ? 'ABC' : '?123', size: 14, fill: 'line' }, () =>
        keys.setMode(keys.mode === 'symbols' ? 'lower' : 'symbols'),
      ),
      character(','),
      key('space', 5, {}, () => keys.type(' ')),
      character('.'),
      special('enter', 'CornerDownLeft', () => keys.press('enter'), { fill: 'accent', colour: '#fff' }),
    ),
  );
}
