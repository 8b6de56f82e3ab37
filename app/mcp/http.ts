import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIP } from 'node:net';
import { hostname } from 'node:os';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { dispatcher } from '../calls/dispatcher.ts';
import { codeOf, HarnessError } from '../common/errors.ts';
import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import type { PhoneSelector } from '../phones/phone.ts';
import { runScript } from '../scripts/run-script.ts';
import type { Door } from './backend.ts';
import { untilHangUp, watchingHangUp } from './hang-up.ts';
import { createMcpServer } from './server.ts';
import { workspaceFiles } from './workspace-files.ts';

const MIN_TOKEN_CHARS = 12;
const MAX_CLIENTS = 100;
const IDLE_MS = 60 * 60_000;
/** Node's fetch gives up on a stream that is silent for five minutes, and the SDK keeps only the newer kind alive. */
const KEEP_ALIVE_MS = 15_000;

export interface HttpOptions {
  host: string;
  port: number;
  token: string | undefined;
  workspace: string;
  selector: PhoneSelector;
}

type Transport = StreamableHTTPServerTransport | SSEServerTransport;

interface Client {
  transport: Transport;
  idle: NodeJS.Timeout;
  /** Its requests and streams that have not ended. */
  open: number;
}

const digest = (text: string) => createHash('sha256').update(text).digest();

export function checkHttpOptions({ token, port }: Pick<HttpOptions, 'token' | 'port'>): void {
  if (!token || token.length < MIN_TOKEN_CHARS) {
    throw new HarnessError(
      'BadArgument',
      `MCP over HTTP needs a bearer token of ${MIN_TOKEN_CHARS} characters or more. Give --auth-token, or set PHONE_HARNESS_AUTH_TOKEN.`,
    );
  }
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new HarnessError('BadArgument', '--port takes a whole number from 0 to 65535.');
}

function doorOf(services: Services, { workspace, selector }: HttpOptions): Door {
  return {
    workspace,
    files: workspaceFiles(workspace, services.paths),
    async open(name, io) {
      const agent = { identity: randomUUID(), name: inertLine(name, 60), via: 'mcp-http' as const, task: '', step: '' };
      const session = services.use(dispatcher).session({ agent, selector, ...io });
      return {
        call: (call, args, signal) => untilHangUp(signal, (life) => session.call(call, args, { signal: life })),
        typescript: (script, signal) =>
          untilHangUp(signal, (life) => runScript(services, session, script, { signal: life, io })),
        closed: services.closing,
        close: () => void session.close(),
      };
    },
  };
}

/** Why a request is turned away, if it is. A name that we were not given means DNS rebinding; an Origin, a web page. */
function refusalOf({ headers }: IncomingMessage, options: HttpOptions): [status: number, text: string] | undefined {
  const name = URL.parse(`http://${headers.host}`)?.hostname.replace(/^\[|\]$/g, '') ?? '';
  const known = ['localhost', options.host, hostname()].map((allowed) => allowed.toLowerCase());
  if (!isIP(name) && !known.includes(name))
    return [403, 'This Host is not served. Use the address given to --host, or an IP address.'];
  if (headers.origin !== undefined && URL.parse(headers.origin)?.host !== headers.host)
    return [403, 'This Origin is not served.'];
  const token = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (!timingSafeEqual(digest(token), digest(options.token ?? '')))
    return [401, 'Send the token as "Authorization: Bearer TOKEN".'];
  return undefined;
}

/** Streamable HTTP at /mcp, and SSE for older clients at /sse. Gives the address that it listens on. */
export async function serveMcpOverHttp(services: Services, options: HttpOptions): Promise<string> {
  checkHttpOptions(options);
  const door = doorOf(services, options);
  /** In the order of their last use. */
  const clients = new Map<string, Client>();

  function use(id: string, client: Client, response: ServerResponse): void {
    clients.delete(id);
    clients.set(id, client);
    client.open++;
    response.once('close', () => {
      client.open--;
      if (clients.has(id)) client.idle.refresh();
    });
  }

  /** Most clients leave without ending their session, so the one that has been quiet longest gives way. */
  async function makeRoom(): Promise<boolean> {
    if (clients.size >= MAX_CLIENTS) await [...clients.values()].find(({ open }) => open === 0)?.transport.close();
    return clients.size < MAX_CLIENTS;
  }

  async function admit(id: string, transport: Transport, response: ServerResponse): Promise<void> {
    const idle = setTimeout(() => client.open === 0 && transport.close(), IDLE_MS).unref();
    const client: Client = { transport, idle, open: 0 };
    use(id, client, response);
    transport.onclose = () => {
      clearTimeout(idle);
      clients.delete(id);
    };
    await createMcpServer(door).connect(transport);
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const refuse = (status: number, error: string) =>
      response
        .writeHead(status, {
          'Content-Type': 'application/json',
          ...(status === 401 && { 'WWW-Authenticate': 'Bearer' }),
        })
        .end(JSON.stringify({ error }));
    const refusal = refusalOf(request, options);
    if (refusal) return refuse(...refusal);
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    const id = searchParams.get('sessionId') ?? request.headers['mcp-session-id']?.toString();
    const client = clients.get(id ?? '');
    if (id && client) use(id, client, response);
    const known = client?.transport;
    if (known instanceof SSEServerTransport) return known.handlePostMessage(request, response);
    if (known) return watchingHangUp(response, () => known.handleRequest(request, response));
    if (id) return refuse(404, 'That session has ended. Initialize a new one.');
    const older = pathname === '/sse' && request.method === 'GET';
    if (!older && pathname !== '/mcp') return refuse(404, 'MCP is served at /mcp, and at /sse for older clients.');
    if (!(await makeRoom())) return refuse(503, `${MAX_CLIENTS} clients are connected already. Close one.`);
    if (older) {
      const transport = new SSEServerTransport('/messages', response);
      const beat = setInterval(() => response.writableEnded || response.write(':\n\n'), KEEP_ALIVE_MS);
      response.once('close', () => clearInterval(beat));
      return admit(transport.sessionId, transport, response);
    }
    const fresh = randomUUID();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => fresh });
    await admit(fresh, transport, response);
    await transport.handleRequest(request, response);
    return transport.sessionId ?? transport.close();
  }

  const server = createServer((request, response) => {
    route(request, response).catch(() => response.destroy());
  });
  await once(server.listen(options.port, options.host), 'listening').catch((error) => {
    throw new HarnessError(
      'SetupError',
      `Cannot listen on ${options.host}:${options.port} (${codeOf(error)}). Choose another --host or --port.`,
    );
  });
  services.closing.addEventListener('abort', () => {
    for (const { transport } of clients.values()) void transport.close();
    server.close();
    server.closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  return `http://${isIP(options.host) === 6 ? `[${options.host}]` : options.host}:${port}`;
}
