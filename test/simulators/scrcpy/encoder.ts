import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { DemoDevice } from '../../../app/phones/demo/device.ts';

const KEY_FRAME = 5;
const [SPS, PPS] = [7, 8];
const DELIMITER = Buffer.from([0, 0, 0, 1, 9]);
const START = Buffer.from([0, 0, 1]);

export interface Packet {
  kind: 'config' | 'key' | 'delta';
  data: Buffer;
}

/** The size that scrcpy encodes at: within `maxSize`, and a multiple of 8. */
export function videoSize({ width, height }: DemoDevice, maxSize: number) {
  const scale = Math.min(1, maxSize / Math.max(width, height));
  return { scale, width: Math.round((width * scale) / 8) * 8, height: Math.round((height * scale) / 8) * 8 };
}

/** An access unit as MediaCodec gives it: the parameter sets in a packet of their own. */
function packetsOf(unit: Buffer): Packet[] {
  const nals: Buffer[] = [];
  for (let at = unit.indexOf(START); at >= 0; ) {
    const next = unit.indexOf(START, at + 3);
    let end = next < 0 ? unit.length : next;
    while (unit[end - 1] === 0) end--;
    nals.push(unit.subarray(at + 3, end));
    at = next;
  }
  const only = (...types: number[]) =>
    Buffer.concat(nals.flatMap((nal) => (types.includes(nal[0] & 31) ? [Buffer.from([0]), START, nal] : [])));
  const packets: Packet[] = [
    { kind: 'config', data: only(SPS, PPS) },
    { kind: 'key', data: only(KEY_FRAME) },
    { kind: 'delta', data: only(1) },
  ];
  return packets.filter(({ data }) => data.length > 0);
}

/** Encodes the device's screen with ffmpeg until the signal aborts or the device turns. */
export async function encode(
  device: DemoDevice,
  { maxSize, fps }: { maxSize: number; fps: number },
  signal: AbortSignal,
  emit: (packet: Packet) => void,
): Promise<void> {
  const { orientation } = device;
  const { scale, width, height } = videoSize(device, maxSize);
  const first = await device.render(scale);
  const ffmpeg = spawn(
    'ffmpeg',
    [
      `-v error -probesize 32 -f rawvideo -pix_fmt rgba -s ${first.width}x${first.height} -r ${fps} -i -`,
      `-s ${width}x${height} -pix_fmt yuv420p -c:v libx264 -threads 1 -preset ultrafast -tune zerolatency`,
      '-g 100000 -x264-params aud=1:scenecut=0 -flush_packets 1 -f h264 -',
    ]
      .join(' ')
      .split(' '),
    { stdio: ['pipe', 'pipe', 'inherit'] },
  );
  const closed = once(ffmpeg, 'close');
  let pending = Buffer.alloc(0);
  ffmpeg.stdin.on('error', () => {});
  ffmpeg.stdout.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    for (let end = pending.indexOf(DELIMITER, 1); end > 0; end = pending.indexOf(DELIMITER, 1)) {
      for (const packet of packetsOf(pending.subarray(0, end))) emit(packet);
      pending = pending.subarray(end);
    }
  });
  for (let shown: unknown, sentAt = 0; !signal.aborted && ffmpeg.exitCode === null; ) {
    const tick = new Promise((resolve) => setTimeout(resolve, 1000 / fps));
    const picture = await device.render(scale);
    if (device.orientation !== orientation) break;
    // As on a phone, a still screen repeats its last frame ten times a second.
    if (picture !== shown || performance.now() - sentAt >= 100) {
      [shown, sentAt] = [picture, performance.now()];
      const rgba = await picture.rgba();
      await new Promise((resolve) => ffmpeg.stdin.write(rgba, resolve));
    }
    await tick;
  }
  ffmpeg.kill('SIGKILL');
  await closed;
}
