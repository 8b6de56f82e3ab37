import { app, BrowserWindow, powerMonitor, screen } from 'electron';
import { alerts } from '../common/alerts.ts';
import { prompts } from '../consent/prompts.ts';
import type { Host } from '../host/host.ts';
import { syntheticInput } from '../phones/mirroring/synthetic-input.ts';
import { dismiss, openFloating } from './windows.ts';

const AWAY_SECONDS = 60;

/** Keeps the consent window up for as long as a prompt waits. Closing it, or a crash of its page, denies that prompt. */
export function followPrompts(host: Host): void {
  const queue = host.services.use(prompts);
  const synthetic = host.services.use(syntheticInput);
  const first = () => queue.topic.getState().prompts[0];
  let window: BrowserWindow | undefined;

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
    // Someone at the screen sees the window.
    if (powerMonitor.getSystemIdleState(AWAY_SECONDS) !== 'active') {
      host.services.shell.notify?.(...alerts.prompt());
    }
    return opened;
  }

  function follow(): void {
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
}
