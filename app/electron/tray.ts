import { globalShortcut, Menu, Tray } from 'electron';
import { messageOf } from '../common/errors.ts';
import { packageFile } from '../common/package-files.ts';
import type { Services } from '../common/services.ts';
import { consentPanel } from '../consent/panel.ts';
import { controlsOf, desktopState } from '../setup/desktop-controls.ts';
import { type TrayStatus, trayStatus } from '../setup/tray-status.ts';
import type { OwnerWindows } from './windows.ts';

// Escape is in the same place on every keyboard layout, and AltGr types nothing with it.
const HOTKEY =
  process.platform === 'darwin'
    ? { accelerator: 'Command+Shift+Escape', label: '⇧⌘Esc' }
    : { accelerator: 'Control+Alt+Shift+Escape', label: 'Ctrl+Alt+Shift+Esc' };

const ICON_ENDINGS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'Template.png', win32: '.ico' };

const iconOf = ({ icon }: TrayStatus) =>
  packageFile('assets', 'icons', `tray-${icon}${ICON_ENDINGS[process.platform] ?? '.png'}`);

function press(services: Services, button: 'stop' | 'pause' | 'resume'): void {
  try {
    services.use(consentPanel).commands[`consent.${button}`].run({}, { signal: services.closing, role: 'popover' });
  } catch (error) {
    services.shell.notify?.('Phone Harness', messageOf(error));
  }
}

/** The hotkey only ever stops, so an agent that presses it gains nothing. */
export function registerStopHotkey(services: Services): void {
  const registered = globalShortcut.register(HOTKEY.accelerator, () => {
    press(services, 'stop');
    services.shell.notify?.('All agents are stopped', 'Resume them from the Phone Harness icon when you are ready.');
  });
  if (registered) services.use(desktopState).setState({ stopHotkey: HOTKEY.label });
  else {
    const advice = `Another app may be using ${HOTKEY.label}. Stop agents from the Phone Harness icon instead.`;
    services.shell.notify?.('The Stop hotkey does not work', advice);
  }
}

export function showTray(services: Services, windows: OwnerWindows): void {
  const { topic } = services.use(trayStatus);
  const tray = new Tray(iconOf(topic.getState()));

  const menuOf = ({ lines, paused, stopped }: TrayStatus) =>
    Menu.buildFromTemplate([
      // A single & marks an access key.
      ...lines.map((line) => ({ label: line.replaceAll('&', '&&'), enabled: false })),
      { type: 'separator' },
      paused || stopped
        ? { label: 'Resume Agents', click: () => press(services, 'resume') }
        : { label: 'Pause Agents', click: () => press(services, 'pause') },
      { label: 'Stop All Agents', enabled: !stopped, click: () => press(services, 'stop') },
      { type: 'separator' },
      { label: 'Open Phone Harness', click: () => windows.showMain() },
      { label: 'Settings…', click: () => windows.showMain('settings') },
      { label: 'Quit Phone Harness', click: () => controlsOf(services).quit() },
    ]);

  function draw(status: TrayStatus): void {
    tray.setImage(iconOf(status));
    tray.setToolTip(['Phone Harness', ...status.lines].join('\n'));
    if (process.platform === 'darwin') tray.setTitle(status.title, { fontType: 'monospacedDigit' });
    if (process.platform === 'linux') tray.setContextMenu(menuOf(status));
  }

  // macOS would report a quick second click as a double click alone.
  if (process.platform === 'darwin') tray.setIgnoreDoubleClickEvents(true);
  // A Linux tray does not say where its icon is, so the menu stands in for the popover.
  tray.on('click', (_event, icon) => (process.platform === 'linux' ? windows.showMain() : windows.togglePopover(icon)));
  tray.on('right-click', () => tray.popUpContextMenu(menuOf(topic.getState())));
  draw(topic.getState());
  // This subscription is also what keeps the tray from being garbage-collected.
  topic.subscribe(draw);
}
