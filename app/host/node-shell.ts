import { fork } from 'node:child_process';
import { HarnessError } from '../common/errors.ts';
import type { Shell } from '../common/services.ts';

export function hasDisplay(env: NodeJS.ProcessEnv): boolean {
  return process.platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** What plain Node can lend the host. */
export const nodeShell: Shell = {
  kind: 'headless',
  startChild(entry) {
    const child = fork(entry, {
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.on('error', () => child.kill());
    return {
      send: (message) => void child.send(message as object),
      onMessage: (listener) => void child.on('message', listener),
      onExit: (listener) => void child.once('close', listener),
      kill: () => void child.kill(),
    };
  },
  async openExternal(url) {
    if (!hasDisplay(process.env)) {
      throw new HarnessError(
        'SetupError',
        'This computer has no display to open a page on. Run `phone-harness serve` in a terminal and open the link that it prints.',
      );
    }
    const { default: open } = await import('open');
    await open(url);
  },
};
