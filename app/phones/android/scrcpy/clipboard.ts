import { HarnessError } from '../../../common/errors.ts';
import type { Services } from '../../../common/services.ts';
import { childOf } from '../../../common/time.ts';
import type { Hands } from '../../actions.ts';
import type { AdbLink } from '../link.ts';
import { type ScrcpySession, startScrcpy } from './server.ts';

const MAX_BYTES = 262_130;
/** The server does not answer at all when the clipboard holds no text. */
const SILENCE_MS = 2500;

// Written out here because the library has no request to read, and none to write while its syncing is off.
const GET_CLIPBOARD = Buffer.from([8, 0]);
const SET_CLIPBOARD = 9;
const SET_HEADER_BYTES = 14;
const REPLY_HEADER_BYTES = 5;

function setMessage(text: Buffer): Buffer {
  // The type, a sequence number of 0 for no acknowledgement, 0 for no paste, and the length.
  const header = Buffer.alloc(SET_HEADER_BYTES);
  header.writeUInt8(SET_CLIPBOARD, 0);
  header.writeUInt32BE(text.length, SET_HEADER_BYTES - 4);
  return Buffer.concat([header, text]);
}

function read({ socket, failure }: ScrcpySession, signal: AbortSignal): Promise<string> {
  const waiting = childOf(signal);
  let received = Buffer.alloc(0);
  let silence: NodeJS.Timeout;
  return new Promise<string>((resolve, reject) => {
    silence = setTimeout(() => (received.length === 0 ? resolve('') : reject(failure())), SILENCE_MS);
    waiting.signal.onabort = () => reject(signal.reason);
    socket.on('close', () => reject(failure()));
    socket.on('data', (chunk) => {
      silence.refresh();
      received = Buffer.concat([received, chunk]);
      if (received.length < REPLY_HEADER_BYTES) return;
      const length = received.readUInt32BE(1);
      if (received[0] !== 0 || length > 2 * MAX_BYTES) reject(failure());
      else if (received.length >= REPLY_HEADER_BYTES + length) resolve(received.toString('utf8', REPLY_HEADER_BYTES));
    });
    socket.resume().write(GET_CLIPBOARD);
  }).finally(() => {
    clearTimeout(silence);
    waiting.detach();
  });
}

/** A server runs for one request only, so nothing follows the clipboard in between. */
export function clipboardHands(link: AdbLink, services: Services): Hands {
  async function exchange(first: Buffer, signal: AbortSignal): Promise<string> {
    const session = await startScrcpy(link, services, 'control', signal);
    session.socket.write(first);
    return read(session, signal).finally(session.close);
  }

  return {
    getClipboard: (_, signal) => exchange(Buffer.alloc(0), signal),
    async setClipboard({ text }, signal) {
      const bytes = Buffer.from(text);
      if (bytes.length > MAX_BYTES) {
        throw new HarnessError('LimitExceeded', `The clipboard takes up to ${MAX_BYTES} bytes. Send less text.`);
      }
      // The server acknowledges even a failure, so the text is read back.
      if ((await exchange(setMessage(bytes), signal)) === String(bytes)) return;
      throw new HarnessError(
        'PhoneError',
        'The phone did not take the text onto its clipboard. Unlock it and try again.',
      );
    },
  };
}
