import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { controls } from '../../app/consent/controls.ts';
import { phones } from '../../app/phones/phones.ts';
import { eventually } from '../conformance/rig.ts';
import { touch } from '../demo/by-hand.ts';
import { startWdaSimulator } from '../simulators/wda/simulator.ts';
import { startTestHost } from '../support/host.ts';
import { guideIn } from './guide-walk.ts';

async function start({ configured = true, approved = true } = {}) {
  const wda = await startWdaSimulator();
  const env = configured ? wda.env : { PHONE_HARNESS_PLATFORM: 'wda' };
  const host = await startTestHost({ env, prepare: configured && approved ? wda.approve : undefined });
  onTestFinished(() => host.close().then(wda.close));
  const sent = (name) => wda.phone.requests.filter((request) => request.name === name);
  return { ...wda, host, call: host.call, sent, allow: () => host.owner.answerAll('once') };
}

const problems = ({ checks }) =>
  checks.filter(({ name, status }) => status !== 'pass' && /Web|Screen|Capture|Tree|Video/.test(name));

describe('the address', () => {
  test('one that the owner has not approved gets no request', async () => {
    const { call, phone, host } = await start({ approved: false });
    await expect(call('screen')).rejects.toMatchObject({ name: 'ConsentDenied' });
    expect((await call('list_phones')).some(({ backend }) => backend === 'wda')).toBe(false);
    expect(phone.requests).toEqual([]);
    await Promise.all([host.owner.answer('once'), call('ensure_device')]);
    expect(await call('list_phones')).toContainEqual(expect.objectContaining({ label: 'Test iPhone', state: 'ready' }));
  });

  test("neither an agent's id nor a redirect leads anywhere else", async () => {
    const [{ call, phone }, other] = [await start(), await start()];
    await expect(call('connect', { id: `wda:${new URL(other.url).host}` })).rejects.toThrow(/No such WebDriverAgent/);
    phone.faults['GET /wda/locked'] = (_, response) =>
      response.writeHead(307, { location: `${other.url}/wda/locked` }).end();
    await expect(call('connection_state')).rejects.toThrow(/does not speak WebDriverAgent/);
    expect(other.phone.requests).toEqual([]);
  });

  test('with none set, or nothing there, there is no device', async () => {
    expect(await (await start({ configured: false })).call('connection_state')).toBe('no-device');
    const { call, close } = await start();
    close();
    expect([await call('connection_state'), await call('find_window')]).toEqual(['no-device', null]);
    await expect(call('ensure_device')).rejects.toThrow(/does not answer.*start it on the iPhone/);
  });
});

describe('the session', () => {
  test('a lost one is replaced, and the refused action then happens once', async () => {
    const { call, phone, device, sent } = await start();
    await call('ensure_device');
    Object.assign(phone, { session: undefined, settings: {} });
    await call('open_app', { name: 'Notes' });
    expect([device.log.length, sent('POST /session').length, phone.settings.waitForIdleTimeout]).toEqual([1, 2, 0]);
  });

  test('a tap whose answer is lost is not sent again', async () => {
    const { call, phone, device } = await start();
    phone.faults['POST /actions'] = (request, _, route) => route() ?? request.socket.destroy();
    await expect(call('tap_text', { query: 'Notes' })).rejects.toMatchObject({ name: 'DeviceDisconnectedError' });
    expect(device.log.filter(({ type }) => type === 'tap')).toHaveLength(1);
  });
});

