import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { popoverPlace } from '../../app/setup/popover-place.ts';
import { prevented } from './electron-stand-in.ts';
import { ask, eventually, launch, stateOf } from './launch.ts';

const quietly = (options = {}) => launch({ source: true, argv: ['--quiet-start'], ...options });
const lines = (app) => app.menu().flatMap((item) => (item.click || !item.label ? [] : [item.label]));

async function agentOn(app, name = 'Claude') {
  const dispatcher = await app.use('app/calls/dispatcher.ts', 'dispatcher');
  const agent = { identity: 'a', name, via: 'node', task: '', step: '' };
  return dispatcher.session({ agent, selector: { platform: 'demo' }, print() {}, notice() {} });
}

async function question(app) {
  const prompts = await app.use('app/consent/prompts.ts', 'prompts');
  return () => prompts.ask({ kind: 'practice', sentence: 'Go on?' }, new AbortController().signal);
}

describe('the tray', () => {
  test('follows the agent, the prompt and the phone', async () => {
    const app = await quietly();
    expect([app.icon(), lines(app)]).toEqual(['disconnected.png', ['No phone is connected']]);
    const phones = await app.use('app/phones/phones.ts', 'phones');
    const session = await agentOn(app, 'R&D\u202e\nbot');
    await session.call('home', {});
    await eventually(app.icon).toBe('working.png');
    expect(lines(app)[0]).toMatch(/^R&&D bot is using Demo/);

    const answer = (await question(app))();
    await eventually(app.icon).toBe('waiting.png');
    (await app.window('consent')).destroy();
    await answer;
    await session.close();
    await eventually(app.icon).toBe('disconnected.png');

    vi.spyOn(phones, 'list').mockResolvedValue([{ backend: 'android', label: 'Pixel 8', state: 'ready' }]);
    const { trayStatus } = await import('../../app/setup/tray-status.ts');
    const { topic, close } = trayStatus(await app.services());
    await eventually(topic.getState).toMatchObject({ icon: 'idle', lines: ['Pixel 8 is ready'] });
    close();
  });

  test('pauses and resumes, and the hotkey stops an agent but never resumes it', async () => {
    const app = await quietly();
    app.click('Pause Agents');
    expect(lines(app)).toEqual(['Agents are paused until you resume']);
    app.click('Resume Agents');
    const [, hotkey] = app.globalShortcut.register.mock.lastCall;
    hotkey();
    hotkey();
    await expect((await agentOn(app)).call('home', {})).rejects.toMatchObject({ data: { reason: 'stopped' } });
    expect(app.made.notifications[0].options.title).toBe('All agents are stopped');
    app.click('Resume Agents');
    await (await agentOn(app)).call('home', {});
    app.click('Stop All Agents');
    expect(lines(app)).toEqual(['Agents are stopped until you resume']);
  });

  test('a hotkey that another app holds is not advertised, and the owner is told', async () => {
    const app = await launch({ before: ({ globalShortcut }) => globalShortcut.register.mockReturnValue(false) });
    expect((await stateOf(await app.window('main'), 'setup.desktop')).stopHotkey).toBeNull();
    expect(app.made.notifications.map(({ options }) => options.title)).toEqual(['The Stop hotkey does not work']);
    const groups = await ask(await app.window('main'), 'health.check');
    expect(groups.flatMap(({ checks }) => checks)).toContainEqual(
      expect.objectContaining({ name: 'Stop hotkey', status: 'warn' }),
    );
  });

  test('the popover opens under the icon, leads to a page, and goes when it loses focus', async () => {
    const app = await launch({ platform: 'darwin', argv: ['--quiet-start'] });
    const click = () => app.made.trays[0].emit('click', {}, { x: 1000, y: 0, width: 24, height: 24 });
    click();
    const popover = await app.window('popover');
    expect(popover.options).toMatchObject({ x: 842, y: 31, frame: false });
    void ask(popover, 'setup.openPage', { page: 'agents' });
    expect((await app.window('main')).url).toMatch(/#\/agents$/);
    expect(popover.destroyed).toBe(true);
    click();
    (await app.window('popover')).emit('blur');
    await eventually(() => app.windows('popover')).toEqual([]);
  });

  test.each([
    ['bottom', { x: 1890, y: 1045, width: 24, height: 30 }, { x: 0, y: 0, width: 1920, height: 1040 }, [1574, 614]],
    ['left', { x: -1910, y: 900, width: 24, height: 24 }, { x: -1860, y: 0, width: 1860, height: 1080 }, [-1854, 474]],
  ])('with the bar at the %s, the popover stays in the work area', (_edge, icon, area, [x, y]) => {
    expect(popoverPlace(icon, area, { width: 340, height: 420 })).toMatchObject({ x, y });
  });
});

describe('the consent window', () => {
  test('floats while prompts wait; closing it or a crash denies just the one shown', async () => {
    const app = await quietly();
    const next = await question(app);
    const answers = [next(), next()];
    const window = await app.window('consent');
    expect(window.options.alwaysOnTop).toBe(true);
    window.destroy();
    expect((await answers[0]).choice).toBe('deny');
    const second = await app.window('consent');
    expect((await stateOf(second, 'consent.prompts')).prompts).toHaveLength(1);
    second.webContents.emit('render-process-gone');
    expect((await answers[1]).choice).toBe('deny');
    expect(app.windows('consent')).toEqual([]);
  });

  test('is the only window that can allow, and then hands the keyboard back', async () => {
    const app = await launch({ source: true, platform: 'darwin' });
    const answer = (await question(app))();
    const [main, window] = [await app.window('main'), await app.window('consent')];
    const [{ id }] = (await stateOf(window, 'consent.prompts')).prompts;
    await expect(ask(main, 'consent.answer', { id, choice: 'once' })).rejects.toMatchObject({ name: 'BadArgument' });
    main.destroy();
    // Allow is inert at first, and the window is gone before the reply to the one that counts.
    const allow = () => Promise.race([answer, ask(window, 'consent.answer', { id, choice: 'once' })]);
    await eventually(allow).not.toBe(false);
    expect((await answer).choice).toBe('once');
    expect(app.app.hide).toHaveBeenCalledOnce();
  });

  test("drops clicks and keys while the agent moves the desktop's own mouse", async () => {
    const app = await quietly();
    void (await question(app))();
    const { webContents } = await app.window('consent');
    const dropped = () => ['before-mouse-event', 'before-input-event'].map((name) => prevented(webContents, name, {}));
    expect(dropped()).toEqual([false, false]);
    const synthetic = await app.use('app/phones/mirroring/synthetic-input.ts', 'syntheticInput');
    await synthetic.during(async () => expect(dropped()).toEqual([true, true]));
    await eventually(dropped).toEqual([false, false]);
  });

  test.each([
    ['active', []],
    ['locked', ['An agent is waiting for you']],
  ])('at a computer that is %s, a prompt notifies %j', async (state, titles) => {
    const app = await quietly();
    app.powerMonitor.getSystemIdleState.mockReturnValue(state);
    void (await question(app))();
    await app.window('consent');
    expect(app.made.notifications.map(({ options }) => options.title)).toEqual(titles);
  });

  test('on Wayland each prompt notifies, and a click on that raises the prompt', async () => {
    const before = ({ env }) => Object.assign(env, { WAYLAND_DISPLAY: 'wayland-0' });
    const app = await quietly({ before });
    const next = await question(app);
    void next();
    void next();
    (await app.window('consent')).destroy();
    await eventually(() => app.made.notifications.length).toBe(2);
    const window = await app.window('consent');
    await eventually(() => window.show).toHaveBeenCalledOnce();
    app.made.notifications[1].emit('click');
    await eventually(() => window.show).toHaveBeenCalledTimes(2);
    expect(app.windows('main')).toEqual([]);
  });

  test('a hand-over opens the live view and notifies', async () => {
    const app = await quietly();
    (await agentOn(app)).call('ask_human', { reason: 'Sign in' }).catch(() => {});
    expect((await app.window('main')).url).toMatch(/#\/live$/);
    expect(app.made.notifications.map(({ options }) => options.title)).toEqual(['An agent needs your help']);
  });
});

describe('a running cloud phone', () => {
  async function withMeter(stop = vi.fn(async () => {})) {
    const app = await quietly();
    const meters = await app.use('app/setup/meters.ts', 'meters');
    const endIn = (endsAt: number) =>
      meters.setState({ meters: [{ id: 's', label: 'Cloud Pixel', endsAt, cost: () => '$0.40', stop }] });
    endIn(Date.now() + 12 * 60_000);
    return { app, stop, endIn };
  }

  test('shows its time and cost, and warns once at two minutes', async () => {
    const { app, endIn } = await withMeter();
    expect([lines(app)[1], app.made.notifications]).toEqual(['Cloud Pixel: 12 min left, $0.40 so far', []]);
    const soon = Date.now() + 120_000;
    endIn(soon);
    endIn(soon);
    expect(app.made.notifications.map(({ options }) => options.title)).toEqual(['Cloud Pixel ends in 2 min']);
  });

  test.each([
    ['Stop and Quit', 1, 1],
    ['Leave Running and Quit', 0, 1],
    ['Cancel', 0, 0],
  ])('%s', async (button, stops, quits) => {
    const { app, stop } = await withMeter();
    app.dialog.showMessageBox.mockImplementation(async (parent, { buttons }) => {
      // Without a visible parent, macOS would stop the host until the answer.
      expect(parent.show).toHaveBeenCalled();
      return { response: buttons.indexOf(button) };
    });
    app.click('Quit Phone Harness');
    await new Promise(setImmediate);
    expect([stop.mock.calls.length, app.app.quit.mock.calls.length]).toEqual([stops, quits]);
  });

  test('that will not stop keeps the app open, and says why', async () => {
    const { app } = await withMeter(vi.fn(() => Promise.reject(new Error('No network'))));
    app.click('Quit Phone Harness');
    await eventually(() => app.dialog.showMessageBox.mock.lastCall?.[1].detail).toBe('No network');
    expect(app.app.quit).not.toHaveBeenCalled();
  });
});

describe('the shell', () => {
  test('a relaunch closes the host first, and comes back with a window', async () => {
    const app = await quietly({ argv: ['.', '--quiet-start'] });
    const services = await app.services();
    services.shell.relaunch();
    expect(app.app.relaunch).toHaveBeenCalledWith({ args: ['.'] });
    expect(app.app.exit).not.toHaveBeenCalled();
    await eventually(() => app.app.exit).toHaveBeenCalled();
    expect(services.closing.aborted).toBe(true);
    expect(app.app.releaseSingleInstanceLock).toHaveBeenCalledBefore(app.app.exit);
  });

  test.each([
    ['gnome_libsecret', true],
    ['basic_text', false],
  ])('with the %s store, a secret is sealed: %s', async (backend, sealed) => {
    const app = await quietly();
    app.safeStorage.getSelectedStorageBackend.mockReturnValue(backend);
    const secrets = await app.use('app/store/secrets.ts', 'secrets');
    await secrets.set('key', 'hunter2');
    expect(await secrets.get('key')).toBe('hunter2');
    expect(readFileSync(join(app.home, 'config/secrets.json'), 'utf8').includes('hunter2')).toBe(!sealed);
  });

  test('a child that is killed before it has spawned is killed once it has', async () => {
    const app = await quietly();
    const child = Object.assign(new EventEmitter(), { kill: vi.fn(() => false) });
    app.utilityProcess.fork.mockReturnValueOnce(child);
    (await app.services()).shell.startChild('entry.js').kill();
    child.emit('spawn');
    expect(child.kill).toHaveBeenCalledTimes(2);
  });
});
