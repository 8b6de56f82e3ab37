import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import type { Services } from '../../../app/common/services.ts';
import { childOf } from '../../../app/common/time.ts';
import { approvals } from '../../../app/consent/services.ts';
import { settings } from '../../../app/store/settings.ts';
import { byteReader } from '../adb/bytes.ts';
import type { SimulatedPhone } from '../adb/phone.ts';
import type { Process } from '../adb/shell.ts';
import { encode, videoSize } from './encoder.ts';

const FLAGS = { config: 1n << 63n, key: 1n << 62n, delta: 0n };

function bigEndian(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32BE(value, 4 * index);
  return bytes;
}

/** Gives a host a stand-in for the server's file, approved by the owner. */
export function provideServerFile({ home, services }: { home: string; services: Services }): void {
  const path = join(home, 'scrcpy-server');
  writeFileSync(path, 'PK stand-in');
  services.use(settings).set('android.scrcpy_server', path);
  services.use(approvals).remember('android.scrcpy_server', path);
}

/** scrcpy-server 3.3 on one simulated phone. Its video is the device's screen, encoded by ffmpeg. */
export class SimulatedScrcpy {
  faults: { version?: string; noEncoder?: boolean; clipboardReadOnly?: boolean } = {};
  /** The options of each server that was started. */
  readonly started: Record<string, string>[] = [];
  running = 0;
  readonly #phone: SimulatedPhone;

  constructor(phone: SimulatedPhone) {
    this.#phone = phone;
    phone.programs.set('com.genymobile.scrcpy.Server', (process) => {
      this.running++;
      return this.#main(process).finally(() => this.running--);
    });
  }

  async #main({ args: [client, ...rest], env, err, signal }: Process): Promise<number> {
    const phone = this.#phone;
    const { version = '3.3.4' } = this.faults;
    if (client !== version) {
      err(`[server] ERROR: The server version (${version}) does not match the client (${client})\n`);
      return 1;
    }
    const options = Object.fromEntries(rest.map((word) => word.split('=')));
    const on = (name: string) => options[name] !== 'false';
    if (on('audio') || on('video') === on('control') || options.tunnel_forward !== 'true') {
      throw new Error('The simulator serves one forwarded stream at a time.');
    }
    this.started.push(options);
    if (on('cleanup')) phone.files.delete(env.CLASSPATH);
    if (on('power_on')) phone.device.wake();
    // Its first connections are refused while it starts.
    await Promise.all([phone.spend('residentStart'), delay(20)]);

    const name = `localabstract:scrcpy_${options.scid.padStart(8, '0')}`;
    const life = childOf(signal);
    const socket = await new Promise<Duplex | undefined>((resolve) => {
      phone.sockets.set(name, resolve);
      if (life.signal.aborted) resolve(undefined);
      life.signal.addEventListener('abort', () => resolve(undefined));
    });
    phone.sockets.delete(name);
    if (!socket) return 129;
    socket.on('close', () => life.abort());
    life.signal.addEventListener('abort', () => socket.destroy());
    if (on('send_dummy_byte')) socket.write(Buffer.from([0]));
    if (on('send_device_meta')) socket.write(Buffer.from('Pixel 8'.padEnd(64, '\0')));

    if (!on('video')) await this.#control(socket, on('clipboard_autosync'));
    else if (this.faults.noEncoder) err('[server] ERROR: Could not create default video encoder for h264\n');
    else await this.#video(socket, { maxSize: Number(options.max_size), fps: Number(options.max_fps) }, life.signal);
    socket.end();
    life.detach();
    return 0;
  }

  async #video(socket: Duplex, limits: { maxSize: number; fps: number }, signal: AbortSignal): Promise<void> {
    const { device } = this.#phone;
    const { width, height } = videoSize(device, limits.maxSize);
    socket.write(Buffer.concat([Buffer.from('h264'), bigEndian(width, height)]));
    while (!signal.aborted) {
      await encode(device, limits, signal, ({ kind, data }) => {
        const stamp = Buffer.alloc(8);
        stamp.writeBigUInt64BE(FLAGS[kind] | (kind === 'config' ? 0n : BigInt(Math.round(performance.now() * 1000))));
        if (socket.writable) socket.write(Buffer.concat([stamp, bigEndian(data.length), data]));
      });
    }
  }

  async #control(socket: Duplex, autosync: boolean): Promise<void> {
    const { device } = this.#phone;
    const read = byteReader(socket);
    for (let type = await read(1); type; type = await read(1)) {
      if (type[0] === 8) {
        await read(1);
        const text = Buffer.from(device.clipboard);
        if (!autosync && text.length > 0) socket.write(Buffer.concat([Buffer.from([0]), bigEndian(text.length), text]));
      } else if (type[0] === 9) {
        const head = await read(13);
        const text = String(await read(head.readUInt32BE(9)));
        if (!this.faults.clipboardReadOnly) device.clipboard = text;
        if (head[8]) device.key('paste');
        if (head.readBigUInt64BE(0)) socket.write(Buffer.concat([Buffer.from([1]), head.subarray(0, 8)]));
      } else return;
    }
  }
}
