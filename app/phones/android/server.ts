import type { Client } from '@devicefarmer/adbkit';
import { HarnessError, isError, messageOf } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import { abortable, withDeadline } from '../../common/time.ts';

const REPLY_TIMEOUT_MS = 20_000;

type ServerAddress = { host: string; port: number } | { path: string };
export type Connection = Awaited<ReturnType<Client['connection']>>;

/** The server's `FAIL` reply. It never reaches a caller: whoever asked knows what it means. */
export class Refusal extends Error {}

/** The server that the adb program itself would use in this environment. */
export function serverAddress(env: NodeJS.ProcessEnv): ServerAddress {
  const socket =
    env.ADB_SERVER_SOCKET ||
    `tcp:${env.ANDROID_ADB_SERVER_ADDRESS || '127.0.0.1'}:${env.ANDROID_ADB_SERVER_PORT || 5037}`;
  const path = /^local(?:filesystem)?:(.+)$/.exec(socket)?.[1];
  if (path) return { path };
  const [, host = '127.0.0.1', port] = /^tcp:(?:\[?(.+?)\]?:)?(\d{1,5})$/.exec(socket) ?? [];
  if (Number(port) > 0 && Number(port) < 65536) return { host, port: Number(port) };
  throw new HarnessError(
    'SetupError',
    `"${inertLine(socket)}" is not an adb server's address. Set ADB_SERVER_SOCKET to tcp:HOST:PORT, ` +
      'or ANDROID_ADB_SERVER_PORT to a port, and restart Phone Harness.',
  );
}

/** One adb server, local or remote. Android Studio may be sharing it. */
export class AdbServer {
  readonly address: ServerAddress;
  readonly #start: ((signal: AbortSignal) => Promise<void>) | undefined;
  #client: Promise<Client> | undefined;

  /** `start` runs when a server on this computer is not listening. */
  constructor(address: ServerAddress, start?: (signal: AbortSignal) => Promise<void>) {
    this.address = address;
    this.#start = start;
  }

  get name(): string {
    return 'path' in this.address ? this.address.path : `${this.address.host}:${this.address.port}`;
  }

  get isLocal(): boolean {
    return 'path' in this.address || ['127.0.0.1', 'localhost', '::1'].includes(this.address.host);
  }

  /** Whether it is listening now. This starts nothing. */
  async isRunning(signal: AbortSignal): Promise<boolean> {
    const connection = await this.#connect(signal).catch(() => signal.throwIfAborted());
    return connection?.destroy() !== undefined;
  }

  /** Only for the owner who asks to replace it. */
  async stop(signal: AbortSignal): Promise<void> {
    const connection = await this.open('host:kill', signal);
    // The connection closes as the server exits, and a reset says the same.
    await connection.parser.readAll(signal).catch(() => signal.throwIfAborted());
    connection.destroy();
  }

  /** adbkit's client, for a server that is known to be running. */
  client(): Promise<Client> {
    this.#client ??= import('@devicefarmer/adbkit').then(({ Client }) => {
      // With a `bin`, adbkit would start a local server by itself, even in place of a remote one that is down.
      const client = new Client({ bin: '', port: 0 });
      Object.assign(client.options, this.address);
      // A broken connection also fails whoever is reading from it, who knows what that means.
      return client.on('error', () => {});
    });
    return this.#client;
  }

  /** Sends one request and gives its connection once the server has accepted it. The caller destroys it. */
  async open(request: string, signal: AbortSignal): Promise<Connection> {
    const connection = await this.#connect(signal).catch(async (error) => {
      if (!this.#start || !this.isLocal || !isError(error, 'DeviceDisconnectedError')) throw error;
      await this.#start(signal);
      return this.#connect(signal);
    });
    await this.send(connection, request, signal);
    return connection;
  }

  /** Sends a request on an open connection, and destroys that unless the answer is `OKAY`. */
  async send(connection: Connection, request: string, signal: AbortSignal): Promise<void> {
    try {
      signal.throwIfAborted();
      connection.write(Buffer.from(Buffer.byteLength(request).toString(16).padStart(4, '0') + request));
      const status = await this.#promptly(signal, (deadline) => connection.parser.readAscii(4, deadline));
      if (status === 'FAIL') throw new Refusal(String(await connection.parser.readValue(signal)));
      if (status !== 'OKAY') throw new Error('it does not speak adb');
    } catch (error) {
      connection.destroy();
      throw this.#failure(error, signal);
    }
  }

  /** A request that the server answers with one text, such as `host:devices-l`. */
  async query(request: string, signal: AbortSignal): Promise<string> {
    const connection = await this.open(request, signal);
    try {
      return String(await this.#promptly(signal, (deadline) => connection.parser.readValue(deadline)));
    } catch (error) {
      throw this.#failure(error, signal);
    } finally {
      connection.destroy();
    }
  }

  async #connect(signal: AbortSignal): Promise<Connection> {
    const connecting = (await this.client()).connection();
    try {
      return await this.#promptly(signal, (deadline) => abortable(connecting, deadline));
    } catch {
      connecting.then((late) => late.destroy()).catch(() => {});
      throw this.#failure(new Error('nothing answers there'), signal);
    }
  }

  #promptly<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return withDeadline(signal, REPLY_TIMEOUT_MS, () => new Error('it gave no reply in time'), work);
  }

  #failure(error: unknown, signal: AbortSignal): unknown {
    if (signal.aborted) return signal.reason;
    if (error instanceof Refusal) return error;
    return new HarnessError(
      'DeviceDisconnectedError',
      `The adb server at ${this.name} is not answering (${inertLine(messageOf(error))}). ` +
        'Try again; `phone-harness doctor android` checks it.',
      { state: 'no-adb' },
    );
  }
}
