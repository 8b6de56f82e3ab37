import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Answer } from './iphone.ts';

export interface Received {
  /** The method and the path, and for an op its name: `POST /c/SECRET/op input.tap`. */
  line: string;
  headers: IncomingMessage['headers'];
  /** Parsed where it is JSON or a form. */
  body;
}

export interface Fault {
  on: RegExp;
  /** By default once. */
  times?: number;
  /** The request is carried out, and only its answer goes wrong. */
  done?: boolean;
  status?: number;
  /** A string is sent as HTML. */
  body?: object | string;
  headers?: Record<string, string>;
  /** In place of an answer. */
  connection?: 'cut' | 'silent';
}

/** A loopback server that keeps what it is sent, and goes wrong to order. */
export class FaultyServer {
  readonly requests: Received[] = [];
  faults: Fault[] = [];
  url = '';
  readonly #server;

  constructor(serve: (request: Received) => unknown) {
    this.#server = createServer((request, response) => void this.#handle(request, response, serve));
  }

  async listen(): Promise<void> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #handle(request: IncomingMessage, response: ServerResponse, serve: (request: Received) => unknown) {
    const bytes = await buffer(request);
    const type = request.method === 'PUT' ? '' : (request.headers['content-type'] ?? '');
    let body = bytes.length > 0 ? bytes : undefined;
    if (type.includes('json')) body = JSON.parse(String(bytes));
    if (type.includes('form') && bytes.length > 0) body = Object.fromEntries(new URLSearchParams(String(bytes)));
    const received = {
      line: [request.method, request.url, body?.op].filter(Boolean).join(' '),
      headers: request.headers,
      body,
    };
    this.requests.push(received);

    const fault = this.faults.find(({ on, times = 1 }) => times > 0 && on.test(received.line));
    if (fault) fault.times = (fault.times ?? 1) - 1;
    let answer: Partial<Fault> = {};
    try {
      if (!fault || fault.done) answer = { status: 200, body: await serve(received) };
    } catch (error) {
      if (!(error instanceof Answer)) throw error;
      answer = error;
    }
    if (fault?.connection === 'cut') request.socket.destroy();
    if (fault?.connection) return;
    const { status = 500, body: content } = fault ?? answer;
    const html = typeof content === 'string';
    response.writeHead(status, { 'content-type': html ? 'text/html' : 'application/json', ...fault?.headers });
    response.end(html ? content : JSON.stringify(content));
  }
}
