import { app } from 'electron';
import type { Services } from '../common/services.ts';
import { autostart, type LoginItem } from '../setup/autostart.ts';
import { QUIET } from '../setup/desktop-app.ts';
import { desktopState } from '../setup/desktop-controls.ts';

// Windows keeps the arguments; macOS has none, and reports `wasOpenedAtLogin` instead.
const native: LoginItem = {
  enabled: () => app.getLoginItemSettings({ args: [QUIET] }).openAtLogin,
  set: (openAtLogin) => app.setLoginItemSettings({ openAtLogin, args: [QUIET] }),
};

/** Launch at login. From a checkout it is not offered, since it would start a bare Electron. */
export function loginItem(services: Services) {
  const item = process.platform === 'linux' ? autostart(services.env, process.execPath) : native;
  const publish = () => services.use(desktopState).setState({ launchAtLogin: item.enabled() });
  if (app.isPackaged) publish();
  return {
    set(enabled: boolean): void {
      if (!app.isPackaged) return;
      item.set(enabled);
      publish();
    },
  };
}

export function openedAtLogin(): boolean {
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
}
