import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { HarnessError, isError, messageOf } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import { abortable, withDeadline } from '../../common/time.ts';
import type { ShellResult } from '../actions.ts';
import { type AdbServer, type Connection, Refusal } from './server.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
const PUSH_TIMEOUT_MS = 600_000;
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;
// A request has a 16-bit length. An old phone takes 4 KB a packet, and a longer request aborts the adb server.
const MAX_COMMAND_BYTES = { current: 60_000, old: 3900 };

const PACKET_HEADER_BYTES = 5;
const [STDOUT, STDERR, EXIT, CLOSE_STDIN] = [1, 2, 3, 4];

/** One word for the phone's shell, whatever it holds. */
export function quote(word: string | number): string {
  const text = String(word);
  if (text.includes('\0')) throw new HarnessError('BadArgument', 'A NUL character cannot be sent. Remove it.');
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A command line in which each value is one word: sh`input text ${text}`. */
export function sh(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map(quote));
}

/** One device on an adb server. Nothing is sent twice: only choosing the device, which sends it nothing, is retried. */
export class AdbLink {
  readonly server: AdbServer;
  /** The adb id in use now. It changes when `relocate` finds the phone under another. */
  serial: string;
  readonly #relocate: ((signal: AbortSignal) => Promise<string>) | undefined;
  #hasShellV2: boolean | undefined;

  /** `relocate` runs when the id has stopped working, and gives the id to use from then on. */
  constructor(server: AdbServer, serial: string, relocate?: (signal: AbortSignal) => Promise<string>) {
    this.server = server;
    this.serial = serial;
    this.#relocate = relocate;
  }

  /**
   * A raw two-way stream to a device service, such as `exec:CMD` or `localabstract:NAME`. The signal covers only the
   * opening; the caller destroys the stream. When nothing listens there, it throws `PhoneError` with `data.refused`.
   */
  async open(service: string, signal: AbortSignal): Promise<Socket> {
    return this.#within(signal, DEFAULT_TIMEOUT_MS, async (deadline) =>
      this.#request(await this.#transport(deadline), service, deadline),
    );
  }

  /** Runs a command line with no input. A phone without shell v2 mixes stderr into stdout. */
  shell(command: string, signal: AbortSignal, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<ShellResult> {
    return this.#within(signal, timeoutMs, async (deadline) => {
      if (await this.#admit(command, deadline)) {
        const socket = await this.#request(await this.#transport(deadline), `shell,v2,raw:${command}`, deadline);
        socket.write(Buffer.from([CLOSE_STDIN, 0, 0, 0, 0]));
        return fromPackets(await readToEnd(socket, deadline));
      }
      const marker = `exit-${randomBytes(6).toString('hex')}:`;
      const output = await this.exec(`${sh`sh -c ${command}`} </dev/null; echo ${marker}$?`, deadline, timeoutMs);
      const at = output.lastIndexOf(marker);
      const exitCode = Number.parseInt(output.toString('latin1', at + marker.length), 10);
      if (at < 0 || Number.isNaN(exitCode)) throw cutOff();
      return { stdout: output.subarray(0, at), stderr: Buffer.alloc(0), exitCode };
    });
  }

  /** The output of a command that has to succeed; a non-zero exit is a `PhoneError`. */
  async run(command: string, signal: AbortSignal, timeoutMs?: number): Promise<string> {
    const { stdout, stderr, exitCode } = await this.shell(command, signal, timeoutMs);
    if (exitCode === 0) return String(stdout);
    const program = command.split(' ', 1)[0];
    const reason = inertLine(String(stderr.length > 0 ? stderr : stdout), 300) || `exit code ${exitCode}`;
    throw new HarnessError('PhoneError', `The phone's \`${program}\` failed: ${reason}`);
  }

  /** Everything that a command prints, byte for byte, with no exit code. An unplug looks like its end. */
  exec(command: string, signal: AbortSignal, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Buffer> {
    return this.#within(signal, timeoutMs, async (deadline) => {
      await this.#admit(command, deadline);
      return readToEnd(await this.open(`exec:${command}`, deadline), deadline);
    });
  }

  push(bytes: Uint8Array, path: string, signal: AbortSignal, mode = 0o644): Promise<void> {
    return this.#within(signal, PUSH_TIMEOUT_MS, async (deadline) => {
      await this.#admit(path, deadline);
      const device = (await this.server.client()).getDevice(this.serial);
      try {
        const transfer = await device.push(Readable.from([bytes], { objectMode: false }), path, mode);
        // A cancelled transfer reports an error after the wait is over.
        transfer.on('error', () => {});
        await abortable(once(transfer, 'end'), deadline).finally(() => deadline.aborted && transfer.cancel());
      } catch (error) {
        deadline.throwIfAborted();
        throw new HarnessError(
          'TransferError',
          `${inertLine(path)} did not reach the phone (${inertLine(messageOf(error))}). ` +
            'Check its connection and free space, and try again.',
        );
      }
    });
  }

  /** Refuses a command that cannot be sent, and says whether the phone has shell v2. */
  async #admit(command: string, signal: AbortSignal): Promise<boolean> {
    if (command.includes('\0') || !command.trim()) {
      throw new HarnessError('BadArgument', 'A command cannot be empty or hold a NUL character.');
    }
    if (this.#hasShellV2 === undefined) {
      (await this.#transport(signal)).destroy();
      const features = await this.server.query(`host-serial:${this.serial}:features`, signal).catch((error) => {
        throw this.#unreachable(error);
      });
      this.#hasShellV2 = features.split(',').includes('shell_v2');
    }
    const limit = MAX_COMMAND_BYTES[this.#hasShellV2 ? 'current' : 'old'];
    if (Buffer.byteLength(command) > limit) {
      throw new HarnessError('LimitExceeded', `This phone takes commands of up to ${limit} bytes. Split it up.`);
    }
    return this.#hasShellV2;
  }

  async #transport(signal: AbortSignal): Promise<Connection> {
    const choose = () =>
      this.server.open(`host:transport:${this.serial}`, signal).catch((error) => {
        throw this.#unreachable(error);
      });
    try {
      return await choose();
    } catch (error) {
      if (!this.#relocate || !isError(error, 'DeviceDisconnectedError', 'PhoneNotReady')) throw error;
      this.serial = await this.#relocate(signal);
      return choose();
    }
  }

  async #request(connection: Connection, service: string, signal: AbortSignal): Promise<Socket> {
    await this.server.send(connection, service, signal).catch((error) => {
      signal.throwIfAborted();
      if (!(error instanceof Refusal) || /^(shell|exec)\b/.test(service)) throw cutOff();
      throw new HarnessError('PhoneError', `Nothing on the phone answers at ${inertLine(service)}.`, { refused: true });
    });
    return connection.socket;
  }

  #unreachable(error: unknown): unknown {
    if (!(error instanceof Refusal)) return error;
    return notReady(/unauthorized|authorizing|permissions|offline|connecting/.exec(error.message)?.[0], this.serial);
  }

  #within<T>(signal: AbortSignal, ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const late = `The phone did not finish within ${ms / 1000} s. Look at its screen before trying again.`;
    return withDeadline(signal, ms, () => new HarnessError('ActionTimeoutError', late), work);
  }
}

