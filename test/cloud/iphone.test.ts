import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { pace } from '../../app/phones/cloud/settings.ts';
import { cloudRig } from './rig.ts';

const rig = cloudRig();
const backend = async (args = {}) => (await rig.call('connect', args)).name;
const later = (ms) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms, shouldAdvanceTime: true });
afterEach(() => vi.useRealTimers());

test("it is the default while attached, unless a platform is named; its host's text is used", async () => {
  expect(await backend()).toBe('demo');
  await rig.iphone();
  expect([await backend(), await backend({ platform: 'demo' })]).toEqual(['remote', 'demo']);
  expect(await rig.call('find_text', { query: 'Settings' })).toMatchObject([{ source: 'pixels' }]);
  expect(rig.cloud.seen(/screen\.text/).length).toBeGreaterThan(0);
  await rig.call('cloud_stop');
  expect(await backend()).toBe('demo');
});

test('it can do what its host lists, and the rest is refused with no request', async () => {
  rig.cloud.onPhone = (phone) => {
    phone.without = ['url.open', 'device.rotate'];
  };
  await rig.iphone();
  rig.host.owner.answerAll('once');
  await expect(rig.call('open_url', { url: 'https://example.com' })).rejects.toMatchObject({ name: 'Unsupported' });
  expect(rig.cloud.seen(/url\.open/)).toEqual([]);
  expect(await rig.call('ops')).not.toContain('file.push');
  expect((await rig.call('ui')).map(({ text }) => text)).toContain('Settings');
  expect(await rig.call('shell', { cmd: 'ls' })).toBe('ran ls');
  rig.fault({ on: /nav\.back/, status: 400, body: { unsupported: true, error: 'Unsupported: no Back here' } });
  await expect(rig.call('back')).rejects.toMatchObject({ name: 'Unsupported', message: 'no Back here' });
  await expect(rig.call('open_app', { name: 'Nope' })).rejects.toThrow(/^no installed app matches 'Nope'/);
});

test.each([
  ['a time-out', { connection: 'silent' }, 'may or may not have happened'],
  ['a cut connection', { connection: 'cut' }, 'may or may not have happened'],
  ["a gateway's error page", { status: 502, body: '<h1>Bad gateway</h1>' }, 'may or may not have happened'],
  ['an unreadable success', { status: 200, body: '<h1>Welcome</h1>' }, 'may or may not have been carried out'],
  ['Retry-After', { status: 409, headers: { 'retry-after': '3' } }, 'Try again in 3s'],
])('after %s an action is not sent again', async (_, fault, message) => {
  const { phone } = await rig.iphone();
  if (fault.connection === 'silent') rig.host.services.use(pace).opMs = 2000;
  rig.fault({ on: /nav\.home/, done: true, ...fault });
  await expect(rig.call('home')).rejects.toThrow(message);
  expect(phone.device.log).toEqual([{ type: 'key', combo: 'home' }]);
});

test('a read is repeated through a passing fault, but not for ever', async () => {
  await rig.iphone();
  rig.fault({ on: /session\.state/, connection: 'cut' });
  rig.fault({ on: /session\.state/, status: 503, headers: { 'retry-after': '0' } });
  expect(await rig.call('connection_state')).toBe('ready');
  rig.fault({ on: /session\.state/, status: 500, times: 3 });
  await expect(rig.call('connection_state')).rejects.toThrow('did not answer (HTTP 500)');
});

test('a renewed grant is fetched, and the action that it refused happens once', async () => {
  const session = await rig.iphone();
  session.token = 'renewed';
  await rig.call('home');
  expect(session.phone.device.log).toHaveLength(1);
});

test('a locked phone is named as such even without the code, and wake or ensure_device lights it', async () => {
  const { phone } = await rig.iphone();
  phone.dropsCodes = true;
  phone.device.lock();
  rig.fault({ on: /session\.state/, status: 200, body: { result: 'ready' } });
  await expect(rig.call('home')).rejects.toMatchObject({
    name: 'PhoneNotReady',
    message: expect.stringContaining('wake()'),
  });
  expect(await rig.call('wake')).toMatchObject({ woke: true });
  phone.device.lock();
  await rig.call('ensure_device');
  expect([phone.device.locked, phone.device.log]).toEqual([false, []]);
});

