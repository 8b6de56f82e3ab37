import { app, type BrowserWindow, dialog } from 'electron';
import { messageOf } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { sleep } from '../common/time.ts';
import type { Host } from '../host/host.ts';
import { meters } from '../setup/meters.ts';
import { meterLine } from '../setup/tray-status.ts';
import { raise } from './windows.ts';

const CLOSING_MS = 10_000;

/** The owner's own Quit, which first offers to stop what would go on costing money. A shutdown or restart never asks. */
export async function askAndQuit(services: Services, showMain: () => BrowserWindow): Promise<void> {
  const running = services.use(meters).getState().meters;
  if (running.length > 0) {
    // On macOS a box without a visible window runs synchronously, which would freeze the host and every agent.
    const ask = (options: Electron.MessageBoxOptions) => {
      const window = showMain();
      raise(window);
      return dialog.showMessageBox(window, options);
    };
    const { response } = await ask({
      type: 'question',
      message: `Stop your cloud ${running.length === 1 ? 'phone' : 'phones'} before quitting?`,
      detail: `${running.map(meterLine).join('\n')}\n\nA phone that is left running is billed until its time is up.`,
      buttons: ['Stop and Quit', 'Leave Running and Quit', 'Cancel'],
      defaultId: 0,
      cancelId: 2,
      noLink: true,
    });
    if (response === 2) return;
    const stops = response === 0 ? await Promise.allSettled(running.map((meter) => meter.stop())) : [];
    const failure = stops.find((stop) => stop.status === 'rejected');
    if (failure) {
      await ask({ type: 'error', message: 'A cloud phone is still running', detail: messageOf(failure.reason) });
      return;
    }
  }
  app.quit();
}

/** However the app ends, the host first lifts its fingers and closes its files; and when the host ends, so does the app. */
export function tieToHost(host: Host): void {
  app.on('will-quit', (event) => {
    event.preventDefault();
    void Promise.race([host.close(), sleep(CLOSING_MS)]).finally(() => app.exit());
  });
  // The command that follows a `quit` may start the app again before this process has gone.
  host.services.closing.addEventListener('abort', () => app.releaseSingleInstanceLock());
  void host.closed.then(() => app.exit());
}
