import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { HarnessError, isError } from '../../../common/errors.ts';
import { inertLine } from '../../../common/inert.ts';
import type { Services } from '../../../common/services.ts';
import { abortable, childOf, sleep } from '../../../common/time.ts';
import { type AdbLink, quote } from '../link.ts';
import { scrcpyServer } from './release.ts';
import { readServer } from './server-file.ts';

const START_MS = 15_000;
const RETRY_MS = 50;
const KEPT_OUTPUT = 2000;

// It neither wakes the phone nor follows its clipboard unasked.
const ALWAYS = {
  audio: false,
  tunnelForward: true,
  powerOn: false,
  clipboardAutosync: false,
  logLevel: 'warn',
} as const;

export interface ScrcpySession {
  /** The one socket, at the first byte of its stream. */
  socket: Socket;
  options: import('@yume-chan/scrcpy').ScrcpyOptions3_3_3<boolean>;
  /** The error for a stream that has ended, with what the server said. */
  failure(): HarnessError;
  close(): void;
}

/** Starts a server with one stream. It deletes its own file, stops listening once connected, and ends with `close`. */
export async function startScrcpy(
  link: AdbLink,
  services: Services,
  stream: 'video' | 'control',
  signal: AbortSignal,
): Promise<ScrcpySession> {
  const [file, { ScrcpyOptions3_3_3 }] = await Promise.all([readServer(services, signal), import('@yume-chan/scrcpy')]);
  const scid = randomInt(2 ** 28, 2 ** 31).toString(16);
  const options = new ScrcpyOptions3_3_3<boolean>({
    ...ALWAYS,
    scid,
    sendDeviceMeta: false,
    ...(stream === 'video' ? { control: false, maxSize: 1280, maxFps: 30, videoBitRate: 4_000_000 } : { video: false }),
  });
  const path = `/data/local/tmp/phone-harness-scrcpy-${scid}.jar`;
  await link.push(file, path, signal);
  const words = [scrcpyServer.version, ...options.serialize()].map(quote).join(' ');
  const shell = await link.open(`exec:CLASSPATH=${path} app_process / com.genymobile.scrcpy.Server ${words}`, signal);

  let output = '';
  let socket: Socket | undefined;
  const failure = () => {
    const said = /ERROR: .*|Exception.*/.exec(output)?.[0] ?? output;
    const reason = inertLine(said, 300) || 'it stopped answering';
    return new HarnessError('PhoneError', `scrcpy-server failed on the phone (${reason}). Try again.`);
  };
  const close = () => {
    socket?.destroy();
    shell.destroy();
  };
  const starting = childOf(signal);
  const timer = setTimeout(() => starting.abort(failure()), START_MS);
  shell
    .on('data', (chunk) => {
      output = (output + chunk).slice(0, KEPT_OUTPUT);
    })
    .on('error', () => {})
    .on('close', () => starting.abort(failure()))
    .resume();
  try {
    socket = await connect(link, `localabstract:scrcpy_${scid}`, starting.signal);
    // The server sends one byte to show that it has taken the connection.
    await abortable(once(socket, 'readable'), starting.signal);
    if (!socket.read(1)) throw failure();
    return { socket, options, failure, close };
  } catch (error) {
    close();
    throw error;
  } finally {
    clearTimeout(timer);
    starting.detach();
  }
}

async function connect(link: AdbLink, service: string, signal: AbortSignal): Promise<Socket> {
  for (; ; await sleep(RETRY_MS, signal)) {
    try {
      return (await link.open(service, signal)).on('error', () => {});
    } catch (error) {
      if (!isError(error) || !error.data.refused) throw error;
    }
  }
}