test("after a turn, the screen has the picture's shape although the host's bounds lag", async () => {
  await rig.iphone();
  rig.host.owner.answerAll('once');
  expect(await rig.call('rotate', { to: 'landscape_left' })).toMatchObject({ turned: true });
  expect(await rig.call('find_window')).toMatchObject({ w: 844, h: 390 });
  expect(await rig.call('input_reset')).toEqual({ ok: true });
});

test('push_file uploads with the given headers and no token, then opens the link; a failed upload opens nothing', async () => {
  const { phone } = await rig.iphone();
  rig.host.owner.answerAll('once');
  const path = join(rig.host.home, 'photo 1.jpg');
  writeFileSync(path, Buffer.from([0, 13, 10, 255]));
  rig.fault({ on: /^PUT/, status: 403, body: '<Error>signature</Error>' });
  await expect(rig.call('push_file', { path })).rejects.toMatchObject({ name: 'TransferError' });
  expect(await rig.call('push_file', { path })).toEqual({
    filename: 'photo 1.jpg',
    size: 4,
    content_type: 'image/jpeg',
    expires_at: 1234,
  });
  const [{ body, headers }] = rig.cloud.uploads.values();
  expect([[...body], headers['x-checked'], headers.authorization]).toEqual([[0, 13, 10, 255], 'yes', undefined]);
  expect(phone.device.state.visited).toEqual([expect.stringMatching(/^https:\/\/files\.example\//)]);
  await expect(rig.call('open_url', { url: 'http://example.com' })).rejects.toThrow('https links only');
});

test('an agent is warned near the end; after it every command fails, until the phone is let go', async () => {
  await rig.iphone();
  const agent = rig.host.session();
  later(14 * 60_000);
  await agent.call('home');
  expect(rig.host.notices.join()).toMatch(/expires in \d+s/);
  later(2 * 60_000);
  const expired = /^session s1-cafe expired.*`phone-harness cloud start device-1 --for <longer>`/;
  await expect(agent.call('home')).rejects.toThrow(expired);
  await rig.restart();
  for (const name of ['home', 'connection_state', 'home']) await expect(rig.call(name)).rejects.toThrow(expired);
  expect((await rig.call('cloud_status')).problem).toMatch(expired);
  await rig.call('cloud_stop');
  expect([await backend(), rig.cloud.running]).toEqual(['demo', []]);
});

test('a phone that the service loses, or that the owner stops, does not hand agents the local one', async () => {
  rig.cloud.end(await rig.iphone());
  await expect(rig.call('home')).rejects.toThrow('s1-cafe failed: the cloud phone is unreachable');
  await rig.iphone();
  await rig.host.owner.command('cloud.stop', { sid: 's2-cafe' });
  await expect(rig.call('home')).rejects.toThrow('s2-cafe was stopped');
  expect(await rig.host.owner.topic('cloud.sessions')).toMatchObject({
    sessions: [{ ended: 'stopped', attached: true }],
  });
  await rig.host.owner.command('cloud.detach');
  expect(await backend()).toBe('demo');
});

test('a damaged record or an unknown pin is an error, not the local phone', async () => {
  await expect(rig.host.session({ selector: { session: 'zz' } }).call('home')).rejects.toThrow('matches 0 running');
  await rig.iphone();
  writeFileSync(join(rig.host.services.paths.state, 'cloud-sessions.json'), '{"attached":');
  await rig.restart();
  await expect(rig.call('home')).rejects.toMatchObject({ name: 'StoreError' });
});

test('a session that the Python tool attached is picked up, and let go when stopped', async () => {
  const { id, expires_at } = await rig.iphone();
  const { state } = rig.host.services.paths;
  mkdirSync(state, { recursive: true });
  writeFileSync(join(state, 'cloud-sessions.json'), '');
  writeFileSync(join(state, 'cloud.json'), JSON.stringify({ version: 1, session: { sid: id, expires_at } }));
  await rig.restart();
  expect(await backend()).toBe('remote');
  await rig.call('cloud_stop');
  expect([await backend(), rig.cloud.running]).toEqual(['demo', []]);
});
