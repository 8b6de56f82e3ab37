// Large trees, settling and lists. The last two run beside the Python `phone-harness`, on the adb simulator.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { parseTree } from '../../app/phones/android/tree.ts';
import { contactNames } from '../../app/phones/demo/apps/contacts.ts';
import { DemoDevice } from '../../app/phones/demo/device.ts';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { maskReading } from '../../app/screen/masking.ts';
import { View } from '../../app/screen/view.ts';
import { largeDump, readingOf } from '../screen/builders.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { bin, startTestHost } from '../support/host.ts';
import { median, ms, printMachine, printTable, timed } from './figures.ts';
import { installPython, QUIET } from './peers/install.ts';

const SETTLES = 5;
/** With the simulator's costs on, the Python tool would take ten minutes over the whole list. */
const MODELLED_SCROLLS = 2;

async function sizes() {
  const rows = [];
  for (const nodes of [5000, 50_000]) {
    const dump = largeDump(nodes);
    const runs = [];
    for (let run = 0; run < (nodes > 5000 ? 5 : 21); run++) {
      let elements = [];
      const parse = await timed(() => (elements = parseTree(dump)));
      const compact = await timed(() => new View(maskReading(readingOf([], { elements }))).page(1, false));
      runs.push([parse, compact, parse + compact]);
    }
    rows.push([nodes, ...[0, 1, 2].map((part) => ms(median(runs.map((run) => run[part]))))]);
  }
  printTable(['Nodes', 'Parse ms', 'Mask and compact ms', 'Both (target 50 for 5,000)'], rows);
}

/** Runs Python scripts through one tool, on a simulated phone of its own. */
async function rig(command: string[], withReader: boolean) {
  const device = new DemoDevice();
  const simulator = await startAdbSimulator({ device });
  if (withReader) new SimulatedReader(simulator.phone);
  const host = await startTestHost({ env: { ...simulator.env, ...QUIET } });
  async function script(source: string) {
    const child = spawn(command[0], command.slice(1), {
      env: host.env,
      cwd: host.home,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    child.stdin.end(`import json, time\n${source}`);
    const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    if (code !== 0) throw new Error(`${command.at(-1)} exited with ${code}`);
    return JSON.parse(output.trim().split('\n').at(-1));
  }
  return { device, phone: simulator.phone, script, close: () => host.close().then(() => simulator.close()) };
}

/** How long after a page has slid in `wait_stable` returns. */
async function settling({ device, script }) {
  device.launch('Contacts', { fresh: true });
  await device.idle();
  const rests = [];
  device.on('idle', () => rests.push(Date.now()));
  const returns = await script(`
ends = []
for run in range(${SETTLES}):
    tap(540, 900) if run % 2 == 0 else back()
    wait_stable()
    ends.append(time.time() * 1000)
print(json.dumps(ends))`);
  return median(returns.map((end) => end - Math.max(...rests.filter((rest) => rest <= end))));
}

async function settlingOnDemo() {
  const host = await startTestHost();
  const device = await host.services.use(demoPhones).device();
  const lags = [];
  for (let run = 0; run < SETTLES; run++) {
    await (run % 2 ? host.call('home') : host.call('tap_text', { query: 'Contacts' }));
    const rested = device.idle().then(() => performance.now());
    await host.call('wait_stable');
    lags.push(performance.now() - (await rested));
  }
  await host.close();
  return median(lags);
}

async function listing({ device, phone, script }, costs: boolean) {
  device.launch('Contacts', { fresh: true });
  await device.idle();
  phone.costs = costs;
  const [took, items] = await script(`
began = time.time()
items = scroll_collect(max_scrolls=${costs ? MODELLED_SCROLLS : 400})["items"]
print(json.dumps([(time.time() - began) * 1000, items]))`);
  return { took, rows: items.filter((item) => contactNames.includes(item)).length };
}

printMachine();
await sizes();
console.log(
  `wait_stable on the demo phone, whose pictures cost little: ${ms(await settlingOnDemo())} ms after rest.\n`,
);
const tools = {
  'Phone Harness': await rig([process.execPath, bin], true),
  'Python tool': await rig([installPython()], false),
};
const results = [];
for (const [name, tool] of Object.entries(tools)) {
  try {
    results.push({
      name,
      settle: await settling(tool),
      whole: await listing(tool, false),
      part: await listing(tool, true),
    });
  } finally {
    await tool.close();
  }
}
printTable(
  [
    'Tool',
    'wait_stable, ms after rest (target 150)',
    'All contacts, ms',
    'Rows of 500',
    `${MODELLED_SCROLLS} scrolls, modelled ms`,
  ],
  results.map(({ name, settle, whole, part }) => [name, ms(settle), ms(whole.took), whole.rows, ms(part.took)]),
);
const [ours, theirs] = results;
const ratio = (key: string) => (theirs[key].took / ours[key].took).toFixed(1);
console.log(
  `scroll_collect is ${ratio('whole')}x as fast on a phone that takes no time, and ${ratio('part')}x modelled (target 3x).`,
);
process.exit();
