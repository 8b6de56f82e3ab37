import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test, vi } from 'vitest';
import { serveMcpOverHttp } from '../../app/mcp/http.ts';
import { hosts } from '../consent/support.ts';
import { touch } from '../demo/by-hand.ts';

const start = hosts();
const token = 'a-token-for-tests';

async function connected() {
  const host = await start();
  const options = { host: '127.0.0.1', port: 0, token, workspace: host.home, selector: { id: 'demo' } };
  const address = await serveMcpOverHttp(host.services, options);
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  let id = 0;
  async function post(method, params) {
    const sent = request(`${address}/mcp`, { method: 'POST', headers, agent: false });
    const [response] = await once(sent.end(JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })), 'response');
    return response.on('error', () => {});
  }
  const clientInfo = { name: 'Remote', version: '1' };
  const welcome = await post('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  headers['mcp-session-id'] = welcome.resume().headers['mcp-session-id'];
  return Object.assign(host, { tool: (name, args) => post('tools/call', { name, arguments: args }) });
}

test('a dropped response withdraws its prompt, and leaves the call behind it alone', async () => {
  const { device, owner, tool } = await connected();
  touch(device, 'Messages', 'Sam', 'Message');
  device.type('hello');
  const prompted = owner.nextPrompt();
  const sending = await tool('phone_tap', { text: 'Send' });
  await prompted;
  const next = await tool('phone_open_app', { app_name: 'Notes' });
  sending.destroy();
  expect((await next.toArray()).join('')).toContain('success');
  expect((await owner.topic('consent.prompts')).prompts).toEqual([]);
  expect([device.state.sent, device.page]).toEqual([[], 'notes']);
});

test('a dropped response ends its script', async () => {
  const { device, tool } = await connected();
  const running = await tool('phone_exec', { code: 'await longPress(500, 1500, 60); await openApp("Notes")' });
  await vi.waitFor(() => expect(device.fingersDown).toBe(1), 30_000);
  running.destroy();
  await vi.waitFor(() => expect(device.fingersDown).toBe(0), 30_000);
  const next = await tool('phone_exec', { code: 'print(await currentApp())' });
  expect((await next.toArray()).join('')).toContain('launcher');
});
