import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { startHost } from '../../app/host/host.ts';
import { nodeShell } from '../../app/host/node-shell.ts';
import { installedDesktopApp } from '../../app/setup/desktop-app.ts';
import { prevented } from './electron-stand-in.ts';
import { ask, eventually, launch, preloadOf, stateOf } from './launch.ts';

const QUIET = ['--quiet-start'];

describe('a launch of the built bundle', () => {
  test.each([
    ['darwin', 'disconnectedTemplate.png', '⇧⌘Esc'],
    ['win32', 'disconnected.ico', 'Ctrl+Alt+Shift+Esc'],
    ['linux', 'disconnected.png', 'Ctrl+Alt+Shift+Esc'],
  ])('on %s shows the tray and a locked-down window that reaches the host', async (platform, icon, stopHotkey) => {
    const app = await launch({ platform, packaged: true });
    const main = await app.window('main');
    expect(app.icon()).toBe(icon);
    expect(main.url).toBe('app://phone-harness/index.html?window=main');
    expect(main.options.webPreferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      devTools: false,
    });
    await eventually(() => main.show).toHaveBeenCalled();
    expect(await stateOf(main, 'setup.desktop')).toMatchObject({ desktop: true, launchAtLogin: false, stopHotkey });
    expect(app.app.setActivationPolicy.mock.calls).toEqual(platform === 'darwin' ? [['accessory']] : []);
    expect(app.app.commandLine.removeSwitch.mock.calls.flat()).toEqual([
      'remote-debugging-port',
      'remote-debugging-pipe',
    ]);
    expect(installedDesktopApp({ ...app.env, DISPLAY: ':0' })?.args).toContain('--quiet-start');
    expect(app.errors).not.toHaveBeenCalled();
  });

  test.each([{ argv: QUIET }, { platform: 'darwin', openedAtLogin: true }])(
    '%j opens no window until the app is opened again',
    async (options) => {
      const app = await launch(options);
      app.app.emit('second-instance', {}, QUIET);
      await new Promise(setImmediate);
      expect(app.made.windows).toEqual([]);
      app.app.emit('second-instance', {}, []);
      app.app.emit('activate');
      (await app.window('main')).destroy();
      expect([app.made.windows.length, app.app.listenerCount('window-all-closed')]).toEqual([1, 1]);
    },
  );

  test('a second instance leaves without starting a host', async () => {
    const app = await launch({ locked: true });
    expect(app.app.exit).toHaveBeenCalledWith();
    expect(existsSync(join(app.home, 'state', 'run'))).toBe(false);
  });

  test('it takes over from a headless host', async () => {
    let headless;
    await launch({
      async before({ env }) {
        headless = await startHost({ env, shell: nodeShell });
      },
    });
    expect(headless.services.closing.aborted).toBe(true);
  });

  test('a host that cannot start is explained in a dialog', async () => {
    const app = await launch({
      before({ home }) {
        mkdirSync(join(home, 'state'));
        writeFileSync(join(home, 'state', 'run'), '');
      },
    });
    expect(app.dialog.showErrorBox.mock.lastCall[1]).toContain('Make it writable');
    expect(app.app.exit).toHaveBeenCalledWith(1);
  });

  test('run from its disk image, it offers to move and starts nothing', async () => {
    const execPath = '/Volumes/Phone Harness 1.0.0-arm64/Phone Harness.app/Contents/MacOS/Phone Harness';
    const app = await launch({ platform: 'darwin', packaged: true, execPath });
    expect([app.app.moveToApplicationsFolder.mock.calls.length, app.made.trays]).toEqual([1, []]);
  });

  test('it starts even when it cannot note its place', async () => {
    const before = ({ home }) => mkdirSync(join(home, 'state/desktop-app.json'), { recursive: true });
    const app = await launch({ packaged: true, before });
    await app.window('main');
    expect(app.log()).toContain('Could not save');
  });

  test('errors reach the host log', async () => {
    const app = await launch({ argv: QUIET });
    console.error(new Error('lost'));
    await eventually(() => app.log()).toContain('Error: lost');
  });
});