describe('the phone', () => {
  test('points and pixels are kept apart, also once it is turned', async () => {
    const { call, allow } = await start();
    allow();
    expect(await call('screen_info')).toMatchObject({ window: { w: 393, h: 852 }, img_px: [786, 1704] });
    expect(await call('rotate', { to: 'landscape_right' })).toEqual({ orientation: 'landscape_right', turned: true });
    expect(await call('screen_info')).toMatchObject({ window: { w: 852, h: 393 }, img_px: [1704, 786] });
  });

  test("the system's alert is read and judged, though the app's source lacks it", async () => {
    const { call, phone, device, allow, sent } = await start();
    phone.systemOwnsAlerts = true;
    device.launch('Trails');
    device.interrupt({
      title: 'Allow Trails to use your location?',
      body: '',
      buttons: [{ text: 'Allow' }, { text: 'Not now' }],
    });
    await expect(call('tap_text', { query: 'Allow', exact: true })).rejects.toMatchObject({ name: 'ConsentDenied' });
    allow();
    await expect(call('get_clipboard')).rejects.toThrow(/An alert is showing/);
    await call('tap_text', { query: 'Not now' });
    expect([
      device.log.at(-1).target,
      phone.settings.defaultActiveApplication,
      sent('POST /wda/getPasteboard'),
    ]).toEqual(['Not now', 'auto', []]);
  });

  test('an app that is not known is opened by its icon once, then by its id', async () => {
    const { call, sent, phone } = await start();
    phone.oldBuild = true;
    const ids = [await call('open_app', { name: 'shop' }), await call('open_app', { name: 'Shop', fresh: true })];
    expect([ids, sent('POST /element').length]).toEqual([['com.example.shop', 'com.example.shop'], 1]);
    await expect(call('open_app', { name: 'x" OR label != "' })).rejects.toThrow(/no installed app matches/);
  });

  test('the app in front comes back after the clipboard is used', async () => {
    const { call, allow, device, phone } = await start();
    allow();
    device.launch('Notes');
    await call('set_clipboard', { text: 'é' });
    expect([device.clipboard, phone.runnerInFront, device.currentApp]).toEqual(['é', false, 'com.example.notes']);
  });

  test('typing needs a caret, and long text goes in pieces that split no emoji', async () => {
    const { call, allow, device, sent } = await start();
    allow();
    await expect(call('type_text', { text: 'hi' })).rejects.toThrow(/No text field/);
    device.launch('Messages');
    touch(device, 'Sam', 'Message');
    await call('type_text', { text: '👍🏽'.repeat(14) });
    expect([device.focusedText, sent('POST /wda/keys').map(({ body }) => body.value.length)]).toEqual([
      '👍🏽'.repeat(14),
      [10, 4],
    ]);
  });

  test('Pause ends typing, so that none of it follows the owner into a password field', async () => {
    const { call, allow, device, host } = await start();
    allow();
    device.launch('Account');
    touch(device, 'Email');
    device.once('input', () =>
      queueMicrotask(() => {
        host.services.use(controls).pause();
        touch(device, 'Password');
      }),
    );
    await expect(call('type_text', { text: 'abcdefghij'.repeat(8) })).rejects.toThrow(/partly done/);
    expect(device.focusedText).toBe('');
  });

  test('a scroll too short to move is not sent, since it would land as a tap', async () => {
    const { call, sent, allow } = await start();
    allow();
    await call('scroll', { amount: 0.005 });
    expect(sent('POST /actions')).toEqual([]);
  });

  test('a key or a section that it lacks is refused before anyone is asked', async () => {
    const { call } = await start();
    await expect(call('press', { combo: 'cmd+enter' })).rejects.toMatchObject({ name: 'Unsupported' });
    await expect(call('open_settings', { section: 'wifi' })).rejects.toMatchObject({ name: 'Unsupported' });
  });

  test('a source that fails is no empty screen', async () => {
    const { call, phone } = await start();
    phone.faults['GET /source'] = (_, response) =>
      response.writeHead(500).end('{"value":{"error":"unknown error","message":"kAXErrorIllegalArgument"}}');
    await expect(call('ui')).rejects.toMatchObject({
      name: 'TreeUnavailable',
      message: expect.stringMatching(/kAXError/),
    });
  });

  test('its health, and a live view from the stream that ends with its viewer', async () => {
    const { host, phone, sent } = await start();
    const { signal } = new AbortController();
    const opened = await host.services.use(phones).open({ platform: 'wda' }, signal);
    expect(await opened.health(signal)).toEqual({ model: 'iPhone', osVersion: '18.5', batteryPercent: 81 });
    const { data, bounds } = await host.owner.stream('live.pictures', { phone: opened.info.id, video: true });
    expect([(await sharp(data).metadata()).format, bounds.w, sent('GET /screenshot')]).toEqual(['jpeg', 393, []]);
    await eventually(() => phone.viewers).toBe(0);
  });

  test('the stream still ends with its viewer after a garbage collection', async () => {
    setFlagsFromString('--expose-gc');
    const { host, phone } = await start();
    const { signal } = new AbortController();
    const opened = await host.services.use(phones).open({ platform: 'wda' }, signal);
    for await (const _ of opened.video(signal)) {
      await setImmediate();
      runInNewContext('gc')();
      break;
    }
    await eventually(() => phone.viewers).toBe(0);
  });
});

describe('setting up', () => {
  test('the guide gets past a bad address, a dead one and a locked phone', async () => {
    const [{ host, url, device }, dead] = [await start({ configured: false }), await start()];
    dead.close();
    device.lock();
    const guide = await guideIn(host, 'wda');
    await guide.press('address', 'connect', { url: 'not an address' });
    await guide.step('address', ({ problem }) => /such as/.test(problem));
    await guide.press('address', 'connect', { url: dead.url });
    await guide.step(
      'address',
      ({ problem, fields }) => /Nothing answers/.test(problem) && fields[0].value === dead.url,
    );
    await guide.press('address', 'connect', { url: `${url.slice('http://'.length)}/` });
    await guide.step('unlock');
    device.unlock();
    await guide.press('test', 'test');
    await guide.step('practice');
    expect(await host.call('connection_detail')).toBe(`WebDriverAgent at ${url}, iOS 18.5`);
  });

  test('the guide does not offer an address that the owner never approved', async () => {
    const { host, url } = await start({ approved: false });
    expect((await (await guideIn(host, 'wda')).step('address')).fields[0].value).not.toBe(url);
  });

  test('doctor wda passes, warns of a missing stream, and fails with nothing there', async () => {
    const { call, phone, close } = await start();
    expect(problems(await call('doctor', { platform: 'wda' }))).toEqual([]);
    phone.streams = false;
    expect(problems(await call('doctor', { platform: 'wda' }))).toMatchObject([{ name: 'Video', status: 'warn' }]);
    close();
    expect(problems(await call('doctor', { platform: 'wda' }))).toMatchObject([
      { name: 'WebDriverAgent', status: 'fail' },
    ]);
  });
});
