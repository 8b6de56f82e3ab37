import { describe, vi } from 'vitest';
import { SCREENS } from '../simulators/mirroring/mirroring-app.ts';
import { test } from './on-a-mac.ts';

const pasted = (text) => ({ text, delayMs: 0, keystrokes: false });
const typed = (text) => ({ text, delayMs: 0, keystrokes: true });

describe('typing', () => {
  test.for([
    ['Chinese', pasted('打开遮阳帘')],
    ['Chinese asked for as keystrokes', typed('打开遮阳帘')],
    ['words that autocorrect would change', pasted('Hi: Thu, thanks!')],
    ['capitals and symbols as keystrokes', typed('Hi: 1,200 ~OK!')],
  ])('%s arrives exactly', async ([, action], { start, expect }) => {
    const { app, device, act, compose } = await start();
    compose();
    await act('text', action);
    expect([device.focusedText, app.held.size]).toEqual([action.text, 0]);
  });

  test('a Pinyin keyboard does not take digits as choices', async ({ start, expect }) => {
    const { app, device, call, compose } = await start();
    app.pinyin = true;
    compose();
    await call('type_text', { text: 'a1' });
    expect(device.focusedText).toBe('a1');
  });

  test('Pause ends keystrokes that are under way', async ({ start, expect }) => {
    const { app, device, host, call, compose } = await start();
    compose();
    const typing = call('type_text', { text: 'abcdefghij'.repeat(20), keystrokes: true }).catch((error) => error);
    await vi.waitUntil(() => device.focusedText, 30_000);
    await host.owner.command('consent.pause');
    expect((await typing).message).toMatch(/partly done/);
    expect(device.focusedText.length).toBeLessThan(200);
    expect(app.held.size).toBe(0);
  });

  test('Command does not stick after a shortcut', async ({ start, expect }) => {
    const { app, device, act } = await start();
    for (const combo of ['cmd+1', 'cmd+3']) await act('key', { combo });
    await act('text', typed('w'));
    expect([device.focusedText, app.closed]).toEqual(['w', false]);
    expect(app.received.filter(({ key }) => key === 'w').map(({ held }) => held)).toEqual([[], []]);
  });

  test('a newline is Enter and \\b is Backspace, between pastes', async ({ start, expect }) => {
    const { device, act, compose } = await start();
    compose();
    await act('text', pasted('On my wayy\b\nSee you'));
    expect([device.state.sent.map(({ text }) => text), device.focusedText]).toEqual([['On my way'], 'See you']);
  });

  test('a paste that never arrives fails before the Enter after it', async ({ start, expect }) => {
    const { mac, app, device, host, act, compose } = await start(
      {},
      { env: { PHONE_HARNESS_IOS_RESTORE_CLIPBOARD: '1' } },
    );
    host.owner.answerAll('once');
    app.handoff = false;
    compose();
    device.type('old draft');
    await expect(act('text', pasted('hello there\n'))).rejects.toThrow(/did not show.*Handoff/);
    expect([device.state.sent, mac.clipboard]).toEqual([[], 'hello there']);
  });

  test("a paste of the phone's own clipboard fails before the Enter after it", async ({ start, expect }) => {
    const { app, device, act, compose } = await start();
    compose();
    app.clipboard = () => 'Door code for the office';
    const error = await act('text', pasted('Running ten minutes late\n')).catch((thrown) => thrown);
    expect([error.message, device.state.sent]).toEqual([expect.stringContaining('other text than was pasted'), []]);
    expect(error.message).not.toContain('Door');
  });

  test('so does a paste of the text before, however like it', async ({ start, expect }) => {
    const { app, device, act, compose } = await start();
    compose();
    await act('text', pasted('Meet me at 5 pm\n'));
    app.clipboard = () => 'Meet me at 5 pm';
    await expect(act('text', pasted('Meet me at 7 pm\n'))).rejects.toThrow('other text than was pasted');
    expect(device.state.sent).toHaveLength(1);
  });

  test('nothing is pasted if the person has copied something meanwhile', async ({ start, expect }) => {
    const { mac, app, act, compose } = await start();
    compose();
    Object.defineProperty(mac, 'clipboard', { get: () => 'their password', set() {} });
    await expect(act('text', pasted('hello'))).rejects.toThrow(/another app changed/);
    expect(app.received).toEqual([]);
  });

  test.for([
    [{}, 'hello'],
    [{ PHONE_HARNESS_IOS_RESTORE_CLIPBOARD: 'true', PHONE_HARNESS_IOS_PASTE_SETTLE: '0.1' }, 'what the person copied'],
  ])('with %j the clipboard is left holding %s', async ([env, left], { start, expect }) => {
    const { mac, device, call, compose } = await start({}, { env });
    compose();
    await call('type_text', { text: 'hello' });
    expect([device.focusedText, mac.clipboard]).toEqual(['hello', left]);
  });

  test("an agent cannot have the person's clipboard put back early without their approval", async ({
    start,
    expect,
  }) => {
    const { app, host, compose } = await start({}, { env: { PHONE_HARNESS_IOS_RESTORE_CLIPBOARD: '1' } });
    compose();
    await expect(host.call('type_text', { text: 'a' })).rejects.toMatchObject({ name: 'ConsentDenied' });
    expect(app.received).toEqual([]);
  });

  test("typing stops at once when the Mac's login prompt comes up, with Shift released", async ({ start, expect }) => {
    const { app, device, act, compose } = await start();
    compose();
    app.on('received', ({ key, down }) => key === 'shift' && down && app.show(SCREENS.login));
    await expect(act('text', typed('abCd'))).rejects.toThrow(/no longer shows the phone/);
    await expect(act('text', pasted('secret'))).rejects.toThrow(/never types into it/);
    expect([device.focusedText, app.typedIntoMac, app.held.size]).toEqual(['ab', '', 0]);
  });
});

