import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { decode } from '@msgpack/msgpack';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { features } from '../../app/host/features.ts';
import { dial } from '../../app/wire/dial.ts';
import { deviceOf } from '../support/demo.ts';
import { startTestHost } from '../support/host.ts';

let host;
beforeEach(async () => {
  host = await startTestHost();
});
afterEach(() => host.close());

describe('the agent socket', () => {
  test("has none of the owner's commands, under any request", async () => {
    const { peer } = await dial(host.services.paths);
    await peer.request('hello', { version: '0', name: 'x', via: 'cli', selector: {}, variables: {} });
    const names = features.flatMap(({ panel }) => Object.keys((panel && host.services.use(panel).commands) ?? {}));
    expect(names).toContain('consent.answer');
    for (const name of [...names, 'constructor', '__proto__']) {
      for (const asked of [peer.request(name, {}), peer.request('call', { name }), peer.request('command', { name })]) {
        await expect(asked).rejects.toMatchObject({ name: 'BadArgument' });
      }
    }
  });

  test('has `open` show the page without giving the agent its link', async () => {
    expect(await host.cli(['open'])).toMatchObject({ code: 0, stdout: '', stderr: '' });
    expect(host.opened).toEqual([expect.stringMatching(/^http:\/\/127.0.0.1:\d+\/#link=/)]);
  });

  test.each([
    ['not JSON', 'hello?\n', /not JSON/],
    ['nested too deeply', `{"$set":${'['.repeat(200_000)}${']'.repeat(200_000)}}\n`, /nested too deeply/],
    ['too large', 'x'.repeat(65 * 1024 * 1024), /larger than 64 MB/],
  ])('refuses a message that is %s, and serves the next caller', async (_name, line, message) => {
    const { peer, socket } = await dial(host.services.paths);
    socket.write(line);
    await expect(peer.request('status')).rejects.toThrow(message);
    expect((await host.cli(['phones'])).stdout).toMatch(/^demo /m);
  });
});

describe("the owner's page", () => {
  const bridge = (url, query, origin = url.origin) => new WebSocket(`ws://${url.host}/bridge?${query}`, { origin });

  test('trades a link for a token once, and keeps neither on disk', async () => {
    const url = new URL(await host.pageUrl());
    const link = url.hash.slice(1);
    const token = decode((await once(bridge(url, link), 'message'))[0]).value;
    for (const query of [link, 'token=guess', '']) expect((await once(bridge(url, query), 'close'))[0]).toBe(4401);
    const again = bridge(url, `token=${token}`);
    await once(again, 'open');
    again.ping();
    await once(again, 'pong');
    const stored = readdirSync(host.home, { recursive: true })
      .map((name) => join(host.home, name))
      .filter((path) => statSync(path).isFile());
    expect(
      stored.filter((path) => [token, link.slice(5)].some((secret) => readFileSync(path, 'utf8').includes(secret))),
    ).toEqual([]);
  });

  test('turns away another origin and another host name, and sets a strict policy', async () => {
    const url = new URL(await host.pageUrl());
    await expect(once(bridge(url, url.hash.slice(1), 'http://example.test'), 'open')).rejects.toThrow(/401/);
    const [rebound] = await once(get(url.origin, { headers: { host: 'example.test' } }), 'response');
    expect(rebound.statusCode).toBe(403);
    const page = await fetch(url.origin);
    expect(page.headers.get('content-security-policy')).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect((await fetch(`${url.origin}/..%2fcatalogue.json`)).status).toBe(404);
  });
});

describe('the live view', () => {
  test('captures the phone only while a window takes its pictures', async () => {
    const device = await deviceOf(host);
    const picture = await host.owner.stream('live.pictures', { phone: 'demo', video: true });
    expect(picture).toMatchObject({ type: 'jpeg', bounds: { w: device.width, h: device.height } });
    let renders = 0;
    const { render } = device;
    device.render = (...args) => ++renders && render.apply(device, args);
    device.launch('Settings');
    await host.call('wait', { seconds: 0.6 });
    expect(renders).toBe(0);
  });

  test('gives each element a call that taps it', async () => {
    const device = await deviceOf(host);
    const { elements } = await host.owner.command('live.elements', { phone: 'demo', ocr: false });
    const { typescript, python } = elements.find(({ text }) => text === 'Settings');
    expect(python).toBe('tap_text("Settings", exact=True)');
    host.owner.close();
    expect((await host.cli([], { stdin: `//\n${typescript}` })).code).toBe(0);
    expect(device.currentApp).toBe('com.android.settings');
  });
});
