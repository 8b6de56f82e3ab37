import { setMaxListeners } from 'node:events';
import { statSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { dispatcher } from '../calls/dispatcher.ts';
import type { ToWindow } from '../common/bridge-messages.ts';
import { packageFile } from '../common/package-files.ts';
import type { WindowRole } from '../common/panel.ts';
import { registry } from '../common/registry.ts';
import { removePartials } from '../common/replace-file.ts';
import { createServices, type Services, type Shell } from '../common/services.ts';
import { version } from '../common/version.ts';
import { pathsFor } from '../store/paths.ts';
import { SELECTOR_VARIABLES } from '../wire/protocol.ts';
import { type HostControls, serveAgent } from './agent-door.ts';
import { claimSocket } from './claim-socket.ts';
import { features } from './features.ts';
import { connectWindow, type WindowLink } from './owner-door.ts';
import type { PageServer } from './page-server.ts';
import { presence } from './presence.ts';

export interface HostOptions {
  env: NodeJS.ProcessEnv;
  shell: Shell;
  /** Started by a command that needed it, so `serve` may take its place. */
  onDemand?: boolean;
  /** Runs before anything else uses the services, so that a test can stand in for a part. */
  prepare?(services: Services): void;
}

export interface Host {
  readonly services: Services;
  connectWindow(role: WindowRole, send: (message: ToWindow) => void): WindowLink;
  /** A one-time link to the owner's page. Show it to the owner alone. */
  pageLink(): Promise<string>;
  close(): Promise<void>;
  /** Resolves once the host has stopped, by `close`, `phone-harness quit` or a take-over. */
  readonly closed: Promise<void>;
}

const installedAt = () => statSync(packageFile('dist', 'catalogue.json'), { throwIfNoEntry: false })?.ctimeMs;

/** Starts the one host for this user. The desktop app takes over from a headless one. */
export async function startHost({ env, shell, onDemand = false, prepare }: HostOptions): Promise<Host> {
  const hostEnv = { ...env };
  for (const name of Object.values(SELECTOR_VARIABLES)) delete hostEnv[name];
  const services = createServices({ paths: pathsFor(env), env: hostEnv, shell });
  // Every call under way listens to the same few signals.
  setMaxListeners(0);
  services.use(registry).features = features;
  prepare?.(services);

  const sockets = new Set<Socket>();
  const startedFrom = installedAt();
  let page: Promise<PageServer> | undefined;
  let closing: Promise<void> | undefined;
  let markClosed = () => {};

  const host: Host = {
    services,
    connectWindow: (role, send) => connectWindow(services, role, send),
    async pageLink() {
      page ??= import('./page-server.ts').then(({ startPageServer }) => startPageServer(services));
      return (await page).link();
    },
    close() {
      closing ??= stop().finally(markClosed);
      return closing;
    },
    closed: new Promise((resolve) => {
      markClosed = resolve;
    }),
  };

  // The socket goes last: a successor must not start until fingers are lifted and files are closed.
  // The first pause lets the reply to `quit` go out.
  async function stop(): Promise<void> {
    await setImmediate();
    await services.use(dispatcher).close();
    await services.close();
    (await page?.catch(() => undefined))?.close();
    for (const socket of sockets) socket.destroySoon();
    server.close();
  }

  const controls: HostControls = {
    status: () => ({
      version,
      kind: shell.kind,
      pid: process.pid,
      onDemand,
      attached: services.use(presence).attached(),
    }),
    outdated(callerVersion) {
      if (shell.kind === 'desktop' || services.use(dispatcher).busy) return false;
      return (
        callerVersion.localeCompare(version, 'en', { numeric: true }) > 0 || (onDemand && installedAt() !== startedFrom)
      );
    },
    open: async () => (shell.showWindow ? shell.showWindow() : shell.openExternal(await host.pageLink())),
    quit: () => void host.close(),
  };

  const server = createServer((socket) => {
    if (closing) return void socket.destroy();
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
    serveAgent(socket, services, controls);
  });
  await claimSocket(
    server,
    services.paths,
    (running) => running.kind === 'headless' && (shell.kind === 'desktop' || (running.onDemand && !onDemand)),
  );
  for (const folder of [services.paths.config, services.paths.state]) removePartials(folder);
  try {
    for (const feature of services.use(registry).features) await feature.start?.(services);
  } catch (error) {
    await host.close();
    throw error;
  }
  return host;
}
