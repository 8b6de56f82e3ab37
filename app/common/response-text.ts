import { HarnessError } from './errors.ts';

const MAX_REPLY_BYTES = 64 * 1024 * 1024;

/** An HTTP reply's body, refused once it passes 64 MB. `sender` names the server in that error. */
export async function responseText(response: Response, sender: string): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES)
      throw new HarnessError('LimitExceeded', `${sender} sent a reply of more than 64 MB. Check its address.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
