import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, vi } from 'vitest';
import { packageFile } from '../../app/common/package-files.ts';
import { runCli, sandboxEnv } from '../support/host.ts';
import { electronStandIn } from './electron-stand-in.ts';

// Each launch loads the app afresh, with its process listeners.
EventEmitter.defaultMaxListeners = 0;

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 40_000, interval: 10 });

/** Runs the built preload as a sandboxed one is run: as a plain script that can require `electron` and little else. */
export function preloadOf(window, frame = { parent: null, url: window.url }) {
  const exposed = {};
  const send = (channel, message) => window.webContents.ipc.emit(channel, { senderFrame: frame }, message);
  const modules = {
    electron: {
      contextBridge: { exposeInMainWorld: (name, api) => Object.assign(exposed, { [name]: api }) },
      ipcRenderer: { send, on: (channel, listener) => window.renderer.on(channel, listener) },
    },
  };
  runInNewContext(readFileSync(window.options.webPreferences.preload, 'utf8'), { require: (name) => modules[name] });
  return exposed;
}

let lastId = 0;

/** The first reply to a command or a topic, through the preload. */
export function ask(window, name: string, args = {}, type = 'command') {
  const { send, onMessage } = preloadOf(window).phoneHarness;
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    onMessage((reply) => reply.id === id && (reply.error ? reject(reply.error) : resolve(reply.value)));
    send({ type, id, name, args });
  });
}

export const stateOf = (window, topic: string) => ask(window, topic, {}, 'topic');

function forkLikeElectron(entry: string) {
  const child = fork(entry, { serialization: 'advanced', execArgv: [] });
  return Object.assign(
    child.on('error', () => {}),
    { postMessage: child.send },
  );
}

function override(target: object, values: object) {
  for (const [key, value] of Object.entries(values)) {
    const before = Object.getOwnPropertyDescriptor(target, key);
    Object.defineProperty(target, key, { value, configurable: true, writable: true });
    onTestFinished(() => void (before ? Object.defineProperty(target, key, before) : delete target[key]));
  }
}

/**
 * Starts the main process against the stand-in, with the real host. By default that is the built bundle;
 * from `source`, a test can also reach the host's services.
 */
export async function launch({
  source = false,
  platform = 'linux',
  argv = [],
  packaged = false,
  locked = false,
  openedAtLogin = false,
  execPath = process.execPath,
  before = (_app) => {},
} = {}) {
  const { home, env, remove } = sandboxEnv();
  Object.assign(env, { HOME: home, USERPROFILE: home });
  const { electron, made, becomeReady } = electronStandIn({ packaged, locked, openedAtLogin, fork: forkLikeElectron });
  const require = createRequire(import.meta.url);
  const handlers = process.listeners('uncaughtException');
  const folder = process.cwd();
  // Off Windows, a pipe's name is a file in the current folder.
  process.chdir(home);
  override(process, { env, platform, execPath, argv: [execPath, ...argv], resourcesPath: home });
  const errors = vi.fn();
  override(console, { error: errors });
  override(require.cache, { [require.resolve('electron')]: { loaded: true, exports: electron } });
  vi.resetModules();
  vi.doMock('electron', () => electron);
  const startHost = source ? vi.spyOn(await import('../../app/host/host.ts'), 'startHost') : undefined;

  const windows = (role: string) =>
    electron.BrowserWindow.getAllWindows().filter((window) => window.url.includes(`?window=${role}`));
  const desktop = {
    ...electron,
    made,
    errors,
    home,
    env,
    windows,
    cli: (args, options?) => runCli(env, args, options),
    async window(role: string) {
      await eventually(() => windows(role)).toHaveLength(1);
      return windows(role)[0];
    },
    icon: () => /tray-(.*)$/.exec(made.trays[0].setImage.mock.lastCall[0])[1],
    menu: () => made.trays[0].setContextMenu.mock.lastCall[0].items,
    click: (label: string) =>
      desktop
        .menu()
        .find((item) => item.label === label)
        .click(),
    services: async () => (await startHost.mock.results[0].value).services,
    /** A service of this launch, which has its own copy of each module. */
    use: async (file: string, name: string) => (await desktop.services()).use((await import(packageFile(file)))[name]),
    log: () => readFileSync(join(home, 'state', 'host.log'), 'utf8'),
  };

  onTestFinished(async () => {
    electron.app.quit();
    await eventually(() => electron.app.exit).toHaveBeenCalled();
    for (const added of process.listeners('uncaughtException')) {
      if (!handlers.includes(added)) process.off('uncaughtException', added);
    }
    process.chdir(folder);
    remove();
  });

  await before(desktop);
  // Electron sends `ready` only once the module has loaded, so awaiting it at the top level would hang here too.
  await import(packageFile(source ? 'app/electron/main.ts' : 'dist/electron-main.js'));
  becomeReady();
  const { exit, moveToApplicationsFolder } = electron.app;
  await eventually(
    () => made.trays.length + exit.mock.calls.length + moveToApplicationsFolder.mock.calls.length,
  ).toBeGreaterThan(0);
  return desktop;
}
