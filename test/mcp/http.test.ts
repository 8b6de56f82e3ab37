import { once } from 'node:events';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { serveMcpOverHttp } from '../../app/mcp/http.ts';
import { runCli, sandboxEnv, startTestHost } from '../support/host.ts';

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

describe('a session', () => {
  async function ownServer() {
    const host = await startTestHost();
    const options = { host: '127.0.0.1', port: 0, token: authorization.slice(7), workspace: host.home, selector: {} };
    const address = await serveMcpOverHttp(host.services, options);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
    onTestFinished(() => {
      vi.useRealTimers();
      return host.close();
    });
    async function send(path, id, message) {
      const headers = {
        authorization,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...(id && { 'mcp-session-id': id }),
      };
      const sent = request(address + path, { method: message ? 'POST' : 'GET', headers, agent: false });
      const [response] = await once(
        sent.end(message && JSON.stringify({ jsonrpc: '2.0', id: 1, ...message })),
        'response',
      );
      response.on('error', () => {});
      if (message) await once(response.resume(), 'close');
      return response;
    }
    const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'Remote', version: '1' } };
    return {
      send,
      begin: async () => (await send('/mcp', undefined, { method: 'initialize', params })).headers['mcp-session-id'],
      ping: async (id) => (await send('/mcp', id, { method: 'ping' })).statusCode,
    };
  }

  test('that was abandoned gives way to a new client, and one that listens does not', async () => {
    const { send, begin, ping } = await ownServer();
    const listening = await begin();
    await send('/mcp', listening);
    const left = [];
    while (left.length < 100) left.push(await begin());
    expect(await Promise.all([listening, left[0], left[1], left[99]].map(ping))).toEqual([200, 404, 200, 200]);
  });

  test('ends after a quiet hour only if its client has gone', async () => {
    const { send, begin, ping } = await ownServer();
    const [left, listening] = [await begin(), await begin()];
    await send('/mcp', listening);
    vi.advanceTimersByTime(61 * 60_000);
    expect([await ping(listening), await ping(left)]).toEqual([200, 404]);
  });

  test('on SSE is never silent for long', async () => {
    const stream = await (await ownServer()).send('/sse');
    await once(stream, 'data');
    vi.advanceTimersByTime(15_000);
    expect(String(await once(stream, 'data'))).toBe(':\n\n');
  });
});
