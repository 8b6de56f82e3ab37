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

const ROW = 'Aaron Adams';
const AT = [540, 900];

// Each row is calls that start on the contact list, with its search field focused, and can be repeated from where they end.
const HELPERS = [
  { connection_state: {} },
  { ensure_device: {} },
  { current_app: {} },
  { list_apps: {} },
  { ops: {} },
  { screen: {} },
  { ui: {} },
  { find_text: { query: FIELD } },
  { find_nodes: { query: FIELD } },
  { observe: {} },
  { ocr_pixels: {} },
  { screen_info: {} },
  { screenshot: { path: 'shot.png' } },
  { image_point: { x: 1, y: 1 } },
  { wait_for_text: { query: FIELD } },
  { wait_for_app: { app_id: 'com.android.contacts' } },
  { wait_stable: {} },
  { set_clipboard: { text: 'a' } },
  { scroll: { amount: 0.1, at: AT } },
  { swipe: { direction: 'up', distance: 0.1, at: AT } },
  { scroll_screen: { amount: 0.1, at: AT } },
  { type_text: { text: 'a' }, clear_text: {} },
  { tap_text: { query: ROW }, back: {}, wait_for_text: { query: FIELD } },
  { home: {}, open_app: { name: 'Contacts' } },
  { tap_ui: { query: FIELD } },
];

const TOOLS = [
  ['observe', {}, ['observe']],
  ['health_check', {}],
  ['assert_state', { assert_text_present: [FIELD] }],
  ['wait_for', { text_present: [FIELD] }, ['wait', '--text', FIELD]],
  ['scroll_view', { amount: 0.1 }, ['scroll', '--amount', '0.1']],
  ['type_into', { text: 'a', clear_existing: false }, ['type', 'a', '--no-clear-existing']],
];

const toolOf = (name) => readManifest().find((call) => call.name === name).mcp.tool;

/** Adds a dense grid of labels, as a heavy web page has. */
function enlarge(device) {
  const own = device.elements.bind(device);
  const cell = (n) => {
    const [left, top] = [(n % 50) * 21, 1000 + Math.floor(n / 50) * 4];
    return element({
      text: `Cell ${n}`,
      className: 'android.view.View',
      parent: 0,
      rect: { left, top, right: left + 20, bottom: top + 3 },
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

const inTypeScript = ([name, args]) =>
  `await ${camelCase(name)}(${JSON.stringify(Object.fromEntries(Object.entries(args).map(([key, value]) => [camelCase(key), value])))});`;

/** Scripts that time a row from the inside. The sandbox's clock counts whole milliseconds, so both give a mean. */
const SCRIPTS = {
  typescript: (row) => `//
    const once = async () => { ${Object.entries(row).map(inTypeScript).join(' ')} };
    await once();
    let [start, count] = [Date.now(), 0];
    for (; count < ${RUNS} || Date.now() - start < 50; count++) await once();
    print((Date.now() - start) / count);`,
  python: (row) => `def once():
    for name, args in ${JSON.stringify(row)}.items(): globals()[name](**args)
once()
start, count = time.perf_counter(), 0
while count < ${RUNS} or time.perf_counter() - start < 0.05:
    once(); count += 1
print((time.perf_counter() - start) * 1000 / count)`,
};

async function measure(large, only) {
  const host = await startTestHost();
  host.services.use(policy).change({ loopLimit: 1000, stepBudget: 100_000 });
  const device = await deviceOf(host);
  if (large) enlarge(device);
  const reset = async () => {
    device.reset();
    await host.call('open_app', { name: 'Contacts' });
    await host.call('tap_text', { query: FIELD });
    await host.call('wait_stable');
  };
  async function overSocket(row) {
    await reset();
    const client = await openClient({
      env: host.env,
      via: 'node',
      name: 'Benchmark',
      io: { ...terminalIo(), saveFile: async () => '', print() {} },
    });
    const once = async () => {
      for (const [name, args] of Object.entries(row)) await client.request('call', { name, args });
    };
    return medianOf(once).finally(client.close);
  }
  async function overMcp(name, args) {
    await reset();
    const client = new Client({ name: 'Benchmark', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], env: host.env }));
    const call = async () => {
      const { isError, content } = await client.callTool({ name: toolOf(name), arguments: args });
      if (isError) throw new Error(content[0].text);
    };
    return medianOf(call).finally(() => client.close());
  }
  async function cli(args, stdin) {
    const { code, stdout, stderr } = await host.cli(args.map(String), { stdin });
    if (code !== 0) throw new Error(stderr);
    return Number(stdout.trim().split('\n').at(-1));
  }
  const script = (language, row) => reset().then(() => cli([], SCRIPTS[language](row)));

  const wanted = (name) => only.length === 0 || only.includes(name);
  const [helpers, tools] = [new Map(), new Map()];
  for (const row of HELPERS.filter((names) => Object.keys(names).some(wanted))) {
    helpers.set(Object.keys(row).join(', '), [
      await overSocket(row),
      await script('typescript', row),
      await script('python', row),
    ]);
  }
  for (const [name, args, words] of TOOLS.filter(([name]) => wanted(name))) {
    const command = words && (await reset().then(() => medianOf(() => cli(words))));
    tools.set(toolOf(name), [await overSocket({ [name]: args }), await overMcp(name, args), command]);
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
