import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** What keeps an adb server to its own port, with no mDNS and no search for emulators. */
export function adbEnvironment(port: number) {
  return {
    ADB_SERVER_SOCKET: `tcp:127.0.0.1:${port}`,
    ANDROID_ADB_SERVER_PORT: String(port),
    ADB_MDNS: '0',
    ADB_EMU: '0',
    ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
  };
}

/** The real `adb` server, on a port and with keys of its own. */
export class RealServer {
  readonly port: number;
  readonly #home = mkdtempSync(join(tmpdir(), 'adb-home-'));
  #child: ChildProcess | undefined;
  readonly #kill = () => this.#child?.kill('SIGKILL');

  constructor(port: number) {
    this.port = port;
  }

  async start(): Promise<void> {
    const child = spawn('adb', ['-L', `tcp:${this.port}`, 'server', 'nodaemon'], { env: this.#env, stdio: 'ignore' });
    this.#child = child;
    process.on('exit', this.#kill);
    while (!(await this.#answers())) {
      if (child.exitCode !== null) throw new Error(`adb exited with ${child.exitCode}`);
      await delay(20);
    }
  }

  /** Runs the real `adb` client against it. */
  async adb(...args: string[]): Promise<string> {
    return (await promisify(execFile)('adb', args, { env: this.#env })).stdout;
  }

  async stop(): Promise<void> {
    process.off('exit', this.#kill);
    if (this.#child?.exitCode === null && this.#kill()) await once(this.#child, 'exit');
    this.#child = undefined;
  }

  async close(): Promise<void> {
    await this.stop();
    rmSync(this.#home, { recursive: true, force: true });
  }

  get #env() {
    return { PATH: process.env.PATH, HOME: this.#home, TMPDIR: this.#home, ...adbEnvironment(this.port) };
  }

  #answers(): Promise<boolean> {
    const socket = connect(this.port, '127.0.0.1');
    socket.write('000chost:version');
    return once(socket, 'data')
      .then(
        () => true,
        () => false,
      )
      .finally(() => socket.destroy());
  }
}
