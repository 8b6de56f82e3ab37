import { describe } from 'vitest';
import { EDITOR_PID, MIRRORING_PID } from '../simulators/mirroring/fake-mac.ts';
import { SCREENS } from '../simulators/mirroring/mirroring-app.ts';
import { PATIENCE, test } from './on-a-mac.ts';

const notReady = (message) => ({ name: 'PhoneNotReady', message });

describe('finding the window', () => {
  test('it goes by the process, on a Mac in any language and among the windows that the app also has', async ({
    start,
    expect,
  }) => {
    const { mac, call } = await start();
    Object.assign(mac.window, { owner: 'iPhone镜像', title: 'iPhone镜像' });
    mac.open({ owner: 'iPhone Mirroring', title: 'iPhone Mirroring', x: 0, y: 0, w: 354, h: 780 });
    mac.open({ pid: MIRRORING_PID, owner: 'iPhone镜像', x: 0, y: 0, w: 1512, h: 33 });
    mac.open({ pid: MIRRORING_PID, owner: 'iPhone镜像', title: '设置', x: 0, y: 0, w: 400, h: 500 });
    const bounds = { x: 267, y: 57, w: 354, h: 780, id: 93 };
    expect(await call('find_window')).toEqual(bounds);
    mac.window.onScreen = false;
    expect(await call('ensure_device')).toEqual(bounds);
    expect(await call('screen_info')).toMatchObject({ window: bounds, img_px: [708, 1560] });
  });

  test.for([
    ['not-running', 'the app has quit', (mac) => Object.assign(mac, { running: false })],
    ['no-window', 'its window is closed', (mac) => mac.stack.pop()],
    ['blocked', 'the connection is paused', (mac) => mac.app.show(SCREENS.paused)],
    ['blocked', 'only a spinner shows', (mac) => mac.app.show([{ role: 'image', label: '' }])],
    ['blocked', 'Stage Manager parks it', (mac) => Object.assign(mac.window, { w: 38, h: 130 })],
    ['blocked', 'Accessibility is withdrawn', (mac) => Object.assign(mac.granted, { accessibility: false })],
  ])('it is %s, and sends nothing, when %s', async ([state, , change], { start, expect }) => {
    const { mac, app, call, act, at } = await start();
    expect(await call('connection_state')).toBe('ready');
    change(mac);
    expect(await call('connection_state')).toBe(state);
    for (const attempt of [
      () => act('tap', at(0.5, 0.5)),
      () => call('home'),
      () => call('scroll'),
      () => call('screen'),
    ]) {
      await expect(attempt()).rejects.toThrow(/next step/);
    }
    expect([app.received, mac.calls]).toEqual([[], []]);
  });

  test("without Screen Recording it is blocked, and the wallpaper is not passed off as the phone's screen", async ({
    start,
    expect,
  }) => {
    const { mac, call } = await start({ granted: { accessibility: true, screen: false } });
    expect(await call('connection_state')).toBe('blocked');
    await expect(call('screenshot')).rejects.toThrow(/Switch on Phone Harness in .* Screen Recording/);
    await call('find_window');
    mac.granted.screen = true;
    expect(await call('connection_state')).toBe('ready');
  });

  test('a blocked window is quoted, and can still be captured', async ({ start, expect }) => {
    const { app, call } = await start();
    expect(await call('connection_detail')).toBe('');
    app.show(SCREENS.inUse);
    expect(await call('connection_detail')).toBe("iPhone in Use | Lock your iPhone to connect. | buttons: 'Connect'");
    expect(await call('screenshot')).toMatch(/\.png$/);
  });

  test('an agent whose window has moved since it read the screen taps nothing', async ({ start, expect }) => {
    const { mac, app, host, act, at } = await start();
    const session = host.session();
    await session.call('screen');
    const point = at(0.5, 0.5);
    mac.window.x += 40;
    await expect(act('tap', point)).rejects.toMatchObject({ name: 'StaleObservationError' });
    expect(app.received).toEqual([]);
  });
});

