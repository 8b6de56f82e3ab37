import { type Host, type HostOptions, startHost } from '../app/host/host.ts';
import { nodeShell } from '../app/host/node-shell.ts';

/** Starts a headless host that has this process to itself: a signal stops it cleanly, and its end ends the process. */
export async function startOwnHost(options: Omit<HostOptions, 'shell'>): Promise<Host> {
  const host = await startHost({ ...options, shell: nodeShell });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void host.close());
  // One stray rejection must not drop every agent's phone in mid-gesture.
  process.on('unhandledRejection', (error) => console.error(error));
  void host.closed.then(() => setTimeout(() => process.exit(), 50));
  return host;
}
