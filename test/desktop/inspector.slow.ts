import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packageFile } from '../../app/common/package-files.ts';
import { bin, runCli, sandboxEnv } from '../support/host.ts';

const installed = (...parts) => packageFile('.cache', 'inspector', 'node_modules', ...parts);
const node = installed(`node-linux-${process.arch}`, 'bin', 'node');
const inspector = installed('.bin', 'mcp-inspector');
const token = 'a-token-for-tests';

const box = sandboxEnv({ MCP_AUTO_OPEN_ENABLED: 'false', MCP_INSPECTOR_SECRET_STORE: 'memory', DO_NOT_TRACK: '1' });
const config = join(box.home, 'mcp.json');
let serving;

beforeAll(async () => {
  serving = runCli(box.env, ['serve', '--transport', 'sse', '--port', '0', '--auth-token', token]);
  const [base] = /http:\/\/127.0.0.1:\d+/.exec((await serving.printed('is running')).stdout);
  const headers = { Authorization: `Bearer ${token}` };
  const mcpServers = {
    stdio: { type: 'stdio', command: process.execPath, args: [bin, 'mcp'], env: box.env },
    http: { type: 'streamable-http', url: `${base}/mcp`, headers },
    sse: { type: 'sse', url: `${base}/sse`, headers },
  };
  writeFileSync(config, JSON.stringify({ mcpServers }));
});

afterAll(async () => {
  serving.child.kill();
  await serving;
  box.remove();
});

describe.each(['stdio', 'http', 'sse'])('the MCP Inspector over %s', (server) => {
  async function inspect(method, ...args) {
    const words = ['--cli', '--config', config, '--server', server, '--stored-auth-only', '--method', method, ...args];
    const ran = await promisify(execFile)(node, [inspector, ...words], { env: box.env, maxBuffer: 2 ** 26 }).catch(
      (failed) => (failed.stdout ? failed : Promise.reject(failed)),
    );
    return { ...JSON.parse(ran.stdout), stderr: ran.stderr };
  }
  const call = (tool, args) => inspect('tools/call', '--tool-name', tool, '--tool-args-json', JSON.stringify(args));

  test('finds no fault in any tool schema', async () => {
    const { tools, stderr } = await inspect('tools/list', '--strict');
    expect(tools.map(({ name }) => name)).toContain('phone_observe');
    expect(stderr.replace(/^\[mcp-inspector\] .*/gm, '').trim()).toBe('');
  });

  test('is served after first asking for a newer protocol', async () => {
    expect((await inspect('prompts/list', '--protocol-era', 'auto')).prompts).toHaveLength(3);
  });

  test('acts, then gets a picture', async () => {
    expect((await call('phone_open_app', { app_name: 'Settings' })).content[0].text).toContain('com.android.settings');
    const { content } = await call('phone_observe', { include_raw_image: true });
    expect(content.map(({ type }) => type)).toEqual(['text', 'image']);
  });

  test("gets a failure as the tool's result", async () => {
    expect(await call('phone_exec', { code: 'throw new Error("on purpose")' })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('on purpose') }],
    });
  });

  test('reads a resource and a prompt', async () => {
    const { contents } = await inspect('resources/read', '--uri', 'phone://device/status');
    expect(contents[0].text).toContain('demo');
    const prompt = ['--prompt-name', 'extract_screen_data', '--prompt-args', 'data_schema=prices'];
    expect((await inspect('prompts/get', ...prompt)).messages[0].content.text).toContain('prices');
  });
});
