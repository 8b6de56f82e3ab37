// Times iPhone Mirroring's whole path on the demo phone in a real window under Xvfb: real capture, tesseract.js and
// robotjs events, through the host and the gate. Run `npm run build` first.
import { cpus } from 'node:os';
import { policy } from '../../app/consent/policy.ts';
import { startX11Desktop } from '../simulators/mirroring/x11-desktop.ts';
import { startTestHost } from '../support/host.ts';
import { median } from './figures.ts';

const LIVE_VIEW_MS = 5000;
/** The app to start in, the label to tap, and a label of the screen that follows. */
const STEPS = [
  ['Settings', 'Network', 'Airplane'],
  ['Sketch', 'Green', 'Drawing in green'],
  ['Shop', 'Headphones', 'Buy now'],
  ['Messages', 'Sam', 'harbour today'],
  ['Contacts', 'Aaron Adams', 'Mobile'],
];

const desktop = await startX11Desktop({ animationMs: 220 });
const host = await startTestHost(desktop.hostOptions);
const { device } = desktop;

async function open(app) {
  await device.idle();
  device.reset();
  device.launch(app, { fresh: true });
  await device.idle();
  await desktop.paint();
}

async function round(agent) {
  const times = [];
  for (const [app, label, next] of STEPS) {
    await open(app);
    const began = performance.now();
    await agent.call('tap_text', { query: label });
    if (!(await agent.call('wait_for_text', { query: next, timeout: 30 }))) throw new Error(`${next} never showed`);
    times.push(performance.now() - began);
  }
  return times;
}

async function framesASecond() {
  await open('Contacts');
  const scrolling = setInterval(() => device.scroll(170, 400, 0, -4), 33);
  const began = performance.now();
  let frames = 0;
  const enough = () => ++frames > 0 && performance.now() - began > LIVE_VIEW_MS;
  await host.owner.stream('live.pictures', { phone: 'ios', video: true }, enough);
  clearInterval(scrolling);
  return (frames * 1000) / (performance.now() - began);
}

try {
  host.services.use(policy).change({ loopLimit: 1000 });
  const agent = host.session();
  // Starts the child processes and the OCR engine.
  await agent.call('tap_icon', { label: 'Photos' });
  const unseen = await round(agent);
  const seen = [...(await round(agent)), ...(await round(agent))];
  await agent.close();
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
  console.log('The window is 708x1560 pixels, and a page slides in for 220 ms. Drawing it uses the same cores.');
  console.table({
    'read, tap and confirm, screens never seen (median ms)': Math.round(median(unseen)),
    'read, tap and confirm, screens seen before (median ms)': Math.round(median(seen)),
    'live view of a scrolling list (frames a second)': Math.round(await framesASecond()),
  });
} finally {
  await host.close();
  await desktop.close();
}
