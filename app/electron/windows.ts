import { app, BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme, screen, shell } from 'electron';
import { packageFile } from '../common/package-files.ts';
import type { WindowRole } from '../common/panel.ts';
import type { Host } from '../host/host.ts';
import type { Page } from '../setup/desktop-controls.ts';
import { popoverPlace } from '../setup/popover-place.ts';
import { CHANNEL } from './channel.ts';
import { PAGES_URL } from './pages.ts';

/** A click on the tray icon blurs the popover first, and must not then open it again. */
const SAME_CLICK_MS = 300;

/**
 * A sandboxed window that shows our page, can go nowhere else, and talks to the host in its role.
 * Windows are closed and never hidden, so that with none open nothing is captured.
 */
function openWindow(host: Host, role: WindowRole, options: BrowserWindowConstructorOptions, page?: Page) {
  const window = new BrowserWindow({
    title: 'Phone Harness',
    icon: packageFile('assets', 'icons', 'app.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1e' : '#f6f6f7',
    show: false,
    useContentSize: true,
    ...options,
    webPreferences: {
      preload: packageFile('dist', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
  const contents = window.webContents;
  const link = host.connectWindow(role, (message) => {
    if (!contents.isDestroyed()) contents.send(CHANNEL, message);
  });
  contents.ipc.on(CHANNEL, ({ senderFrame }, message) => {
    if (senderFrame?.parent === null && senderFrame.url.startsWith(PAGES_URL)) link.receive(message);
  });
  contents.on('will-frame-navigate', (event) => event.preventDefault());
  contents.setWindowOpenHandler(({ url }) => {
    if (url.startsWith('https://')) shell.openExternal(url).catch(console.error);
    return { action: 'deny' };
  });
  contents.on('render-process-gone', () => setImmediate(() => dismiss(window)));
  window.on('closed', link.close);
  // After the load and not on `ready-to-show`, which Wayland may never send for a hidden window.
  window
    .loadURL(`${PAGES_URL}index.html?window=${role}${page ? `#/${page}` : ''}`)
    .catch((error) => window.isDestroyed() || console.error(error))
    .then(() => raise(window));
  return window;
}

export function dismiss(window: BrowserWindow | undefined): void {
  if (window && !window.isDestroyed()) window.destroy();
}

export function raise(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  if (process.platform === 'darwin') app.show();
  window.show();
  // An app with no Dock icon does not come forward with its window.
  if (process.platform === 'darwin') app.focus({ steal: true });
}

/** The look of a window that floats over the owner's work, whatever desktop or full-screen app they are in. */
export function openFloating(host: Host, role: WindowRole, options: BrowserWindowConstructorOptions) {
  const fixed = { resizable: false, minimizable: false, maximizable: false, fullscreenable: false };
  const window = openWindow(host, role, { ...fixed, alwaysOnTop: true, ...options });
  window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
  return window;
}

export function ownerWindows(host: Host) {
  let main: BrowserWindow | undefined;
  let popover: BrowserWindow | undefined;
  let blurredAt = Number.NEGATIVE_INFINITY;
  return {
    showMain(page?: Page): BrowserWindow {
      if (main && !main.isDestroyed()) {
        // Loading the address again would reload the page when it is already there.
        if (page) main.webContents.executeJavaScript(`location.hash = '#/${page}'`).catch(console.error);
        raise(main);
      } else {
        main = openWindow(host, 'main', { width: 1040, height: 720, minWidth: 560, minHeight: 480 }, page);
      }
      dismiss(popover);
      return main;
    },
    togglePopover(icon: Electron.Rectangle): void {
      if (popover && !popover.isDestroyed()) dismiss(popover);
      else if (performance.now() - blurredAt > SAME_CLICK_MS) {
        const place = popoverPlace(icon, screen.getDisplayMatching(icon).workArea, { width: 340, height: 420 });
        const opened = openFloating(host, 'popover', { ...place, frame: false, movable: false, skipTaskbar: true });
        // Destroying a window inside one of its own native events can crash Electron.
        const leave = () => setImmediate(() => dismiss(opened));
        opened.on('blur', () => {
          blurredAt = performance.now();
          leave();
        });
        opened.webContents.on('before-input-event', (_event, { key }) => key === 'Escape' && leave());
        popover = opened;
      }
    },
  };
}

export type OwnerWindows = ReturnType<typeof ownerWindows>;
