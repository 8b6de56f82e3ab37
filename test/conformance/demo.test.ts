import { demoPhones } from '../../app/phones/demo/kind.ts';
import { startTestHost } from '../support/host.ts';
import { conformance } from './suite.ts';

const can = {
  tree: true,
  back: true,
  recents: true,
  shell: false,
  unicode: true,
  currentApp: true,
  listApps: true,
  lock: true,
  openUrl: true,
  clipboard: true,
  pinch: true,
};

async function start() {
  const host = await startTestHost();
  return { host, device: await host.services.use(demoPhones).device() };
}

conformance('demo phone', { start, can });
