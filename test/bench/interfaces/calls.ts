import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { camelCase, readManifest } from '../../../app/calls/manifest.ts';
import { policy } from '../../../app/consent/policy.ts';
import { element } from '../../../app/screen/model.ts';
import { openClient } from '../../../cli-shim/client.ts';
import { terminalIo } from '../../../cli-shim/terminal.ts';
import { deviceOf } from '../../support/demo.ts';
import { bin, startTestHost } from '../../support/host.ts';
import { median, ms, printTable, timed } from '../figures.ts';

const RUNS = 5;
const LARGE_NODES = 5000;
const FIELD = 'Search';

// Each runs on the contact list, with its search field focused, and leaves the phone on that screen.
const HELPERS = {
  connection_state: {},
  ensure_device: {},
  current_app: {},
  list_apps: {},
  ops: {},
  screen: {},
  ui: {},
  find_text: { query: FIELD },
  find_nodes: { query: FIELD },
  observe: {},
  ocr_pixels: {},
  screen_info: {},
  screenshot: { path: 'shot.png' },
  image_point: { x: 1, y: 1 },
  wait_for_text: { query: FIELD },
  wait_for_app: { app_id: 'APP' },
  wait_stable: {},
  tap: { x: 'X', y: 'Y' },
  tap_text: { query: FIELD },
  tap_ui: { query: FIELD },
  type_text: { text: 'a\b' },
  press: { combo: 'left' },
  set_clipboard: { text: 'a' },
  scroll: { direction: 'down', amount: 0.1, at: [540, 900] },
  swipe: { direction: 'up', distance: 0.1, at: [540, 900] },
  scroll_screen: { amount: 0.1, at: [540, 900] },
  open_app: { name: 'Contacts' },
};

const TOOLS = {
  observe: {},
  health_check: {},
  assert_state: { assert_text_present: [FIELD] },
  wait_for: { text_present: [FIELD] },
  tap_target: { x: 'X', y: 'Y' },
  swipe_screen: { direction: 'up', distance: 'short', start_x: 540, start_y: 900 },
  launch_app: { app_name: 'Contacts' },
};

const CLI = {
  observe: () => ['observe'],
  wait_for: () => ['wait', '--text', FIELD],
  tap_target: ({ x, y }) => ['tap', '--x', x, '--y', y],
  swipe_screen: () => ['swipe', 'up', '--distance', 'short', '--start-x', 540, '--start-y', 900],
  launch_app: () => ['launch', 'Contacts'],
};

/** Adds a dense grid of labels, as a heavy web page has. */
function enlarge(device) {
  const own = device.elements.bind(device);
  const cell = (n) => {
    const [left, top] = [(n % 50) * 21, 700 + Math.floor(n / 50) * 7];
    return element({
      text: `Cell ${n}`,
      className: 'android.view.View',
      parent: 0,
      rect: { left, top, right: left + 20, bottom: top + 6 },
    });
  };
  device.elements = () => [...own(), ...Array.from({ length: LARGE_NODES }, (_, n) => cell(n))];
}

async function medianOf(work) {
  await work();
  const times = [];
  for (let n = 0; n < RUNS; n++) times.push(await timed(work));
  return median(times);
}

/** A script that times one call from the inside. */
const SCRIPTS = {
  typescript: (name, args) => `//
    const args = ${JSON.stringify(Object.fromEntries(Object.entries(args).map(([key, value]) => [camelCase(key), value])))};
    await ${camelCase(name)}(args);
    const [start, times] = [Date.now(), []];
    do times.push(await ${camelCase(name)}(args)); while (times.length < ${RUNS} || Date.now() - start < 50);
    print((Date.now() - start) / times.length);`,
  python: (name, args) => `args = ${JSON.stringify(args)}
${name}(**args)
start, count = time.perf_counter(), 0
while count < ${RUNS} or time.perf_counter() - start < 0.05:
    ${name}(**args); count += 1
print((time.perf_counter() - start) * 1000 / count)`,
};

async function measure(large, only) {
  const host = await startTestHost();
  host.services.use(policy).change({ loopLimit: 1000, stepBudget: 100_000 });
  const device = await deviceOf(host);
  if (large) enlarge(device);
  const reset = async () => {
    device.reset();
    const app = await host.call('open_app', { name: 'Contacts' });
    const { x, y } = await host.call('tap_text', { query: FIELD });
    await host.call('wait_stable');
    return (args) => JSON.parse(JSON.stringify(args).replace('"APP"', `"${app}"`).replace('"X"', x).replace('"Y"', y));
  };
  async function overSocket(name, args) {
    await reset();
    const client = await openClient({
      env: host.env,
      via: 'node',
      name: 'Benchmark',
      io: { ...terminalIo(), saveFile: async () => '', print() {} },
    });
    return medianOf(() => client.request('call', { name, args })).finally(client.close);
  }
  async function overMcp(name, args) {
    await reset();
    const client = new Client({ name: 'Benchmark', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], env: host.env }));
    const { tool } = readManifest().find((call) => call.name === name).mcp;
    const call = async () => {
      const { isError, content } = await client.callTool({ name: tool, arguments: args });
      if (isError) throw new Error(content[0].text);
    };
    return medianOf(call).finally(() => client.close());
  }
  async function cli(args, stdin) {
    const { code, stdout, stderr } = await host.cli(args.map(String), { stdin });
    if (code !== 0) throw new Error(stderr);
    return Number(stdout.trim().split('\n').at(-1));
  }
  const script = (language, name, args) => reset().then(() => cli([], SCRIPTS[language](name, args)));

  const fill = await reset();
  const chosen = (table) => Object.entries(fill(table)).filter(([name]) => only.length === 0 || only.includes(name));
  const [helpers, tools] = [new Map(), new Map()];
  for (const [name, args] of chosen(HELPERS)) {
    helpers.set(name, [
      await overSocket(name, args),
      await script('typescript', name, args),
      await script('python', name, args),
    ]);
  }
  for (const [name, args] of chosen(TOOLS)) {
    const command = CLI[name] && (await reset().then(() => medianOf(() => cli(CLI[name](args)))));
    tools.set(name, [await overSocket(name, args), await overMcp(name, args), command]);
  }
  await host.close();
  return { helpers, tools };
}

/** Each call through each interface, on the demo phone with no animation. */
export async function calls(only) {
  const [small, large] = [await measure(false, only), await measure(true, only)];
  const head = (first, names) => [first, ...names, ...names.map((name) => `${name}, large`)];
  const rows = (part) =>
    [...small[part]].map(([name, times]) => [`\`${name}\``, ...[...times, ...large[part].get(name)].map(ms)]);
  printTable(head('Helper, ms', ['Node', 'TypeScript', 'Python']), rows('helpers'));
  printTable(head('Step, ms', ['Socket', 'MCP', 'Command']), rows('tools'));
}
