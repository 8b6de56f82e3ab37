// After InputShellCommand.java in the Android sources.
import { setTimeout as delay } from 'node:timers/promises';
import type { DemoDevice } from '../../../../app/phones/demo/device.ts';
import type { Process } from '../shell.ts';

const FRAME_MS = 16;

/** KeyEvent's name, its code, and the demo device's name where that differs. */
const KEYS: [string, number, string?][] = [
  ['UNKNOWN', 0],
  ['HOME', 3],
  ['BACK', 4],
  ['DPAD_UP', 19, 'up'],
  ['DPAD_DOWN', 20, 'down'],
  ['DPAD_LEFT', 21, 'left'],
  ['DPAD_RIGHT', 22, 'right'],
  ['VOLUME_UP', 24, 'volumeup'],
  ['VOLUME_DOWN', 25, 'volumedown'],
  ['POWER', 26],
  ['TAB', 61],
  ['SPACE', 62],
  ['ENTER', 66],
  ['DEL', 67, 'backspace'],
  ['MENU', 82],
  ['SEARCH', 84],
  ['ESCAPE', 111],
  ['FORWARD_DEL', 112, 'forwarddelete'],
  ['CTRL_LEFT', 113, 'ctrl'],
  ['MOVE_HOME', 122, 'movehome'],
  ['MOVE_END', 123, 'moveend'],
  ['APP_SWITCH', 187, 'recents'],
  ['SLEEP', 223],
  ['WAKEUP', 224],
  ['PASTE', 279],
  ...[...'0123456789'].map((digit, index): [string, number] => [digit, 7 + index]),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter, index): [string, number] => [letter, 29 + index]),
];

/** The demo device's name for an Android key, given by its code or its name. */
export function keyName(key: string | number): string {
  const text = String(key);
  const found = KEYS.find(([name, code]) =>
    /^\d+$/.test(text) ? code === Number(text) : text.replace('KEYCODE_', '') === name,
  );
  return found ? (found[2] ?? found[0].toLowerCase()) : 'unknown';
}

function typeText(device: DemoDevice, argument: string, swaps: boolean | undefined): void {
  const text = argument.replaceAll('%s', ' ');
  device.type(swaps ? text.replace(/^(.)(.)(.)/, '$1$3$2') : text);
}

async function swipe({ phone, signal, clock }: Process, [x1, y1, x2, y2, ms = 300]: number[]): Promise<void> {
  // From Android 12 the gesture runs inside the system, where a hang-up does not reach it.
  const until = phone.sdk >= 31 ? phone.poweredOn : signal;
  const [start, began] = [clock.now, performance.now()];
  const touch = (phase: 'down' | 'move' | 'up', part: number) =>
    phone.device.touch(phase, x1 + (x2 - x1) * part, y1 + (y2 - y1) * part, { at: start + ms * part });
  touch('down', 0);
  for (let elapsed = FRAME_MS; elapsed < ms; elapsed += FRAME_MS) {
    const wait = began + elapsed - performance.now();
    if (wait > 0 && !until.aborted) await delay(wait);
    if (until.aborted) return;
    touch('move', elapsed / ms);
  }
  touch('up', 1);
  clock.now += ms;
}

export async function input(process: Process): Promise<number | undefined> {
  const { phone, err, clock } = process;
  const { device, sdk, faults } = phone;
  const words = process.args.slice(/^(touchscreen|keyboard)$/.test(process.args[0]) ? 1 : 0);
  const [verb, ...args] = words[0] === '-d' ? words.slice(2) : words;
  const numbers = args.map(Number);
  const thrown = (exception: string) => {
    err(`\nException occurred while executing '${verb}':\n${exception}\n`);
    return 255;
  };
  await phone.spend('command');
  if (faults.denyInjection) {
    return thrown('java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission');
  }
  if (verb === 'tap') {
    for (const phase of ['down', 'up'] as const) device.touch(phase, numbers[0], numbers[1], { at: clock.now });
  } else if (verb === 'swipe') await swipe(process, numbers);
  else if (verb === 'keyevent') for (const key of args.filter((arg) => !arg.startsWith('--'))) device.key(keyName(key));
  else if (verb === 'motionevent' && sdk >= 29) {
    const phase = args[0].toLowerCase() as 'down' | 'move' | 'up' | 'cancel';
    device.touch(phase, numbers[1], numbers[2], { at: clock.now++ });
  } else if (verb === 'keycombination' && sdk >= 31) {
    // Android 12 sends the keys without their modifier state.
    device.key(
      args
        .map(keyName)
        .slice(sdk >= 33 ? 0 : -1)
        .join('+'),
    );
  } else if (verb === 'text') {
    if (/[^ -~]/.test(args[0])) return thrown('java.lang.NullPointerException: Attempt to get length of null array');
    await phone.spend('typedCharacter', args[0].replaceAll('%s', ' ').length);
    typeText(device, args[0], faults.swapsKeys);
  } else return phone.unrecognised('input', process);
}
