import { afterAll, afterEach, beforeAll, onTestFinished } from 'vitest';
import { patience } from '../../app/phones/android/wireless.ts';
import { phones } from '../../app/phones/phones.ts';
import type { PhoneOptions } from '../simulators/adb/phone.ts';
import { type AdbSimulator, startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startStandIn } from '../simulators/adb/stand-in.ts';
import { startTestHost } from '../support/host.ts';

export const STOCK = { PHONE_HARNESS_ANDROID_READER: 'false' };
export const signal = new AbortController().signal;

/** A host with the reader off, which closes with the test. */
export async function stockHost(env, options = {}) {
  const host = await startTestHost({ ...options, env: { ...STOCK, PHONE_HARNESS_ADB: '', ...env } });
  onTestFinished(() => host.close());
  return host;
}

/** One adb server for a whole suite, emptied after each test. */
export function sharedServer() {
  const shared = {
    simulator: undefined as unknown as AdbSimulator,
    /** A new simulated phone, a new host, and the host's view of that phone. */
    async attach(options: PhoneOptions = {}) {
      const simulated = await shared.simulator.add(options);
      const host = await stockHost(shared.simulator.env);
      const phone = await host.services.use(phones).open({ serial: simulated.address, platform: 'android' }, signal);
      const act = (type, fields = {}, until = signal) => phone.hands[type]({ type, ...fields }, until);
      return { simulated, device: simulated.device, host, phone, act };
    },
  };
  beforeAll(async () => {
    shared.simulator = await startAdbSimulator(null);
  });
  afterEach(() => shared.simulator.clear());
  afterAll(() => shared.simulator.close());
  return shared;
}

/** A host on a stand-in server, which looks at the network once where it would keep looking. */
export async function onStandIn(env = {}, options = {}) {
  const standIn = await startStandIn();
  onTestFinished(() => standIn.close());
  const host = await stockHost({ ...standIn.env, ...env }, options);
  Object.assign(host.services.use(patience), { pairingMs: 0, connectMs: 0 });
  return { standIn, host };
}
