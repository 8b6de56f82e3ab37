import { HarnessError } from '../../common/errors.ts';
import { sleep } from '../../common/time.ts';
import type { Bounds, Point } from '../../screen/model.ts';
import type { Hands } from '../actions.ts';
import type { Phone, PhoneInfo } from '../phone.ts';
import { settingsSections } from './apps/settings.ts';
import type { DemoDevice } from './device.ts';

/** Moves each finger along its line in real time. Cut short, the fingers lift without completing a gesture. */
async function glide(device: DemoDevice, lines: [Point, Point][], ms: number, steps: number, signal: AbortSignal) {
  const start = performance.now();
  const touch = (phase: 'down' | 'move' | 'up' | 'cancel', part: number) => {
    for (const [pointer, [from, to]] of lines.entries()) {
      const [x, y] = [from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part];
      device.touch(phase, x, y, { pointer, at: start + ms * part });
    }
  };
  touch('down', 0);
  try {
    for (let step = 1; step <= steps; step++) {
      await sleep(start + (ms * step) / steps - performance.now(), signal);
      touch('move', step / steps);
    }
    touch('up', 1);
  } finally {
    touch('cancel', 1);
  }
}

function requireKey(device: DemoDevice, combo: string): void {
  if (!device.hasKey(combo)) throw new HarnessError('Unsupported', `demo cannot press '${combo}': it has no such key.`);
}

function handsOf(device: DemoDevice): Hands {
  const key = async (combo: string) => {
    requireKey(device, combo);
    device.key(combo);
  };
  const needsField = (focused: boolean) => {
    if (!focused) throw new HarnessError('PhoneError', 'No text field has the focus. Tap one first.');
  };
  return {
    tap: async ({ x, y }) => device.tap(x, y),
    async doubleTap({ x, y }) {
      const at = performance.now();
      for (const phase of ['down', 'up', 'down', 'up'] as const) device.touch(phase, x, y, { at });
    },
    longPress: ({ x, y, durationMs }, signal) => {
      const point = { x, y };
      return glide(device, [[point, point]], durationMs, 1, signal);
    },
    drag: ({ from, to, durationMs, steps }, signal) => glide(device, [[from, to]], durationMs, steps, signal),
    scroll: async ({ x, y, dx, dy }) => device.scroll(x, y, dx, dy),
    pinch({ x, y, fromSpan, toSpan, durationMs }, signal) {
      const finger = (side: number): [Point, Point] => [
        { x: x + (side * fromSpan) / 2, y },
        { x: x + (side * toSpan) / 2, y },
      ];
      return glide(device, [finger(-1), finger(1)], durationMs, 8, signal);
    },
    key: ({ combo }) => key(combo),
    text: async ({ text }) => needsField(device.type(text)),
    clear: async () => needsField(device.setText('')),
    home: () => key('home'),
    back: () => key('back'),
    recents: () => key('recents'),
    launch: async ({ app, fresh }) => device.launch(app, { fresh }),
    openUrl: async ({ url }) => device.openUrl(url),
    openSettings: async ({ section }) => device.openSettings(section),
    getClipboard: async () => device.clipboard,
    async setClipboard({ text }) {
      device.clipboard = text;
    },
  };
}

/** A `DemoDevice` as the rest of the product sees any phone. */
export function demoPhone(device: DemoDevice, info: PhoneInfo): Phone {
  const bounds = (): Bounds => ({ x: 0, y: 0, w: device.width, h: device.height, id: info.id });
  return {
    info,
    hands: handsOf(device),
    async vet(action) {
      if (action.type === 'key') requireKey(device, action.combo);
      if (action.type === 'openSettings' && !settingsSections.includes(action.section)) {
        const known = settingsSections.join(', ');
        throw new HarnessError(
          'BadArgument',
          `Settings has no section ${JSON.stringify(action.section)}. Use one of: ${known}.`,
        );
      }
    },
    async state() {
      if (!device.awake) device.wake();
      return device.locked ? 'locked' : 'ready';
    },
    detail: async () => 'a simulated phone inside Phone Harness',
    bounds: async () => bounds(),
    async ensure() {
      if (!device.locked) return bounds();
      device.wake();
      throw new HarnessError('PhoneNotReady', 'The demo phone is locked. Swipe up on it in the live view.');
    },
    locked: async () => device.locked,
    async capture() {
      const { width, height, png, rgba } = await device.render();
      return { width, height, bounds: bounds(), png, rgba: async () => rgba() };
    },
    tree: async () => ({
      elements: device.elements(),
      bounds: bounds(),
      app: device.currentApp,
      keyboard: device.keyboard,
    }),
    currentApp: async () => device.currentApp,
    listApps: async (includeSystem) =>
      device.apps.flatMap((app) => (includeSystem || !app.system ? [app.id] : [])).sort(),
    async resolveApp(name) {
      const { id, label } = device.appNamed(name);
      return { id, label };
    },
    appLabel: async (id) => device.findApp(id)?.label,
    health: async () => ({ model: 'Demo phone', osVersion: '15', batteryPercent: 100 }),
    revision: () => device.revision,
    onChange(listener) {
      device.on('change', listener);
      return () => device.off('change', listener);
    },
  };
}
