import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import { phones } from '../../app/phones/phones.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { SimulatedScrcpy } from '../simulators/scrcpy/scrcpy.ts';
import { startTestHost } from '../support/host.ts';

export const signal = new AbortController().signal;

/** For each test, a new host and a new phone with the reader and scrcpy, behind one real adb server. */
export function readerRig() {
  const rig = {
    /** Starts the host afresh. With `home`, it finds what the last one stored. */
    async restart(env = {}) {
      await rig.host?.host.close();
      const home = rig.hosts[0] && { PHONE_HARNESS_HOME: rig.hosts[0].home };
      rig.host = await startTestHost({ env: { ...rig.adb.env, ...home, ...env } });
      rig.hosts.push(rig.host);
      rig.phone = await rig.host.services.use(phones).open({ platform: 'android' }, signal);
    },
    async plug(options) {
      await rig.adb.clear();
      rig.sim = await rig.adb.add(options);
      rig.device = rig.sim.device;
      rig.reader = new SimulatedReader(rig.sim);
      rig.scrcpy = new SimulatedScrcpy(rig.sim);
      await rig.restart();
    },
    /** Straight to the phone's hands, past the gate. */
    act: (type, fields = {}, abort = signal) => rig.phone.hands[type]({ type, ...fields }, abort),
    tree: () => rig.phone.tree(signal),
    ran: (program) => rig.sim.ran.filter((line) => line.startsWith(program)),
    hosts: [],
  };
  beforeAll(async () => {
    rig.adb = await startAdbSimulator(null);
  });
  beforeEach(() => rig.plug());
  afterEach(async () => {
    rig.host = undefined;
    for (const host of rig.hosts.splice(0).reverse()) await host.close();
  });
  afterAll(() => rig.adb.close());
  return rig;
}
