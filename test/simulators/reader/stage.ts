import sharp from 'sharp';
import type { SimulatedPhone } from '../adb/phone.ts';
import { keyName } from '../adb/programs/input.ts';
import { screenshotOf } from '../adb/programs/screen.ts';
import type { Stage, Window } from './requests.ts';

export interface StageFaults {
  /** Rewrites the windows that the reader sees. */
  windows?(windows: Window[]): Window[];
  /** The focused field refuses to have its text set. */
  keysOnly?: boolean;
  /** What the app does to text that is put in its field. */
  filter?(text: string): string;
}

/** The demo device as the reader sees it. */
export function stageOf(phone: SimulatedPhone, faults: () => StageFaults): Stage {
  const { device } = phone;
  return {
    size: () => ({ width: device.width, height: device.height }),
    locked: () => device.locked,
    awake: () => device.awake,
    denied: () => Boolean(phone.faults.denyInjection),
    windows() {
      const root = device.tree();
      const windows: Window[] = [{ type: 'app', active: true, rect: root.rect, root }];
      if (device.keyboard) windows.push({ type: 'keyboard', rect: device.keyboard });
      return faults().windows?.(windows) ?? windows;
    },
    field() {
      if (device.focusedText === null) return undefined;
      return {
        text: device.focusedText,
        password: device.elements().some(({ focused, password }) => focused && password),
        setText: (text) => !faults().keysOnly && device.setText(faults().filter?.(text) ?? text),
        moveToEnd: () => void device.key('moveend'),
      };
    },
    touch(action, fingers, at) {
      const phase = action.replace('second-', '') as 'down';
      for (const [pointer, [x, y]] of fingers.entries()) {
        if (pointer === 1 || phase === action) device.touch(phase, x, y, { pointer, at });
      }
    },
    key: (code) => void device.key(keyName(code)),
    typeKeys: (text) => void device.type(phone.faults.swapsKeys ? text.replace(/^(.)(.)(.)/, '$1$3$2') : text),
    async still() {
      if (phone.faults.screenshot === 'missing') return undefined;
      return sharp(await screenshotOf(phone))
        .jpeg({ quality: 92 })
        .toBuffer();
    },
  };
}