describe('open_app', () => {
  test.for([['Notes'], ['contacts']])(
    'opens %s through Spotlight, from a field in another app',
    async ([name], { start, expect }) => {
      const { mac, device, call, compose } = await start();
      compose();
      expect(await call('open_app', { name })).toBe(name);
      expect([device.currentApp, mac.clipboard]).toEqual([device.findApp(name).id, 'what the person copied']);
      device.launch('Messages');
      expect(device.focusedText ?? '').toBe('');
    },
  );

  test.for([['Recipes'], ['Acc']])('opens nothing for %s, and goes home', async ([name], { start, expect }) => {
    const { device, call } = await start();
    await expect(call('open_app', { name })).rejects.toThrow(`no installed app matches '${name}'`);
    expect([device.page, device.log.some(({ combo }) => combo === 'enter')]).toEqual(['home', false]);
  });

  test('a name with a newline, a restart and a chord for the Mac are refused unasked', async ({ start, expect }) => {
    const { app, host } = await start();
    await expect(host.call('open_app', { name: 'Mum\nhello' })).rejects.toMatchObject({ name: 'BadArgument' });
    await expect(host.call('open_app', { name: 'Notes', fresh: true })).rejects.toMatchObject({ name: 'Unsupported' });
    await expect(host.call('press', { combo: 'Cmd+Tab' })).rejects.toMatchObject({ name: 'BadArgument' });
    expect(app.received).toEqual([]);
  });

  test.for(['cmd+v', 'shift+cmd+v', 'cmd+cmd+v'])(
    "%s does not paste the Mac's clipboard unasked",
    async (combo, { start, expect }) => {
      const { app, host, compose } = await start();
      compose();
      await expect(host.call('press', { combo })).rejects.toMatchObject({ name: 'ConsentDenied' });
      expect(app.received).toEqual([]);
    },
  );

  test('says so when Spotlight takes no keys and shows no tile', async ({ start, expect }) => {
    const { app, call, types } = await start();
    app.deafSpotlight = true;
    await expect(call('open_app', { name: 'Notes' })).rejects.toThrow(/took no keys/);
    expect(types()).not.toContain('down');
  });

  test('taps the tile when Spotlight takes no keys', async ({ start, expect }) => {
    const { app, device, call } = await start();
    // The demo phone's search lists rows, so its grid of icons stands in for Spotlight's tiles.
    app.deafSpotlight = true;
    app.on('received', ({ key, down }) => {
      if (key === '1' && down) device.launch('Photos');
      if (key === '3' && down) device.key('home');
    });
    await call('open_app', { name: 'Notes' });
    expect(device.currentApp).toBe('com.example.notes');
  });
});
