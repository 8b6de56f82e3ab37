import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';

const spies = (...names: string[]) => Object.fromEntries(names.map((name) => [name, vi.fn()]));
const WORK_AREA = { x: 0, y: 25, width: 1440, height: 875 };

/** Emits an event that can be cancelled, and says whether it was. */
export function prevented(emitter, name: string, ...args: unknown[]): boolean {
  const preventDefault = vi.fn();
  emitter.emit(name, { preventDefault }, ...args);
  return preventDefault.mock.calls.length > 0;
}

/** A recording `electron` module. It throws where Electron's documentation says that a call is too early or too late. */
export function electronStandIn({ packaged, locked, openedAtLogin, fork }) {
  let ready = false;
  const when = (needsReady: boolean, work = (..._args) => undefined) =>
    vi.fn((...args) => {
      if (ready !== needsReady) throw new Error(`Called ${ready ? 'after' : 'before'} the app was ready`);
      return work(...args);
    });
  const afterReady = (work?) => when(true, work);
  const alive = (window, work = (..._args) => undefined) =>
    vi.fn((...args) => {
      if (window.destroyed) throw new Error('Object has been destroyed');
      return work(...args);
    });

  const made = { windows: [], trays: [], notifications: [] };
  let loginSettings = { openAtLogin: false };
  const app = Object.assign(new EventEmitter(), {
    ...spies('exit', 'relaunch', 'focus', 'hide', 'show', 'setAppUserModelId', 'setActivationPolicy'),
    releaseSingleInstanceLock: vi.fn(),
    name: 'Phone Harness',
    isPackaged: packaged,
    commandLine: { removeSwitch: when(false) },
    setPath: when(false),
    requestSingleInstanceLock: vi.fn(() => !locked),
    whenReady: async () => void (ready || (await once(app, 'ready'))),
    isReady: () => ready,
    getName: () => 'Phone Harness',
    getVersion: () => '1.0.0',
    getPath: () => app.setPath.mock.lastCall[1],
    getLoginItemSettings: () => ({ ...loginSettings, wasOpenedAtLogin: openedAtLogin }),
    setLoginItemSettings: vi.fn((settings) => {
      loginSettings = settings;
    }),
    moveToApplicationsFolder: vi.fn(() => true),
    quit: vi.fn(() => {
      app.emit('before-quit');
      for (const window of BrowserWindow.getAllWindows()) window.destroy();
      if (!prevented(app, 'will-quit')) app.exit();
    }),
  });

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => made.windows.filter((window) => !window.destroyed);
    destroyed = false;
    url = '';
    /** Stands for the renderer process: what the host sends comes out of it as events. */
    renderer = new EventEmitter();
    webContents = Object.assign(new EventEmitter(), {
      ipc: new EventEmitter(),
      setWindowOpenHandler: vi.fn(),
      isDestroyed: () => this.destroyed,
      executeJavaScript: alive(this, async () => {}),
      send: alive(this, (channel, message) => this.renderer.emit(channel, { sender: {} }, structuredClone(message))),
    });
    show = alive(this);
    restore = alive(this);
    isMinimized = alive(this, () => false);
    setVisibleOnAllWorkspaces = alive(this);
    isDestroyed = () => this.destroyed;
    loadURL = async (url: string) => {
      this.url = url;
    };
    destroy = alive(this, () => {
      this.destroyed = true;
      this.emit('closed');
    });
    constructor(readonly options) {
      super();
      afterReady()();
      made.windows.push(this);
    }
  }

  class Tray extends EventEmitter {
    constructor(image: string) {
      super();
      afterReady()();
      const setImage = vi.fn((path) => readFileSync(path));
      Object.assign(
        this,
        spies('setIgnoreDoubleClickEvents', 'setToolTip', 'setTitle', 'setContextMenu', 'popUpContextMenu'),
        { setImage },
      );
      setImage(image);
      made.trays.push(this);
    }
  }

  class Notification extends EventEmitter {
    static isSupported = () => true;
    show = afterReady(() => made.notifications.push(this));
    constructor(readonly options) {
      super();
    }
  }

  const TYPES = { html: 'text/html', js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };
  const defaultSession = spies('setPermissionCheckHandler', 'setPermissionRequestHandler', 'setSpellCheckerLanguages');
  const display = afterReady(() => ({ workArea: WORK_AREA }));
  const electron = {
    app,
    BrowserWindow,
    Tray,
    Notification,
    Menu: { buildFromTemplate: (items) => ({ items }), setApplicationMenu: vi.fn() },
    dialog: { showMessageBox: afterReady(async () => ({ response: 0 })), showErrorBox: vi.fn() },
    globalShortcut: { register: afterReady(() => true) },
    nativeTheme: { shouldUseDarkColors: false },
    powerMonitor: { getSystemIdleState: afterReady(() => 'active') },
    protocol: { registerSchemesAsPrivileged: when(false), handle: afterReady() },
    screen: { getDisplayMatching: display, getDisplayNearestPoint: display, getCursorScreenPoint: afterReady() },
    session: {
      fromPartition: afterReady(),
      get defaultSession() {
        return afterReady(() => defaultSession)();
      },
    },
    shell: { openExternal: vi.fn(async () => {}) },
    utilityProcess: { fork: afterReady(fork) },
    net: {
      request: vi.fn((options) => request(options)),
      fetch: async (url: string) =>
        new Response(readFileSync(fileURLToPath(url)), {
          headers: { 'content-type': TYPES[url.split('.').at(-1)] ?? 'application/octet-stream' },
        }),
    },
    safeStorage: {
      getSelectedStorageBackend: vi.fn(() => 'gnome_libsecret'),
      isAsyncEncryptionAvailable: async () => true,
      encryptStringAsync: async (text: string) => Buffer.from(text).reverse(),
      decryptStringAsync: async (sealed: Buffer) => ({ result: String(Buffer.from(sealed).reverse()) }),
    },
  };

  function becomeReady() {
    ready = true;
    app.emit('ready');
  }
  return { electron, made, becomeReady };
}
