import { app, BrowserWindow, powerMonitor, screen } from 'electron';
import { alerts } from '../common/alerts.ts';
import { prompts } from '../consent/prompts.ts';
import type { Host } from '../host/host.ts';
import { syntheticInput } from '../phones/mirroring/synthetic-input.ts';
import { dismiss, openFloating, raise } from './windows.ts';

const AWAY_SECONDS = 60;

/** Keeps the consent window up for as long as a prompt waits. Closing it, or a crash of its page, denies that prompt. */
export function followPrompts(host: Host): { raise(): boolean } {
  const queue = host.services.use(prompts);
  const synthetic = host.services.use(syntheticInput);
  const first = () => queue.topic.getState().prompts[0];
  let window: BrowserWindow | undefined;
  let announced: string | undefined;

  function open(): BrowserWindow {
    const area = screen.getDisplayNearestPoint(screen.getCursorScreenPoint()).workArea;
    const [width, height] = [440, Math.min(640, area.height - 48)];
    const [x, y] = [area.x + Math.round((area.width - width) / 2), area.y + Math.round((area.height - height) / 2)];
    const opened = openFloating(host, 'consent', { x, y, width, height });
    // The agent drives a mirrored iPhone with the desktop's own mouse and keyboard.
    const dropSynthetic = (event: Electron.Event) => synthetic.active() && event.preventDefault();
    opened.webContents.on('before-mouse-event', dropSynthetic);
    opened.webContents.on('before-input-event', dropSynthetic);
    opened.on('closed', () => {
      if (window !== opened) return;
      window = undefined;
      const shown = first();
      if (shown) queue.answer(shown.id, 'deny');
    });
    return opened;
  }

  /** Someone at the screen sees the window, except on Wayland, where no app can keep its window on top. */
  function announce(): void {
    const id = first()?.id;
    if (!id || id === announced) return;
    announced = id;
    const { env, shell } = host.services;
    const wayland =
      process.platform === 'linux' && (env.XDG_SESSION_TYPE === 'wayland' || Boolean(env.WAYLAND_DISPLAY));
    if (wayland || powerMonitor.getSystemIdleState(AWAY_SECONDS) !== 'active') shell.notify?.(...alerts.prompt());
  }

  function follow(): void {
    announce();
    if (first()) window ??= open();
    else if (window) {
      const spent = window;
      window = undefined;
      dismiss(spent);
      // macOS leaves the keyboard with an app that has no window, until that app steps aside.
      if (process.platform === 'darwin' && BrowserWindow.getAllWindows().length === 0) app.hide();
    }
  }

  // A window that opened while the others were closing would hold up the quit.
  app.once('before-quit', queue.topic.subscribe(follow));
  follow();
  return {
    /** False when no prompt waits. */
    raise() {
      if (window) raise(window);
      return window !== undefined;
    },
  };
}
