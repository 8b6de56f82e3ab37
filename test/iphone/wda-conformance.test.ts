import { conformance } from '../conformance/suite.ts';
import { startWdaSimulator } from '../simulators/wda/simulator.ts';
import { startTestHost } from '../support/host.ts';

const can = {
  tree: true,
  back: false,
  recents: false,
  shell: false,
  unicode: true,
  currentApp: true,
  listApps: false,
  lock: true,
  openUrl: true,
  clipboard: true,
  pinch: true,
};

async function start() {
  const wda = await startWdaSimulator();
  return { host: await startTestHost({ env: wda.env, prepare: wda.approve }), device: wda.device, stop: wda.close };
}

conformance('WebDriverAgent', { start, can });
