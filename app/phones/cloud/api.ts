import { z } from 'zod';
import type { Services } from '../../common/services.ts';
import { exchange, parsed, patiently } from './http.ts';
import { refusalError } from './refusals.ts';
import { pace } from './settings.ts';
import { accountShape, sessionShape } from './shapes.ts';

/** Gives the token to send. With `refused`, it gives a newer one, or undefined if there is none. */
export type Bearer = (refused?: string) => Promise<string | undefined>;

interface Options {
  json?: object;
  headers?: Record<string, string>;
}

/** The account's side of the service. Reads are repeated through a passing fault, and nothing else is. */
export class Api {
  readonly address: string;
  readonly #bearer: Bearer;
  readonly #services: Services;

  constructor(services: Services, address: string, bearer: Bearer) {
    this.#services = services;
    this.address = address;
    this.#bearer = bearer;
  }

  me(signal: AbortSignal) {
    return this.request('GET', '/me', accountShape, signal);
  }

  sessions(signal: AbortSignal) {
    return this.request('GET', '/sessions', z.array(sessionShape), signal);
  }

  session(sid: string, signal: AbortSignal) {
    return this.request('GET', `/sessions/${sid}`, sessionShape, signal);
  }

  async request<T>(method: string, path: string, shape: z.ZodType<T>, signal: AbortSignal, options?: Options) {
    const { requestMs, retryMs } = this.#services.use(pace);
    const send = (bearer: string | undefined) => {
      const request = { method, url: this.address + path, bearer, timeoutMs: requestMs, ...options };
      return method === 'GET' ? patiently(request, retryMs, signal) : exchange(request, signal);
    };
    const token = await this.#bearer();
    let reply = await send(token);
    // A token can be refused before its time, and the refused request has done nothing.
    const newer = reply.status === 401 && (await this.#bearer(token));
    if (newer) reply = await send(newer);
    if (!reply.ok) throw refusalError(reply, this.address);
    return parsed(shape, reply.body);
  }
}
