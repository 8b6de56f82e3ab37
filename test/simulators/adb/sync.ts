// The file service, after SYNC.TXT in the adb sources.
import type { Duplex } from 'node:stream';
import { byteReader, littleEndian } from './bytes.ts';
import type { SimulatedPhone } from './phone.ts';

const MAX_DATA = 64 * 1024;
const FOLDERS = ['/data/local/tmp', '/sdcard', '/sdcard/Download'];

export async function serveSync(phone: SimulatedPhone, stream: Duplex): Promise<void> {
  const read = byteReader(stream);
  const reply = (tag: string, ...parts: Buffer[]) => stream.write(Buffer.concat([Buffer.from(tag), ...parts]));
  const fail = (reason: string) => reply('FAIL', littleEndian(Buffer.byteLength(reason)), Buffer.from(reason));
  const next = async () => {
    const head = await read(8);
    if (!head) return undefined;
    const tag = head.toString('latin1', 0, 4);
    const body = await read(tag === 'DONE' ? 0 : head.readUInt32LE(4));
    return body && { tag, body };
  };

  for (let request = await next(); request && request.tag !== 'QUIT'; request = await next()) {
    const path = String(request.body);
    const file = phone.files.get(path);
    if (request.tag === 'STAT') {
      const mode = file ? 0o100644 : FOLDERS.includes(path.replace(/\/$/, '')) ? 0o40771 : 0;
      reply('STAT', littleEndian(mode, file?.length ?? 0, mode && 1));
    } else if (request.tag === 'RECV' && file) {
      for (let at = 0; at < file.length; at += MAX_DATA) {
        const part = file.subarray(at, at + MAX_DATA);
        reply('DATA', littleEndian(part.length), part);
      }
      reply('DONE', littleEndian(0));
    } else if (request.tag === 'SEND') {
      const chunks: Buffer[] = [];
      let part = await next();
      for (; part?.tag === 'DATA' && part.body.length <= MAX_DATA; part = await next()) chunks.push(part.body);
      const target = path.slice(0, path.lastIndexOf(','));
      if (part?.tag !== 'DONE') fail('invalid data message');
      else if (phone.faults.storageFull) fail('write failed: No space left on device');
      else if (!FOLDERS.some((folder) => target.startsWith(`${folder}/`))) fail('Read-only file system');
      else {
        phone.files.set(target, Buffer.concat(chunks));
        reply('OKAY', littleEndian(0));
      }
    } else fail('No such file or directory');
  }
  stream.end();
}
