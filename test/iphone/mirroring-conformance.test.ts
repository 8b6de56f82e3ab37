import { conformance } from '../conformance/suite.ts';
import { startX11Desktop } from '../simulators/mirroring/x11-desktop.ts';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';

const can = {
  tree: false,
  back: false,
  recents: true,
  shell: false,
  unicode: true,
  currentApp: false,
  listApps: false,
  lock: false,
  openUrl: false,
  clipboard: false,
  pinch: false,
};

async function start() {
  const desktop = await startX11Desktop();
  return { host: await startTestHost(desktop.hostOptions), device: desktop.device, stop: desktop.close };
}

describeWith(['Xvfb'], 'in a real window', () => conformance('iPhone Mirroring', { start, can }));
