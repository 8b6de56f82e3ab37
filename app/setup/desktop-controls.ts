import { createStore, type StoreApi } from 'zustand/vanilla';
import { HarnessError } from '../common/errors.ts';
import type { Services, Shell } from '../common/services.ts';

export const PAGES = ['live', 'setup', 'activity', 'flows', 'agents', 'settings', 'health'] as const;
export type Page = (typeof PAGES)[number];

export interface UpdateState {
  /** `unsupported`: this copy cannot update itself. `installing` ends in a restart. */
  status: 'unsupported' | 'unchecked' | 'checking' | 'current' | 'available' | 'installing' | 'failed';
  /** One sentence for the owner. */
  detail: string;
  /** 0 to 1, while installing. */
  progress?: number;
}

export interface DesktopState {
  /** False under `serve`, which has no tray, login item or hotkey. */
  desktop: boolean;
  /** Null where the app cannot offer it. */
  launchAtLogin: boolean | null;
  /** The Stop hotkey as the owner's keyboard shows it; null when there is none. */
  stopHotkey: string | null;
  update: UpdateState;
}

/** What only the desktop app can do. */
export interface DesktopControls {
  openPage(page: Page): void;
  quit(): void;
  setLaunchAtLogin(enabled: boolean): void;
  checkForUpdate(): Promise<void>;
  installUpdate(): Promise<void>;
}

export interface DesktopShell extends Shell {
  readonly controls: DesktopControls;
}

export function controlsOf({ shell }: Services): DesktopControls {
  if ('controls' in shell) return (shell as DesktopShell).controls;
  throw new HarnessError('Unsupported', 'Only the desktop app can do that. Open Phone Harness and try there.');
}

export const desktopState = ({ shell }: Services): StoreApi<DesktopState> =>
  createStore<DesktopState>(() => ({
    desktop: shell.kind === 'desktop',
    launchAtLogin: null,
    stopHotkey: null,
    update: { status: 'unsupported', detail: 'To update this copy, run `phone-harness update` in a terminal.' },
  }));
