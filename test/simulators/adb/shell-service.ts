import { type Duplex, PassThrough } from 'node:stream';
import { childOf } from '../../../app/common/time.ts';
import { byteReader, littleEndian } from './bytes.ts';
import type { SimulatedPhone } from './phone.ts';
import { Shell } from './shell.ts';

const [STDIN, STDOUT, STDERR, EXIT, CLOSE_STDIN] = [0, 1, 2, 3, 4];

/** `shell:`, `exec:` and `shell,v2:`. Only the last keeps stderr and the exit code, and it alone has no terminal. */
export async function serveShell(phone: SimulatedPhone, kind: string, command: string, stream: Duplex): Promise<void> {
  const framed = kind.split(',').includes('v2');
  const hangUp = childOf(phone.poweredOn);
  const stdin = new PassThrough();
  stream.on('close', () => {
    hangUp.abort();
    hangUp.detach();
    stdin.end();
  });
  const writer = (id: number) => (data: string | Uint8Array) => {
    const bytes = Buffer.from(data);
    if (!stream.writable || bytes.length === 0) return;
    if (framed) stream.write(Buffer.concat([Buffer.from([id]), littleEndian(bytes.length), bytes]));
    else if (kind === 'shell' && !phone.shellV2)
      stream.write(bytes.toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
    else stream.write(bytes);
  };
  if (framed) void feed(stream, stdin);
  else stream.pipe(stdin);

  await phone.roundTrip();
  const out = writer(STDOUT);
  const tty = framed && !kind.includes('pty') ? undefined : out;
  const clock = { now: performance.now() };
  const shell = new Shell({
    phone,
    args: [],
    env: {},
    stdin,
    out,
    err: writer(STDERR),
    tty,
    signal: hangUp.signal,
    clock,
  });
  const status = await shell.run(command);
  if (framed) writer(EXIT)(Buffer.from([status]));
  stream.end();
}

async function feed(stream: Duplex, stdin: PassThrough): Promise<void> {
  const read = byteReader(stream);
  for (let head = await read(5); head; head = await read(5)) {
    const data = await read(head.readUInt32LE(1));
    if (head[0] === STDIN && data && stdin.writable) stdin.write(data);
    if (head[0] === CLOSE_STDIN) stdin.end();
  }
}
