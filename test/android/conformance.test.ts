import { DemoDevice } from '../../app/phones/demo/device.ts';
import { conformance } from '../conformance/suite.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';
import { STOCK } from './rig.ts';

const can = {
  tree: true,
  back: true,
  recents: true,
  shell: true,
  unicode: false,
  currentApp: true,
  listApps: true,
  lock: true,
  openUrl: true,
  clipboard: false,
  pinch: false,
};

async function start() {
  const device = new DemoDevice({ size: { width: 720, height: 1600, density: 2 } });
  const simulator = await startAdbSimulator({ device });
  return { device, host: await startTestHost({ env: { ...simulator.env, ...STOCK } }), stop: () => simulator.close() };
}

describeWith(['adb'], 'Android', () => conformance('stock commands', { start, can }));
