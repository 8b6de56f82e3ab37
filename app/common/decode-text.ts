/** A text file's bytes: UTF-8, or the UTF-16 that Windows PowerShell saves. Anything else is a `TypeError`. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
