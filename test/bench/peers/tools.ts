import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { packageFile } from '../../../app/common/package-files.ts';
import type { SimulatedPhone } from '../../simulators/adb/phone.ts';
import { SimulatedReader } from '../../simulators/reader/reader.ts';
import { installNpmPeers, installPython, VERSIONS } from './install.ts';
import { serveAgentDevice, serveMobilecli } from './residents.ts';
import { type Driver, SCRIPT, stepByStep } from './task.ts';

interface Bench {
  phone: SimulatedPhone;
  env: Record<string, string>;
  /** Called with each call that the agent writes and the reply that it reads. */
  record(call: string, reply: string): void;
  /** Called with the tool list, which an MCP client gives its model once. */
  introduce(tools: string): void;
}

export interface Tool {
  id: string;
  name: string;
  /** True for one that takes stock dumps, whose modelled run is long and hardly varies. */
  slow?: boolean;
  /** Gives the function that does the task once. */
  start(bench: Bench): Promise<() => Promise<void>>;
}

const ours = packageFile('cli-shim', 'phone-harness.cjs');

async function overMcp({ env, record, introduce }: Bench, command: string, args: string[]) {
  const client = new Client({ name: 'benchmark', version: '1' });
  const PATH = `${dirname(command)}:${env.PATH}`;
  await client.connect(
    new StdioClientTransport({ command, args, env: { ...env, PATH }, cwd: env.HOME, stderr: 'ignore' }),
  );
  const { tools } = await client.listTools();
  introduce(JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))));
  return async (name: string, input: object = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...input } });
    const reply = content.map(({ text }) => text ?? '').join('\n');
    if (isError) throw new Error(`${name} failed: ${reply}`);
    record(`${name} ${JSON.stringify(input)}`, reply);
    // Inside JSON a label's quotes are escaped.
    return reply.replaceAll('\\"', '"');
  };
}

function scripted({ env, record }: Bench, command: string, args: string[]) {
  return async () => {
    const child = spawn(command, args, { env, cwd: env.HOME, stdio: ['pipe', 'pipe', 'inherit'] });
    child.stdin.end(SCRIPT);
    const [output, [code]] = await Promise.all([textOf(child.stdout), once(child, 'exit')]);
    if (code !== 0) throw new Error(`${command} exited with ${code}`);
    record(SCRIPT, output);
  };
}

const lineWith = (seen: string, label: string) => seen.split('\n').findLast((line) => line.includes(`"${label}`));

async function oursOverMcp(bench: Bench) {
  const send = await overMcp(bench, process.execPath, [ours, 'mcp']);
  let known = '';
  // A reply that lists only the changes adds to what the agent has already been told.
  const call = async (name: string, input?: object) => {
    const reply = await send(name, input);
    known = reply.includes('changes only') ? known + reply : reply;
    return known;
  };
  const driver: Driver = {
    open: ({ label }) => call('phone_open_app', { app_name: label }),
    read: () => call('phone_observe'),
    scroll: () => call('phone_scroll', { direction: 'down', amount: 0.3 }),
    tap: (text) => call('phone_tap', { text }),
    type: (text) => call('phone_type', { text, clear_existing: false }),
  };
  return () => stepByStep(driver);
}

export const TOOLS: Tool[] = [
  {
    id: 'ours',
    name: 'Phone Harness, MCP',
    start: (bench) => {
      new SimulatedReader(bench.phone);
      return oursOverMcp(bench);
    },
  },
  {
    id: 'mobile-mcp',
    name: `mobile-mcp ${VERSIONS.mobileMcp}, MCP`,
    async start(bench) {
      const { modules, node } = installNpmPeers();
      serveMobilecli(bench.phone);
      const call = await overMcp(bench, node, [join(modules, '@mobilenext/mobile-mcp/lib/index.js')]);
      const device = bench.phone.address;
      const driver: Driver = {
        open: ({ id }) => call('mobile_launch_app', { device, packageName: id }),
        read: () => call('mobile_list_elements_on_screen', { device }),
        scroll: () => call('mobile_swipe_on_screen', { device, direction: 'up' }),
        // By its coordinates, which spares it the second read that a ref costs.
        tap(label, seen) {
          const [x, y, w, h] = /at=(\d+),(\d+) size=(\d+)x(\d+)/.exec(lineWith(seen, label)).slice(1).map(Number);
          return call('mobile_click_on_screen_at_coordinates', { device, x: x + (w >> 1), y: y + (h >> 1) });
        },
        type: (text) => call('mobile_type_keys', { device, text, submit: false }),
      };
      return () => stepByStep(driver);
    },
  },
  {
    id: 'agent-device',
    name: `agent-device ${VERSIONS.agentDevice}, MCP`,
    async start(bench) {
      const { modules, node } = installNpmPeers();
      serveAgentDevice(bench.phone, modules);
      const call = await overMcp(bench, node, [join(modules, 'agent-device/bin/agent-device.mjs'), 'mcp']);
      // Without `settle`, which its guide advises but which is slower here than a snapshot after the action.
      const driver: Driver = {
        open: ({ id }) => call('open', { app: id, platform: 'android' }),
        read: () => call('snapshot', { interactiveOnly: true }),
        scroll: () => call('scroll', { direction: 'down', amount: 0.3 }),
        tap: (label, seen) => call('press', { target: { kind: 'ref', ref: /@e\S+/.exec(lineWith(seen, label))[0] } }),
        type: (text) => call('type', { text }),
      };
      return () => stepByStep(driver);
    },
  },
  {
    id: 'ours-script',
    name: 'Phone Harness, one script',
    async start(bench) {
      new SimulatedReader(bench.phone);
      return scripted(bench, process.execPath, [ours]);
    },
  },
  {
    id: 'python',
    name: `phone-harness ${VERSIONS.python} (PyPI), one script`,
    slow: true,
    start: async (bench) => scripted(bench, installPython(), []),
  },
  {
    id: 'ours-stock',
    name: 'Phone Harness with no reader, one script',
    slow: true,
    start: async (bench) =>
      scripted({ ...bench, env: { ...bench.env, PHONE_HARNESS_ANDROID_READER: 'false' } }, process.execPath, [ours]),
  },
];