describe('ensure_device', () => {
  test('opens the app without raising it, and presses Connect once', async ({ start, expect }) => {
    const { mac, app, call } = await start({ running: false });
    app.show([
      { role: 'button', label: 'Verbinden' },
      { role: 'button', label: 'Abbrechen' },
    ]);
    const pressed = [];
    mac.onButton = (label) => {
      pressed.push(label);
      app.show(SCREENS.connecting);
      setTimeout(() => app.show([]), 600);
    };
    expect(await call('ensure_device')).toMatchObject({ id: 93 });
    expect([pressed, mac.calls, mac.activePid]).toEqual([['Verbinden'], ['launch', 'pressButton'], EDITOR_PID]);
  });

  test('is not fooled by the blank window after the press, and quotes what comes back', async ({ start, expect }) => {
    const { mac, app, call } = await start();
    app.show(SCREENS.inUse);
    mac.onButton = () => {
      let looks = 0;
      Object.defineProperty(app, 'controls', { get: () => (++looks <= 2 ? [] : SCREENS.inUse) });
    };
    await expect(call('ensure_device')).rejects.toMatchObject(
      notReady(expect.stringMatching(/shows: iPhone in Use.*Lock the iPhone/)),
    );
    expect(mac.calls).toEqual(['pressButton']);
  });

  test.for([
    ['a login prompt', SCREENS.login, /never types into it/],
    ['a lone Cancel in another language', [{ role: 'button', label: 'Abbrechen' }], /'Abbrechen'/],
  ])('presses nothing on %s', async ([, controls, message], { start, expect }) => {
    const { mac, app, call } = await start();
    app.show(controls);
    await expect(call('ensure_device')).rejects.toThrow(message);
    expect(mac.calls).toEqual([]);
  });

  test('brings a window back from Stage Manager, and raises a usable one only if told to', async ({
    start,
    expect,
  }) => {
    const parked = await start();
    Object.assign(parked.mac.window, { w: 38, h: 130 });
    expect(await parked.call('ensure_device')).toMatchObject({ w: 354 });
    const { mac, call } = await start({}, { env: { PHONE_HARNESS_IOS_SHOW_WINDOW: '1' } });
    await call('ensure_device');
    expect(mac.activePid).toBe(MIRRORING_PID);
  });
});

describe('reading', () => {
  test("Vision's boxes are placed in screen points, in the languages asked for", async ({ start, expect }) => {
    const { mac, device, call } = await start({}, { env: { PHONE_HARNESS_OCR_LANGS: 'zh-Hant, en-US' } });
    device.launch('Notes');
    device.interrupt({ title: '天氣', body: 'Sunny', buttons: [] });
    const { rect } = device.elements().find(({ text }) => text === '天氣');
    const [box] = await call('find_text', { query: '天氣' });
    expect(box).toMatchObject({ source: 'pixels', y: expect.closeTo(57 + (rect.top + rect.bottom) / 2, 0) });
    expect([box.x, mac.languages]).toEqual([
      expect.closeTo(267 + (rect.left + rect.right) / 2, 0),
      ['zh-Hant', 'en-US'],
    ]);
  });

  test('when Vision fails, our own OCR reads the screen', async ({ start, expect }) => {
    const { device, call } = await start({ vision: 'throws' });
    device.launch('Notes');
    expect(await call('find_text', { query: 'Groceries' })).toHaveLength(1);
  });

  test('the live view gets a picture for each change, and for each move of the window', async ({ start, expect }) => {
    const { mac, device, phone } = await start();
    const packets = phone.video(new AbortController().signal);
    const next = async () => (await packets.next()).value;
    const home = await next();
    device.launch('Notes');
    const notes = await next();
    mac.window.x = 30;
    const moved = await next();
    await packets.return();
    expect([home.data, notes.data, moved.data].map((data) => Buffer.compare(data, notes.data) === 0)).toEqual([
      false,
      true,
      true,
    ]);
    expect([notes.bounds.x, moved.bounds.x, [...home.data.subarray(0, 2)]]).toEqual([267, 30, [0xff, 0xd8]]);
  });

  test('the likely app follows launches and taps on icons, and is forgotten when the person takes the phone', async ({
    start,
    expect,
  }) => {
    const { app, phone, call } = await start();
    const seen = [phone.likelyApp()];
    for (const [name, args] of [
      ['home'],
      ['tap_icon', { label: 'Notes' }],
      ['app_switcher'],
      ['open_app', { name: 'Shop' }],
    ]) {
      await call(name, args);
      seen.push(phone.likelyApp());
    }
    expect(seen).toEqual([null, 'com.apple.springboard', 'Notes', null, 'Shop']);
    app.show(SCREENS.inUse);
    await call('connection_state');
    expect(phone.likelyApp()).toBeNull();
  });
});

describe('the child process', () => {
  test('one that dies in mid-chord is replaced, and its keys are released', async ({ start, expect }) => {
    const { mac, app, act } = await start();
    app.once('received', () => [...mac.children].find(({ methods }) => methods.has('play')).crash());
    await expect(act('key', { combo: 'cmd+a' })).rejects.toMatchObject({ name: 'PhoneError' });
    expect([app.received[0].key, app.held.size]).toEqual(['cmd', 0]);
    await act('recents');
    expect(mac.device.page).toBe('recents');
  });

  test('none is started for a listing before an iPhone has been used, and none outlives the host', async ({
    start,
    expect,
  }) => {
    const { mac, host, call } = await start();
    await call('list_phones');
    expect(mac.children.size).toBe(0);
    await call('home');
    await host.host.close();
    await expect.poll(() => mac.children.size, PATIENCE).toBe(0);
  });
});
