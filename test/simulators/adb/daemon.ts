// The device's side of the adb transport, after protocol.txt in the adb sources.
import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';

const HEADER_BYTES = 24;
const VERSION = 0x01000001;
const AUTH_TOKEN = 1;

interface DaemonHooks {
  banner: string;
  maxPayload: number;
  authorized(): boolean;
  /** The most bytes to put in one packet now. */
  packetBytes(): number;
  /** What to do with a stream to this service, or undefined to refuse it. */
  serve(service: string): ((stream: Duplex) => void) | undefined;
}

interface Channel {
  stream: Duplex;
  acknowledge?: () => void;
}

/** One connection from an adb server. */
export class Daemon {
  readonly #socket: Socket;
  readonly #hooks: DaemonHooks;
  readonly #channels = new Map<number, Channel>();
  #pending = Buffer.alloc(0);
  #nextId = 1;

  constructor(socket: Socket, hooks: DaemonHooks) {
    this.#socket = socket.setNoDelay(true);
    this.#hooks = hooks;
    socket.on('data', (chunk) => this.#receive(chunk));
    socket.on('error', () => {});
    socket.on('close', () => {
      for (const id of this.#channels.keys()) this.#hangUp(id);
    });
  }

  greet(): void {
    if (this.#hooks.authorized()) this.#send('CNXN', VERSION, this.#hooks.maxPayload, Buffer.from(this.#hooks.banner));
    else this.#send('AUTH', AUTH_TOKEN, 0, randomBytes(20));
  }

  destroy(): void {
    this.#socket.destroy();
  }

  #receive(chunk: Buffer): void {
    this.#pending = Buffer.concat([this.#pending, chunk]);
    while (this.#pending.length >= HEADER_BYTES && !this.#socket.destroyed) {
      const packet = this.#pending;
      const end = HEADER_BYTES + packet.readUInt32LE(12);
      if (packet.length < end) return;
      this.#pending = packet.subarray(end);
      const data = packet.subarray(HEADER_BYTES, end);
      this.#handle(packet.toString('latin1', 0, 4), packet.readUInt32LE(4), packet.readUInt32LE(8), data);
    }
  }

  #handle(command: string, theirs: number, ours: number, data: Buffer): void {
    const channel = this.#channels.get(ours);
    // An AUTH of type 2 is a signature; type 3 is the public key, which brings up the Allow prompt.
    if (command === 'CNXN' || (command === 'AUTH' && theirs === 2)) this.greet();
    if (command === 'OPEN') this.#open(theirs, String(data).replace(/\0$/, ''));
    if (command === 'OKAY') channel?.acknowledge?.();
    if (command === 'CLSE') this.#hangUp(ours);
    if (command === 'WRTE' && channel) {
      this.#send('OKAY', ours, theirs);
      channel.stream.push(data);
    }
  }

  #open(theirs: number, service: string): void {
    const serve = this.#hooks.serve(service);
    if (!serve) {
      this.#send('CLSE', 0, theirs);
      return;
    }
    const ours = this.#nextId++;
    const close = () => {
      if (this.#channels.delete(ours)) this.#send('CLSE', ours, theirs);
    };
    const writeFrom = (bytes: Buffer, done: () => void) => {
      if (bytes.length === 0 || !this.#channels.has(ours)) return done();
      const size = Math.min(this.#hooks.maxPayload, this.#hooks.packetBytes());
      channel.acknowledge = () => {
        channel.acknowledge = undefined;
        writeFrom(bytes.subarray(size), done);
      };
      this.#send('WRTE', ours, theirs, bytes.subarray(0, size));
    };
    const stream = new Duplex({
      read() {},
      writev: (chunks, done) => writeFrom(Buffer.concat(chunks.map(({ chunk }) => chunk)), done),
      // adb has no half-closed streams.
      final: (done) => {
        done();
        stream.destroy();
      },
      destroy: (_, done) => {
        close();
        done(null);
      },
    });
    const channel: Channel = { stream };
    this.#channels.set(ours, channel);
    this.#send('OKAY', ours, theirs);
    serve(stream.on('error', () => {}));
  }

  #hangUp(id: number): void {
    const channel = this.#channels.get(id);
    this.#channels.delete(id);
    channel?.stream.push(null);
    channel?.acknowledge?.();
    // What has already arrived is still read.
    setImmediate(() => channel?.stream.destroy());
  }

  #send(command: string, first: number, second: number, data: Buffer = Buffer.alloc(0)): void {
    const header = Buffer.alloc(HEADER_BYTES);
    header.write(command, 'latin1');
    header.writeUInt32LE(first, 4);
    header.writeUInt32LE(second, 8);
    header.writeUInt32LE(data.length, 12);
    header.writeInt32LE(~header.readInt32LE(0), 20);
    if (!this.#socket.destroyed) this.#socket.write(Buffer.concat([header, data]));
  }
}