/** The error for a device in one of adb's states other than `device`; undefined means that it is not listed. */
export function notReady(state: string | undefined, serial: string): HarnessError {
  const phone = `The Android phone ${inertLine(serial)}`;
  if (state === undefined) {
    const next = 'Plug it in, or turn on Wireless debugging and join the same Wi-Fi.';
    return new HarnessError('DeviceDisconnectedError', `${phone} is not connected. ${next}`, { state: 'no-device' });
  }
  if (state.includes('authoriz')) {
    const next = 'Unlock it and tap Allow on "Allow USB debugging?".';
    return new HarnessError('PhoneNotReady', `${phone} is unauthorized. ${next}`, { state: 'unauthorized' });
  }
  if (state.includes('permissions')) {
    const next = 'Install your system\'s Android udev rules, join the "plugdev" group, and plug it in again.';
    return new HarnessError('PhoneNotReady', `${phone} may not be opened by this user. ${next}`, { state: 'offline' });
  }
  const next = 'Unplug it and plug it in again, or turn Wireless debugging off and on.';
  return new HarnessError('DeviceDisconnectedError', `${phone} is offline. ${next}`, { state: 'offline' });
}

function cutOff(): HarnessError {
  return new HarnessError(
    'DeviceDisconnectedError',
    'The phone went away during a command, which may or may not have run. Reconnect it and look at its screen.',
  );
}

async function readToEnd(socket: Socket, signal: AbortSignal): Promise<Buffer> {
  const read = async () => {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of socket) {
      size += chunk.length;
      if (size > MAX_OUTPUT_BYTES) {
        throw new HarnessError('LimitExceeded', 'The command printed more than 128 MB. Narrow it, as with `| head`.');
      }
      chunks.push(chunk);
    }
    return Buffer.concat(chunks, size);
  };
  try {
    return await abortable(read(), signal);
  } catch (error) {
    throw signal.aborted || isError(error) ? error : cutOff();
  } finally {
    socket.destroy();
  }
}

/** Shell v2 packets: a one-byte kind, a little-endian length, then the data. */
function fromPackets(bytes: Buffer): ShellResult {
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  for (let at = 0; at + PACKET_HEADER_BYTES < bytes.length; ) {
    const kind = bytes[at];
    const start = at + PACKET_HEADER_BYTES;
    at = start + bytes.readUInt32LE(at + 1);
    if (kind === STDOUT) stdout.push(bytes.subarray(start, at));
    if (kind === STDERR) stderr.push(bytes.subarray(start, at));
    if (kind === EXIT) {
      return { stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr), exitCode: bytes.readUInt8(start) };
    }
  }
  throw cutOff();
}