describe('a window', () => {
  test('gets two functions from the preload, and no IPC event', async () => {
    const main = await (await launch()).window('main');
    const exposed = preloadOf(main);
    expect(Object.entries(exposed).map(([name, api]) => [name, Object.keys(api)])).toEqual([
      ['phoneHarness', ['send', 'onMessage']],
    ]);
    const listener = vi.fn();
    exposed.phoneHarness.onMessage(listener);
    await ask(main, 'consent.pause');
    expect(listener.mock.calls).toEqual([[expect.objectContaining({ type: 'done' })]]);
  });

  test('is heard only from the top frame of our own page', async () => {
    const main = await (await launch()).window('main');
    const strangers = [null, { parent: {}, url: main.url }, { parent: null, url: 'app://phone-harness.example/' }];
    for (const frame of strangers) {
      preloadOf(main, frame).phoneHarness.send({ type: 'command', id: 0, name: 'consent.stop', args: {} });
    }
    expect(await stateOf(main, 'consent.controls')).toMatchObject({ stopped: false });
  });

  test('cannot navigate or open windows, and only https links go to the browser', async () => {
    const app = await launch();
    const { webContents } = await app.window('main');
    expect(prevented(webContents, 'will-frame-navigate')).toBe(true);
    const [open] = webContents.setWindowOpenHandler.mock.lastCall;
    for (const url of ['file:///tmp/a', 'https://example.com/']) expect(open({ url })).toEqual({ action: 'deny' });
    expect(app.shell.openExternal.mock.calls).toEqual([['https://example.com/']]);
  });

  test('is served the renderer and nothing beside it, and may only write the clipboard', async () => {
    const app = await launch({ argv: QUIET });
    const [, serve] = app.protocol.handle.mock.lastCall;
    const page = await serve({ url: 'app://phone-harness/index.html?window=main' });
    expect(await page.text()).toContain("default-src 'none'; script-src 'self';");
    expect((await serve({ url: 'app://elsewhere/index.html' })).status).toBe(404);
    await expect(serve({ url: 'app://phone-harness/../preload.cjs' })).rejects.toThrow('ENOENT');
    const [allows] = app.session.defaultSession.setPermissionCheckHandler.mock.lastCall;
    const permissions = ['clipboard-sanitized-write', 'clipboard-read', 'media'];
    expect(permissions.map((permission) => allows(null, permission))).toEqual([true, false, false]);
  });
});

describe('launch at login', () => {
  test.each(['darwin', 'win32'])('on %s is the system’s login item', async (platform) => {
    const app = await launch({ platform, packaged: true });
    const main = await app.window('main');
    await ask(main, 'setup.launchAtLogin', { enabled: true });
    expect(app.app.setLoginItemSettings.mock.calls).toEqual([[{ openAtLogin: true, args: QUIET }]]);
    expect((await stateOf(main, 'setup.desktop')).launchAtLogin).toBe(true);
  });

  test('on Linux is an autostart entry', async () => {
    const app = await launch({ packaged: true, execPath: '/opt/100% $Phone Harness/app' });
    const main = await app.window('main');
    const entry = join(app.home, '.config/autostart/phone-harness.desktop');
    await ask(main, 'setup.launchAtLogin', { enabled: true });
    expect(readFileSync(entry, 'utf8')).toContain('Exec="/opt/100%% \\\\$Phone Harness/app" --quiet-start\n');
    await ask(main, 'setup.launchAtLogin', { enabled: false });
    expect(existsSync(entry)).toBe(false);
  });

  test('is not offered from a checkout, which also leaves no record for the CLI', async () => {
    const app = await launch();
    expect((await stateOf(await app.window('main'), 'setup.desktop')).launchAtLogin).toBeNull();
    expect(installedDesktopApp({ ...app.env, DISPLAY: ':0' })).toBeUndefined();
  });
});
