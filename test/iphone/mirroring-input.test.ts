import { describe } from 'vitest';
import { syntheticInput } from '../../app/phones/mirroring/synthetic-input.ts';
import { labels } from '../demo/by-hand.ts';
import { EDITOR_PID, MIRRORING_PID } from '../simulators/mirroring/fake-mac.ts';
import { test } from './on-a-mac.ts';

const FOREGROUND = { env: { PHONE_HARNESS_BACKGROUND: '0' } };
const POPUP = { pid: process.pid, owner: 'Phone Harness', layer: 1000, x: 200, y: 100, w: 420, h: 900 };
const DOWN = { dx: 0, dy: -70, steps: 3 };

describe('in the background', () => {
  test("the person's keyboard, pointer and front window are left alone", async ({ start, expect }) => {
    const { mac, device, call, compose } = await start();
    compose();
    const before = await call('focus_probe');
    await call('tap_text', { query: 'Message' });
    await call('type_text', { text: 'ok', keystrokes: true });
    await call('activate');
    expect([device.focusedText, mac.activePid, mac.pointer, mac.calls]).toEqual([
      'ok',
      EDITOR_PID,
      { x: 800, y: 400 },
      [],
    ]);
    expect(await call('interruption', { before, after: await call('focus_probe') })).toEqual({
      raised: false,
      stole_focus: false,
    });
  });

  test('a cancelled press lifts its finger', async ({ start, expect }) => {
    const { app, act, at, types } = await start();
    const stop = new AbortController();
    app.once('received', () => stop.abort(new Error('stopped')));
    await expect(act('longPress', { ...at(0.5, 0.1), durationMs: 60_000 }, stop.signal)).rejects.toThrow('stopped');
    expect(types()).toEqual(['down', 'up']);
  });
});

describe('in the foreground', () => {
  test.for([
    ['the setting', {}, FOREGROUND],
    ['a failed self-test', { backgroundProblem: 'no such symbol' }, {}],
  ])('%s makes input raise the window, and says so', async ([, scene, options], { start, expect }) => {
    const { mac, device, call } = await start(scene, options);
    const before = await call('focus_probe');
    await call('tap_icon', { label: 'Notes' });
    expect([device.currentApp, mac.strays, mac.pointer]).toEqual(['com.example.notes', [], { x: 800, y: 400 }]);
    expect(await call('interruption', { before, after: await call('focus_probe') })).toEqual({
      raised: true,
      stole_focus: true,
    });
  });

  test('no click and no key is sent while the consent popup is up', async ({ start, expect }) => {
    const { mac, app, act, at } = await start({}, FOREGROUND);
    mac.open(POPUP);
    const attempts = [
      act('tap', at(0.5, 0.5)),
      act('key', { combo: 'enter' }),
      act('scroll', { ...at(0.5, 0.5), ...DOWN }),
    ];
    for (const { reason } of await Promise.allSettled(attempts))
      expect(reason.message).toMatch(/Phone Harness is in front/);
    expect([mac.strays, app.received]).toEqual([[], []]);
  });

  test('typing stops when the popup comes up and takes the keyboard', async ({ start, expect }) => {
    const { mac, app, device, host, act, compose } = await start({}, FOREGROUND);
    compose();
    let guarded;
    app.on('received', ({ key, down }) => {
      if (key !== 'b' || down) return;
      guarded = host.services.use(syntheticInput).active();
      mac.activePid = mac.open({ ...POPUP, x: 900 }).pid;
      // As after background keys, so that the app's own word is no help.
      mac.thinksActive = true;
    });
    await expect(act('text', { text: 'ab c', keystrokes: true, delayMs: 0 })).rejects.toThrow(/held back/);
    expect([device.focusedText, mac.strays, guarded]).toEqual(['ab', [], true]);
  });

  test.for([
    ['the popup comes up', (mac) => mac.open(POPUP)],
    ['the person moves the pointer', (mac) => Object.assign(mac, { pointer: { x: 20, y: 40 } })],
  ])('the second half of a double tap is held back when %s', async ([, interfere], { start, expect }) => {
    const { mac, app, act, at, types } = await start({}, FOREGROUND);
    app.once('received', () => interfere(mac));
    await expect(act('doubleTap', at(0.5, 0.2))).rejects.toThrow(/held back/);
    expect([types(), mac.strays]).toEqual([['down', 'up'], []]);
  });

  test("the Dock's clear sheet is no obstacle, but a floating window of another app is", async ({ start, expect }) => {
    const { mac, act, at, types } = await start({}, FOREGROUND);
    mac.open({ owner: 'Dock', layer: 20, x: 0, y: 0, w: 1512, h: 982, clickThrough: true });
    await act('tap', at(0.5, 0.1));
    mac.open({ owner: 'Player', layer: 3, ...at(0.4, 0), w: 300, h: 200 });
    await expect(act('tap', at(0.5, 0.1))).rejects.toThrow(/a window of Player/);
    expect([types(), mac.strays]).toEqual([['down', 'up'], []]);
  });

  test('a window on another Space is switched to first', async ({ start, expect }) => {
    const { mac, device, act } = await start({}, FOREGROUND);
    mac.window.onScreen = false;
    await act('recents');
    expect([device.page, mac.activePid, mac.calls.at(-1)]).toEqual(['recents', MIRRORING_PID, 'launch']);
  });
});

