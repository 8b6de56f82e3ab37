import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { decode, encode } from '@msgpack/msgpack';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';
import type { ToHost, ToWindow } from '../common/bridge-messages.ts';
import { packageFile } from '../common/package-files.ts';
import type { Services } from '../common/services.ts';
import { connectWindow } from './owner-door.ts';

const REFUSED = 4401;
const MAX_MESSAGE_BYTES = 1024 * 1024;
const HEARTBEAT_MS = 15_000;

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Opener-Policy': 'same-origin',
};

/** Secrets are kept as hashes, so that looking one up leaks nothing through timing. */
const digest = (secret: string | null) =>
  createHash('sha256')
    .update(secret ?? '')
    .digest('hex');

function issue(into: Set<string>): string {
  const secret = randomBytes(24).toString('base64url');
  into.add(digest(secret));
  return secret;
}

export interface PageServer {
  /** A new link that opens the page once. */
  link(): string;
  close(): void;
}

/** Serves the renderer on loopback. A one-time link buys the page a token, which exists in memory alone. */
export async function startPageServer(services: Services): Promise<PageServer> {
  const links = new Set<string>();
  const tokens = new Set<string>();
  const files = sirv(packageFile('dist', 'renderer'), { dev: true });
  // Any loopback name and port, so that an SSH tunnel works; another name means DNS rebinding.
  const isLocal = ({ headers }: IncomingMessage) =>
    /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(headers.host ?? '');

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (isLocal(request)) files(request, response);
    else response.writeHead(403).end();
  });
  const sockets = new WebSocketServer({
    server,
    path: '/bridge',
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient: ({ req, origin }: { req: IncomingMessage; origin: string }) =>
      isLocal(req) && origin === `http://${req.headers.host}`,
  });

  sockets.on('connection', (socket, request) => {
    socket.on('error', () => socket.terminate());
    const query = new URL(request.url ?? '', 'http://localhost').searchParams;
    const send = (message: ToWindow) => socket.send(encode(message, { ignoreUndefined: true }));
    if (links.delete(digest(query.get('link')))) send({ type: 'item', id: 0, value: issue(tokens) });
    else if (!tokens.has(digest(query.get('token')))) return socket.close(REFUSED);
    const window = connectWindow(services, 'page', send);
    socket.on('close', window.close);
    socket.on('message', (data: Buffer) => {
      try {
        window.receive(decode(data) as ToHost);
      } catch {
        socket.terminate();
      }
    });
    dropWhenSilent(socket);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    link: () => `http://127.0.0.1:${port}/#link=${issue(links)}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close();
      server.closeAllConnections();
    },
  };
}

/** A page behind a dead tunnel must not go on counting as a person attached. */
function dropWhenSilent(socket: WebSocket): void {
  let heard = true;
  const timer = setInterval(() => {
    if (heard) socket.ping();
    else socket.terminate();
    heard = false;
  }, HEARTBEAT_MS).unref();
  socket.on('pong', () => {
    heard = true;
  });
  socket.on('close', () => clearInterval(timer));
}
