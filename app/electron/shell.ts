import { app, Notification, safeStorage, shell, utilityProcess } from 'electron';
import type { Child, Shell } from '../common/services.ts';
import { QUIET } from '../setup/desktop-app.ts';

function startChild(entry: string): Child {
  const child = utilityProcess.fork(entry, [], { serviceName: 'Phone Harness Worker' });
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.once('exit', listener),
    // Until it has spawned there is nothing to kill.
    kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
  };
}

const vault: Shell['vault'] = {
  async seal(text) {
    // With no keyring, Linux "encrypts" with a fixed key. That protects nothing, and would lock `serve` out.
    const pretend = process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text';
    return !pretend && (await safeStorage.isAsyncEncryptionAvailable())
      ? safeStorage.encryptStringAsync(text)
      : undefined;
  },
  unseal: async (sealed) => (await safeStorage.decryptStringAsync(sealed)).result,
};

/** What Electron lends the host. */
export function electronShell(showWindow: () => void, onNotificationClick: () => void): Shell {
  // A notification that is garbage-collected no longer reports clicks.
  const recent: Notification[] = [];
  return {
    kind: 'desktop',
    startChild,
    vault,
    showWindow,
    openExternal: (url) => shell.openExternal(url),
    notify(title, body) {
      if (!Notification.isSupported()) return;
      const notification = new Notification({ title, body }).on('click', onNotificationClick);
      if (recent.push(notification) > 10) recent.shift()?.close();
      notification.show();
    },
    relaunch() {
      app.relaunch({ args: process.argv.slice(1).filter((arg) => arg !== QUIET) });
      app.quit();
    },
  };
}
