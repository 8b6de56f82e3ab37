import { z } from 'zod';
import { HarnessError, isError } from '../../common/errors.ts';
import { createTurns } from '../../common/turns.ts';
import { frameFromEncoded } from '../../screen/frame.ts';
import { type Bounds, centreOf, contains, type Tree } from '../../screen/model.ts';
import type { Phone, PhoneInfo } from '../phone.ts';
import { Apps } from './apps.ts';
import type { WdaClient } from './client.ts';
import { handsOf, vet } from './hands.ts';
import { pictures, streamAddress } from './mjpeg.ts';
import { activeApp, alertText, deviceInfo, focusedField, isLocked, SPRINGBOARD, statusOf } from './queries.ts';
import { parseSource, type Source, treeUnavailable } from './source.ts';

const size = z.object({ width: z.number().positive(), height: z.number().positive() });

const ifUnreachable =
  <T>(fallback: T) =>
  (error: unknown) =>
    isError(error, 'DeviceDisconnectedError') ? fallback : Promise.reject(error);

/** Every position is in points, as WebDriverAgent takes them. Only a frame's own size is in pixels. */
export function wdaPhone(wda: WdaClient, info: PhoneInfo): Phone {
  const apps = new Apps(wda);
  const oneRead = createTurns();
  let measured: Bounds | undefined;

  async function measure(signal: AbortSignal): Promise<Bounds> {
    const { width, height } = await wda.send('/window/size', { reply: size }, signal);
    measured = { x: 0, y: 0, w: width, h: height, id: info.id };
    return measured;
  }

  const source = async (signal: AbortSignal) => parseSource(await wda.send('/source', { reply: z.string() }, signal));

  /** A permission prompt belongs to the system, so the app's source lacks it while it takes the taps. */
  async function frontSource(signal: AbortSignal): Promise<Source> {
    const own = await source(signal);
    if (own.hasAlert || (await alertText(wda, signal)) === undefined) return own;
    const prefer = (defaultActiveApplication: string, until: AbortSignal) =>
      wda.post('/appium/settings', { settings: { defaultActiveApplication } }, until);
    try {
      await prefer(SPRINGBOARD, signal);
      const system = await source(signal);
      return system.hasAlert ? { ...system, app: own.app } : own;
    } finally {
      await prefer('auto', new AbortController().signal);
    }
  }

  async function tree(signal: AbortSignal): Promise<Tree> {
    const { elements, screen, app: named, keyboard } = await frontSource(signal);
    const app = named.id ?? (await activeApp(wda, signal));
    apps.learn(app, named.label);
    const fields = elements.filter(({ editable }) => editable);
    const caret = fields.length > 0 ? (await focusedField(wda, signal))?.rect : undefined;
    if (caret) {
      const middle = centreOf({
        left: caret.x,
        top: caret.y,
        right: caret.x + caret.width,
        bottom: caret.y + caret.height,
      });
      const focused = fields.findLast(({ rect }) => contains(rect, middle));
      if (focused) focused.focused = true;
    }
    for (const item of elements) item.app = app;
    const sameSize = measured?.w === screen.right && measured.h === screen.bottom;
    return { elements, bounds: measured && sameSize ? measured : await measure(signal), app, keyboard };
  }

  return {
    info,
    hands: handsOf(wda, apps, measure),
    vet,
    state: (signal) =>
      isLocked(wda, signal).then((locked) => (locked ? 'locked' : 'ready'), ifUnreachable('no-device')),
    async detail(signal) {
      const { os } = await statusOf(wda, signal);
      return `WebDriverAgent at ${wda.address}, iOS ${os.version}`;
    },
    bounds: (signal) => measure(signal).catch(ifUnreachable(null)),
    async ensure(signal) {
      if (await isLocked(wda, signal))
        throw new HarnessError('PhoneNotReady', 'The iPhone is locked. Ask the owner to unlock it.');
      return measure(signal);
    },
    locked: (signal) => isLocked(wda, signal),
    async capture(signal) {
      const bytes = Buffer.from(await wda.plain('/screenshot', { reply: z.string() }, signal), 'base64');
      const frame = await frameFromEncoded(bytes, measured ?? (await measure(signal)));
      const turned = frame.width > frame.height !== frame.bounds.w > frame.bounds.h;
      return turned ? { ...frame, bounds: await measure(signal) } : frame;
    },
    tree: (signal) =>
      oneRead(() => tree(signal)).catch((error) => {
        throw isError(error, 'PhoneError') ? treeUnavailable(error.message) : error;
      }),
    currentApp: (signal) => activeApp(wda, signal),
    resolveApp: async (name) => apps.resolve(name),
    appLabel: async (id) => apps.labelOf(id),
    async health(signal) {
      const { model } = await deviceInfo(wda, signal);
      const { os } = await statusOf(wda, signal);
      const { level } = await wda.send('/wda/batteryInfo', { reply: z.object({ level: z.number() }) }, signal);
      return { model, osVersion: os.version, batteryPercent: level < 0 ? null : Math.round(level * 100) };
    },
    async *video(signal) {
      const url = streamAddress(wda.address);
      if (!url) return;
      // The stream's rate and size are settings of the session.
      await measure(signal);
      for await (const data of pictures(url, signal)) yield { type: 'jpeg', data };
    },
  };
}
