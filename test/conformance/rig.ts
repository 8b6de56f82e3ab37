import { expect } from 'vitest';
import type { DemoDevice } from '../../app/phones/demo/device.ts';
import { pointOf } from '../demo/by-hand.ts';
import type { startTestHost } from '../support/host.ts';

export interface Started {
  /** Its environment chooses the phone. */
  host: Awaited<ReturnType<typeof startTestHost>>;
  /** The model behind that phone. It is reset before each test. */
  device: DemoDevice;
  /** Runs after the host has closed. */
  stop?(): unknown;
}

export interface Capabilities {
  /** False for a phone that is read by OCR alone. */
  tree: boolean;
  back: boolean;
  recents: boolean;
  /** `echo` and `false` run. */
  shell: boolean;
  unicode: boolean;
  currentApp: boolean;
  listApps: boolean;
  /** It notices `device.lock()`. */
  lock: boolean;
  openUrl: boolean;
  clipboard: boolean;
  pinch: boolean;
}

const PATIENCE = { timeout: 20_000, interval: 20 };

/** For an effect that reaches the device some time after the call has returned. */
export const eventually = (read) => expect.poll(read, PATIENCE);

/** What a test has to hand: calls through the host on one side, and the device itself on the other. */
export async function rigOf({ host, device }: Started) {
  const bounds = await host.call('ensure_device');
  let agents = 0;
  let session = host.session();
  const toPhone = ({ x, y }) => ({
    x: bounds.x + (x * bounds.w) / device.width,
    y: bounds.y + (y * bounds.h) / device.height,
  });
  const call = (name, args = {}) => session.call(name, args);
  return {
    host,
    device,
    bounds,
    call,
    /** A point given as shares of the screen, in the phone's own units. */
    at: (x, y) => toPhone({ x: x * device.width, y: y * device.height }),
    /** Where the device really has a label, in the phone's own units. */
    where: (label) => toPhone(pointOf(device, label)),
    received: (type) => device.log.filter((record) => record.type === type),
    /** Sets the scene on the device itself, and waits until the host can see `text`. */
    async stage(app, text, prepare = () => {}) {
      device.launch(app);
      prepare();
      await device.idle();
      if (text)
        expect(await call('wait_for_text', { query: text, timeout: 30 })).toMatchObject({ x: expect.any(Number) });
      await call('wait_stable');
    },
    async reset() {
      host.owner.close();
      await session.close();
      session = host.session({ identity: `conformance-${++agents}` });
      device.reset();
    },
  };
}

export type Rig = Awaited<ReturnType<typeof rigOf>>;
