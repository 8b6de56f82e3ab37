import { EventEmitter, once } from 'node:events';
import { HarnessError } from '../../common/errors.ts';
import { childOf } from '../../common/time.ts';

const MAX_HEADER_BYTES = 4096;
const MAX_FRAME_BYTES = 16 * 1024 * 1024;
/** WebDriverAgent listens on 8100 and streams on 9100, and port forwards keep that distance by convention. */
const PORT_DISTANCE = 1000;

const damaged = () => new HarnessError('PhoneError', "WebDriverAgent's video stream is not MJPEG.");

/** The pictures of a multipart stream. Each part is cut by its stated length, since a JPEG may hold any bytes. */
export async function* partsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let pending: Uint8Array[] = [];
  let size = 0;
  let length: number | undefined;
  for await (const chunk of chunks) {
    pending.push(chunk);
    size += chunk.length;
    if (size < (length ?? 0)) continue;
    let bytes = Buffer.concat(pending);
    for (;;) {
      if (length === undefined) {
        const header = /content-length: *(\d+)\r\n(?:[^\r\n]+\r\n)*\r\n/i.exec(
          bytes.toString('latin1', 0, MAX_HEADER_BYTES),
        );
        if (!header && bytes.length < MAX_HEADER_BYTES) break;
        length = Number(header?.[1]);
        if (!header || length > MAX_FRAME_BYTES) throw damaged();
        bytes = bytes.subarray(header.index + header[0].length);
      }
      if (bytes.length < length) break;
      yield bytes.subarray(0, length);
      bytes = bytes.subarray(length);
      length = undefined;
    }
    [pending, size] = [[bytes], bytes.length];
  }
}

export function streamAddress(address: string): string | undefined {
  const url = new URL(address);
  const port = Number(url.port) + PORT_DISTANCE;
  return url.protocol === 'http:' && url.port && port < 65_536 ? `http://${url.hostname}:${port}/` : undefined;
}

/** Always the newest picture: those that arrive while the viewer is busy, or that show nothing new, are dropped. */
export async function* pictures(url: string, signal: AbortSignal): AsyncGenerator<Buffer> {
  const life = childOf(signal);
  const news = new EventEmitter();
  let newest: Buffer | undefined;
  let ended = false;
  const reading = (async () => {
    // With `redirect: 'error'`, Node 20 stops following the signal after a garbage collection, and the stream never ends.
    const { ok, body } = await fetch(url, { redirect: 'manual', signal: life.signal });
    if (!ok || !body) throw damaged();
    for await (const part of partsOf(body)) {
      if (newest?.equals(part)) continue;
      newest = part;
      news.emit('news');
    }
  })().finally(() => {
    ended = true;
    news.emit('news');
  });
  reading.catch(() => {});
  try {
    for (let shown: Buffer | undefined; !ended || shown !== newest; ) {
      if (!newest || shown === newest) await once(news, 'news');
      else {
        shown = newest;
        yield shown;
      }
    }
    await reading;
  } finally {
    life.abort();
    life.detach();
  }
}
