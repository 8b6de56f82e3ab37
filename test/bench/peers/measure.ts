// Runs inside the namespaces that run.ts makes, which end every process that a tool leaves behind.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { DemoDevice } from '../../../app/phones/demo/device.ts';
import { startAdbSimulator } from '../../simulators/adb/simulator.ts';
import { median } from '../figures.ts';
import { QUIET } from './install.ts';
import { checkDone } from './task.ts';
import { TOOLS, type Tool } from './tools.ts';

const { only, runs, trace, folder } = JSON.parse(process.argv[2]);
/** Long enough for every tool to have stopped waiting on the last run's screen. */
const BETWEEN_RUNS_MS = 250;

async function prepare(tool: Tool) {
  const simulator = await startAdbSimulator({ device: new DemoDevice() });
  const { phone } = simulator;
  const home = mkdtempSync(join(folder, 'home-'));
  const nowhere = join(home, 'none');
  const env = {
    ...simulator.env,
    ...QUIET,
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    // mobile-mcp also looks for iPhones and for a keyring.
    USBMUXD_SOCKET_ADDRESS: nowhere,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${nowhere}`,
  };
  let calls = [];
  const record = (call, reply) => calls.push({ call, reply, at: performance.now(), trips: phone.roundTrips });
  let listTokens = 0;
  const doTask = await tool.start({ phone, env, record, introduce: (tools) => (listTokens = encode(tools).length) });

  async function run(costs: boolean) {
    phone.device.reset();
    await delay(BETWEEN_RUNS_MS);
    Object.assign(phone, { costs, roundTrips: 0 });
    calls = [];
    phone.services.length = 0;
    const start = performance.now();
    await doTask();
    const [ms, trips] = [performance.now() - start, phone.roundTrips];
    checkDone(phone.device);
    const tokens = calls.reduce((sum, { call, reply }) => sum + encode(call).length + encode(reply).length, 0);
    return { ms, trips, tokens, start, calls, services: [...phone.services] };
  }

  await run(false);
  return { tool, run, phone, listTokens, off: [], on: [] };
}

const figure = (results, key: string) => median(results.map((result) => result[key]));

function printTrace({ tool, on: [{ start, calls, services }] }): void {
  console.log(`\n${tool.name}`);
  for (const [index, { call, reply, at, trips }] of calls.entries()) {
    const before = calls[index - 1] ?? { at: start, trips: 0 };
    const cost = `${Math.round(at - before.at)} ms, ${trips - before.trips} trips, ${encode(reply).length} tokens`;
    console.log(`- ${call.split('\n')[0]}: ${cost}\n  ${reply.replaceAll('\n', '\n  ')}`);
  }
  console.log(`Streams opened:${services.map((service) => `\n  ${service.slice(0, 100)}`).join('')}`);
}

function printTargets(rows): void {
  const of = (id: string, key: string) => {
    const row = rows.find(({ tool }) => tool.id === id);
    return row ? figure(row.on, key) : Number.NaN;
  };
  const fastest = of('mobile-mcp', 'ms') < of('agent-device', 'ms') ? 'mobile-mcp' : 'agent-device';
  const targets: [string, number, number][] = [
    ["The Python tool's modelled time", of('python', 'ms') / of('ours-script', 'ms'), 10],
    [`The modelled time of the fastest peer, ${fastest},`, of(fastest, 'ms') / of('ours', 'ms'), 2],
    ['Its tokens, without the tool lists,', of(fastest, 'tokens') / of('ours', 'tokens'), 2],
  ];
  for (const [what, ratio, goal] of targets.filter(([, ratio]) => !Number.isNaN(ratio))) {
    console.log(`${what} over ours: ${ratio.toFixed(2)}x (target ${goal}x: ${ratio >= goal ? 'met' : 'missed'})`);
  }
}

const rows = [];
for (const tool of TOOLS.filter(({ id }) => only.includes(id))) rows.push(await prepare(tool));
// Round by round, so that a busy moment falls on every tool alike.
for (let round = 0; round < runs; round++) {
  for (const row of rows) {
    if (round === 0) row.off.push(await row.run(false));
    if (round === 0 || !row.tool.slow) row.on.push(await row.run(true));
  }
}

if (trace) rows.forEach(printTrace);
console.log(
  '\n| Tool | Modelled ms | ms with the model off | Round trips | Calls | Tokens | Tool list tokens |\n|---|--:|--:|--:|--:|--:|--:|',
);
for (const { tool, on, off, listTokens } of rows) {
  const cells = [figure(on, 'ms'), figure(off, 'ms'), figure(on, 'trips'), on[0].calls.length, figure(on, 'tokens')];
  console.log(`| ${tool.name} | ${cells.map(Math.round).join(' | ')} | ${listTokens || ''} |`);
}
console.log(
  `\nModelled times are medians of ${runs} warm runs (one for a tool on stock dumps). No real phone was timed.`,
);
printTargets(rows);
for (const { tool, phone } of rows.filter(({ phone }) => phone.unknown.length > 0)) {
  console.log(`${tool.name} sent commands that the simulator does not know: ${[...new Set(phone.unknown)].join('; ')}`);
  process.exitCode = 1;
}
process.exit();
