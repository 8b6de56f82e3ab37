import { contextBridge, ipcRenderer } from 'electron';
import type { DesktopBridge } from '../common/bridge-messages.ts';
import { CHANNEL } from './channel.ts';

const bridge: DesktopBridge = {
  send: (message) => ipcRenderer.send(CHANNEL, message),
  // The event stays here: its `sender` would hand the page all of ipcRenderer.
  onMessage: (listener) => void ipcRenderer.on(CHANNEL, (_event, message) => listener(message)),
};

contextBridge.exposeInMainWorld('phoneHarness', bridge);