describe('scrolling', () => {
  const recipesIn = ({ received }) => [
    ...new Set(
      received
        .filter(({ dx }) => dx !== undefined)
        .map(({ type, delivery }) => (delivery === 'background' ? 'record' : type)),
    ),
  ];

  test('where only a trackpad gesture works, it is found, borrowed for, and remembered', async ({ start, expect }) => {
    const { mac, app, device, host, call, types } = await start();
    app.scrollsBy = ['trackpad'];
    device.launch('Contacts');
    const { before, after } = await call('scroll_screen', { amount: 0.2 });
    expect([...after]).not.toEqual([...before]);
    expect([recipesIn(app), types().includes('down'), app.scrolling]).toEqual([['record', 'trackpad'], false, false]);
    expect([mac.activePid, mac.stack[0].owner, mac.pointer]).toEqual([EDITOR_PID, 'Editor', { x: 800, y: 400 }]);

    await host.host.close();
    app.received = [];
    const later = await start(mac, { env: { PHONE_HARNESS_HOME: host.home } });
    await later.call('scroll', { amount: 0.1 });
    expect(recipesIn(app)).toEqual(['trackpad']);
  });

  test('a screen that ignores every way is reported as not moved', async ({ start, expect }) => {
    const { app, device, host, call } = await start();
    device.launch('Sketch');
    await call('scroll', { amount: 0.1 });
    expect([recipesIn(app), host.notices.join()]).toEqual([
      ['record', 'trackpad', 'wheel'],
      expect.stringMatching(/Nothing moved/),
    ]);
  });

  test('the end of a list that has moved does not take the front to try other ways', async ({ start, expect }) => {
    const { mac, device, act, at } = await start();
    device.launch('Contacts');
    const moves = [];
    for (const dy of [-70, 70, 70]) moves.push((await act('scroll', { ...at(0.5, 0.5), ...DOWN, dy })).moved);
    expect([moves, mac.calls]).toEqual([[true, true, false], []]);
  });

  test('a picture that changes by itself teaches nothing', async ({ start, expect }) => {
    const { app, device, call, act, at } = await start();
    app.scrollsBy = [];
    const picture = app.picture.bind(app);
    app.picture = () => device.launch(device.currentApp.includes('shop') ? 'Photos' : 'Shop') && picture();
    await act('scroll', { ...at(0.5, 0.5), ...DOWN });
    app.picture = picture;
    expect((await call('doctor')).checks).toContainEqual(expect.objectContaining({ name: 'Input', status: 'warn' }));
  });

  test('a vertical swipe moves the list and never presses the button; a sideways one is a drag', async ({
    start,
    expect,
  }) => {
    const { app, device, call, types } = await start();
    device.launch('Contacts');
    await call('swipe', { direction: 'up' });
    expect([labels(device).includes('Aaron Adams'), types().includes('down')]).toEqual([false, false]);
    app.received = [];
    await call('swipe', { direction: 'left' });
    expect(types()).toEqual(['down', ...Array(6).fill('drag'), 'up']);
  });

  test.for([
    ['15.5', true],
    ['26.0', false],
  ])('on macOS %s a slow vertical drag presses the button: %s', async ([macOS, presses], { start, expect }) => {
    const { device, act, at, types } = await start({ macOS });
    device.launch('Contacts');
    await act('drag', { from: at(0.5, 0.7), to: at(0.5, 0.4), durationMs: 350, steps: 4 });
    expect(types().includes('down')).toBe(presses);
  });

  test('a cancelled trackpad gesture is still ended, and the front is given back', async ({ start, expect }) => {
    const { mac, app, act, at } = await start({}, { env: { PHONE_HARNESS_IOS_SCROLL: 'trackpad' } });
    const stop = new AbortController();
    app.on('received', ({ phase }) => phase === 'began' && stop.abort(new Error('stopped')));
    await expect(act('scroll', { ...at(0.5, 0.5), ...DOWN, dy: -600 }, stop.signal)).rejects.toThrow('stopped');
    expect([app.received.at(-1).phase, mac.activePid, mac.pointer]).toEqual(['ended', EDITOR_PID, { x: 800, y: 400 }]);
  });
});
