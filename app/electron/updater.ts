import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import type { AppUpdater } from 'electron-updater';
import { HarnessError, messageOf } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { desktopState, type UpdateState } from '../setup/desktop-controls.ts';

/** Looks for an update only when asked to, and downloads and installs it only when asked again. */
export function updater(services: Services) {
  const state = services.use(desktopState);
  const status = () => state.getState().update.status;
  const set = (update: UpdateState) => state.setState({ update });
  const fail = (error: unknown) =>
    set({ status: 'failed', detail: `The update did not go through: ${inertLine(messageOf(error), 120)}. Try again.` });
  const cannot: UpdateState = {
    status: 'unsupported',
    detail: 'This copy cannot update itself. Install a newer one the way you installed this one.',
  };
  const installing = (progress: number) =>
    set({ status: 'installing', detail: 'Downloading. Phone Harness restarts when it is done.', progress });
  let loaded: Promise<AppUpdater> | undefined;

  async function load(): Promise<AppUpdater> {
    // `autoUpdater` is a getter, which Node does not offer as a named export.
    const { autoUpdater } = (await import('electron-updater')).default;
    autoUpdater.autoDownload = false;
    autoUpdater.autoInstallOnAppQuit = false;
    autoUpdater.disableWebInstaller = true;
    autoUpdater.on('download-progress', ({ percent }) => installing(percent / 100));
    return autoUpdater.on('error', fail);
  }

  if (app.isPackaged) {
    const hasAddress = existsSync(join(process.resourcesPath, 'app-update.yml'));
    set(hasAddress ? { status: 'unchecked', detail: `You have version ${app.getVersion()}.` } : cannot);
  }

  return {
    async check(): Promise<void> {
      if (['unsupported', 'checking', 'installing'].includes(status())) return;
      set({ status: 'checking', detail: 'Looking for an update…' });
      try {
        loaded ??= load();
        const found = await (await loaded).checkForUpdates();
        if (!found) set(cannot);
        else if (!found.isUpdateAvailable)
          set({ status: 'current', detail: `${app.getVersion()} is the newest version.` });
        else set({ status: 'available', detail: `Version ${inertLine(found.updateInfo.version, 40)} is available.` });
      } catch (error) {
        fail(error);
      }
    },
    async install(): Promise<void> {
      if (!loaded || status() !== 'available') throw new HarnessError('BadArgument', 'Check for an update first.');
      installing(0);
      const autoUpdater = await loaded;
      await autoUpdater.downloadUpdate().then(() => autoUpdater.quitAndInstall(true, true), fail);
    },
  };
}
