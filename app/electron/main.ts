import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, Menu } from 'electron';
import { alerts } from '../common/alerts.ts';
import { toErrorRecord } from '../common/errors.ts';
import { handovers } from '../consent/handovers.ts';
import { startHost } from '../host/host.ts';
import { isTemporaryPlace } from '../setup/computer.ts';
import { CHECK_FOR_UPDATE, desktopRecordPath, QUIET } from '../setup/desktop-app.ts';
import type { DesktopShell, Page } from '../setup/desktop-controls.ts';
import { JsonFile, writePrivate } from '../store/json-file.ts';
import { pathsFor } from '../store/paths.ts';
import { hostLog } from '../wire/address.ts';
import { followPrompts } from './consent-window.ts';
import { keepLog } from './log.ts';
import { loginItem, openedAtLogin } from './login-item.ts';
import { registerScheme, servePages } from './pages.ts';
import { askAndQuit, tieToHost } from './quit.ts';
import { electronShell } from './shell.ts';
import { registerStopHotkey, showTray } from './tray.ts';
import { updater } from './updater.ts';
import { preferWasmSharp } from './wasm-sharp.ts';
import { ownerWindows } from './windows.ts';

/** True when the app is moving, and will start again from its new place. */
async function movesToApplications(): Promise<boolean> {
  if (!app.isPackaged || !isTemporaryPlace(process.execPath)) return false;
  app.focus({ steal: true });
  const { response } = await dialog.showMessageBox({
    message: 'Move Phone Harness to Applications?',
    detail: 'Your agents can only find it there.',
    buttons: ['Move to Applications', 'Not Now'],
    cancelId: 1,
  });
  return response === 0 && app.moveToApplicationsFolder();
}

/** Lets the CLI start this app. A full disk must not keep the owner from Stop, so a failure is only logged. */
function recordPlace(): void {
  const record = { version: JsonFile.version, executable: process.execPath };
  try {
    writePrivate(desktopRecordPath(process.env), JSON.stringify(record));
  } catch (error) {
    console.error(error);
  }
}

/** Starts the host and the tray. Gives the way to act on a launch's arguments, this one's or a later one's. */
async function start(): Promise<(argv: string[]) => void> {
  servePages();
  // The host may ask for a window before its start has returned.
  const showMain = (page?: Page) => void ready.then(({ windows }) => windows.showMain(page));
  const shell: DesktopShell = {
    ...electronShell(
      () => showMain(),
      () => void ready.then(({ windows }) => prompt.raise() || windows.showMain()),
    ),
    controls: {
      openPage: showMain,
      quit: () => void askAndQuit(services, windows.showMain),
      setLaunchAtLogin: (enabled) => services.use(loginItem).set(enabled),
      checkForUpdate: () => services.use(updater).check(),
      installUpdate: () => services.use(updater).install(),
    },
  };
  const ready = startHost({ env: process.env, shell }).then((host) => ({ host, windows: ownerWindows(host) }));
  const { host, windows } = await ready;
  const { services } = host;

  tieToHost(host);
  const prompt = followPrompts(host);
  showTray(services, windows);
  registerStopHotkey(services);
  services.use(loginItem);
  services.use(updater);
  services.use(handovers).topic.subscribe((now, before) => {
    if (now.handovers.every((handover) => before.handovers.includes(handover))) return;
    showMain('live');
    shell.notify?.(...alerts.handover());
  });
  // No menu bar shows, but macOS needs these items for copy, paste and the usual keys.
  const quit = { label: 'Quit Phone Harness', accelerator: 'Command+Q', click: shell.controls.quit };
  const appMenu = { label: app.name, submenu: [quit] };
  if (process.platform === 'darwin') {
    Menu.setApplicationMenu(Menu.buildFromTemplate([appMenu, { role: 'fileMenu' }, { role: 'editMenu' }]));
  }
  app.on('activate', () => showMain());
  if (app.isPackaged && !isTemporaryPlace(process.execPath)) recordPlace();

  return (argv) => {
    if (argv.includes(CHECK_FOR_UPDATE)) {
      showMain('settings');
      void shell.controls.checkForUpdate();
    } else if (!argv.includes(QUIET)) showMain();
  };
}

async function main(): Promise<void> {
  // A debugger could press Allow, and no fuse covers Chromium's own.
  if (app.isPackaged) for (const kind of ['port', 'pipe']) app.commandLine.removeSwitch(`remote-debugging-${kind}`);
  // The single-instance lock lives here, so each PHONE_HARNESS_HOME can have its own app.
  const paths = pathsFor(process.env);
  const userData = join(paths.state, 'desktop');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock()) return app.exit();

  keepLog(hostLog(paths));
  registerScheme();
  Menu.setApplicationMenu(null);
  if (process.platform === 'win32') app.setAppUserModelId('app.phoneharness.desktop');
  if (process.platform === 'darwin') app.setActivationPolicy('accessory');
  if (process.platform === 'linux') preferWasmSharp();
  // Without a listener, Electron quits when the last window closes.
  app.on('window-all-closed', () => {});

  const started = app
    .whenReady()
    .then(async () => ((await movesToApplications().catch(console.error)) ? undefined : start()));
  app.on('second-instance', (_event, argv) => void started.then((launch) => launch?.(argv)));
  (await started)?.(openedAtLogin() ? [QUIET] : process.argv);
}

// Not awaited: Electron holds back `ready` until this module has finished loading.
main().catch((error) => {
  dialog.showErrorBox('Phone Harness could not start', toErrorRecord(error).message);
  app.exit(1);
});
