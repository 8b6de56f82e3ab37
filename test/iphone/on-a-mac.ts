import { test as base } from 'vitest';
import { mirroredPhone } from '../../app/phones/mirroring/phone.ts';
import { touch } from '../demo/by-hand.ts';
import { FakeMac } from '../simulators/mirroring/fake-mac.ts';
import { startTestHost } from '../support/host.ts';

export const PATIENCE = { timeout: 30_000, interval: 20 };

/** `start(scene, { env, shell })` gives the real host on a Mac set up so. Most tests only wait, so they run together. */
export const test = base.extend({
  start: async ({ task: _task }, use) => {
    const hosts = [];
    await use(async (scene = {}, { env, shell } = {}) => {
      const mac = scene instanceof FakeMac ? scene : new FakeMac(scene);
      const options = mac.hostOptions;
      const host = await startTestHost({ env: { ...options.env, ...env }, shell: { ...options.shell, ...shell } });
      hosts.push(host);
      const phone = host.services.use(mirroredPhone);
      const { app, device, window } = mac;
      return {
        mac,
        app,
        device,
        host,
        phone,
        /** Through the dispatcher and the gate, with an owner who allows everything. */
        call(name, args) {
          host.allowing ??= host.owner.answerAll('once');
          return host.call(name, args);
        },
        /** Straight to the phone. */
        act: (type, fields = {}, signal = new AbortController().signal) =>
          phone.hands[type]({ type, ...fields }, signal),
        at: (x, y) => ({ x: window.x + x * window.w, y: window.y + y * window.h }),
        compose() {
          device.launch('Messages');
          touch(device, 'Sam', 'Message');
        },
        types: () => app.received.map(({ type }) => type),
      };
    });
    for (const host of hosts) await host.close();
  },
}).concurrent;
