import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Host } from '../app/host/host.ts';
import { EXIT } from '../app/wire/outcome.ts';
import { selectorOf } from '../app/wire/protocol.ts';
import { startOwnHost } from './own-process.ts';
import { workspaceOf } from './workspace.ts';

export interface ServeOptions {
  policy?: string;
  transport?: string;
  host: string;
  port: number;
  authToken?: string;
}

/** Prints a one-time link now, and another each time Enter is pressed. */
export async function offerLinks(host: Host): Promise<void> {
  const print = async () => console.log(`Watch and approve here (the link works once): ${await host.pageLink()}`);
  await print();
  if (!process.stdin.isTTY) return;
  console.log('Press Enter for a new link, or Ctrl-C to stop.');
  createInterface({ input: process.stdin, terminal: false }).on('line', print);
}

export async function serve(options: ServeOptions): Promise<number> {
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    ...(options.policy && { PHONE_HARNESS_POLICY: resolve(options.policy) }),
  };
  const http = {
    ...options,
    token: options.authToken ?? env.PHONE_HARNESS_AUTH_TOKEN,
    workspace: workspaceOf(env),
    selector: selectorOf(env),
  };
  const mcp = options.transport ? await import('../app/mcp/http.ts') : undefined;
  mcp?.checkHttpOptions(http);
  const host = await startOwnHost({ env });
  try {
    const address = await mcp?.serveMcpOverHttp(host.services, http);
    if (address) console.log(`MCP is at ${address}/mcp, and at ${address}/sse for older clients.`);
  } catch (error) {
    await host.close();
    throw error;
  }
  // Whoever reads the link can approve anything, so it never goes to a pipe or a file.
  if (process.stdout.isTTY) await offerLinks(host);
  else console.log('Phone Harness is running. `phone-harness open` opens its page.');
  await host.closed;
  return EXIT.done;
}
