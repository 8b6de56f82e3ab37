import { once } from 'node:events';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCli, sandboxEnv } from '../support/host.ts';

const authorization = 'Bearer a-token-for-tests';
let box;
let serving;
let base;
beforeAll(async () => {
  box = sandboxEnv({ PHONE_HARNESS_MCP_PYTHON: '1' });
  serving = runCli(box.env, ['serve', '--transport', 'sse', '--port', '0', '--auth-token', authorization.slice(7)]);
  [base] = /http:\/\/127.0.0.1:\d+/.exec((await serving.printed('is running')).stdout);
});
afterAll(async () => {
  serving.child.kill();
  await serving;
  box.remove();
});

async function withClient(Transport, path, work) {
  const client = new Client({ name: 'Remote', version: '1' });
  const transport = new Transport(new URL(base + path), { requestInit: { headers: { authorization } } });
  await client.connect(transport);
  await work(async (name, args) => JSON.parse((await client.callTool({ name, arguments: args })).content[0].text));
  await transport.terminateSession?.();
  await client.close();
}

test.each([
  ['Streamable HTTP', StreamableHTTPClientTransport, '/mcp'],
  ['SSE', SSEClientTransport, '/sse'],
])('%s drives the phone, and never runs Python', (_name, Transport, path) =>
  withClient(Transport, path, async (tool) => {
    expect(await tool('phone_open_app', { app_name: 'Settings' })).toMatchObject({
      foreground_app: 'com.android.settings',
    });
    expect(await tool('phone_exec', { code: 'print(await currentApp())' })).toMatchObject({
      output: 'com.android.settings\n',
    });
    expect(await tool('phone_exec', { code: 'print(1)', language: 'python' })).toMatchObject({
      message: expect.stringMatching(/never available over HTTP/),
    });
  }),
);

test.each([
  ['no token', {}, 401],
  ['a wrong token', { authorization: 'Bearer wrong' }, 401],
  ['another Host', { authorization, host: 'example.test' }, 403],
  ['another Origin', { authorization, origin: 'http://example.test' }, 403],
  ['an unknown session', { authorization, 'mcp-session-id': 'gone' }, 404],
])('a request with %s is turned away', async (_name, headers, status) => {
  const [response] = await once(request(`${base}/mcp`, { method: 'POST', headers }).end('{}'), 'response');
  expect(response.statusCode).toBe(status);
});

test('files stay inside the workspace', () =>
  withClient(StreamableHTTPClientTransport, '/mcp', async (tool) => {
    const workspace = box.env.PH_AGENT_WORKSPACE;
    mkdirSync(workspace, { recursive: true });
    symlinkSync(box.home, join(workspace, 'out'));
    writeFileSync(join(workspace, '.env'), 'KEY=1');
    for (const output_path of ['../a.png', join(box.home, 'a.png'), 'out/a.png', 'agent_helpers.py']) {
      expect(await tool('phone_save_screenshot', { output_path })).toMatchObject({ error: 'BadArgument' });
    }
    expect(existsSync(join(box.home, 'a.png'))).toBe(false);
    expect((await tool('phone_exec', { code: 'await pushFile(".env")' })).stderr).toMatch(/not hidden/);
    expect(await tool('phone_save_screenshot', { output_path: 'shots/a.png' })).toMatchObject({
      saved_path: join(workspace, 'shots/a.png'),
    });
  }));
