import { z } from 'zod';
import { HarnessError, isError } from '../../common/errors.ts';
import { responseText } from '../../common/http-body.ts';
import { inertLine } from '../../common/inert.ts';
import { abortable, withDeadline } from '../../common/time.ts';

const ANSWER_MS = 30_000;

const SESSION_SETTINGS = {
  // We watch the screen come to rest ourselves; its own waits cost up to twelve seconds on a screen that animates.
  waitForIdleTimeout: 0,
  animationCoolOffTimeout: 0,
  shouldUseCompactResponses: false,
  elementResponseAttributes: 'rect',
  mjpegServerFramerate: 20,
  mjpegScalingFactor: 50,
  mjpegServerScreenshotQuality: 60,
  mjpegFixOrientation: true,
};

const failure = z.object({ error: z.string(), message: z.string().default('') });

interface Request<T> {
  /** A body makes it a POST. */
  body?: object;
  reply: z.ZodType<T>;
  /** How long the phone needs for the action itself. */
  takesMs?: number;
}

/** Whether the error is WebDriverAgent's answer of this W3C code, such as `no such element`. */
export const answered = (error: unknown, code: string) => isError(error) && error.data.wda_error === code;

export const ignored = z.unknown();

/** The address without a closing slash; a bare `host:port` means http. */
export function parseAddress(text: string): string {
  // A word before a colon is a scheme, unless a port follows.
  const whole = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(text.trim()) ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new HarnessError(
      'BadArgument',
      "That is not WebDriverAgent's address. Give one such as http://127.0.0.1:8100, with no password or query in it.",
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function valueIn(text: string): unknown {
  try {
    return JSON.parse(text).value;
  } catch {
    return undefined;
  }
}

/** WebDriverAgent's HTTP interface. A request whose outcome is unknown is never sent again. */
export class WdaClient {
  readonly address: string;
  readonly #closing: AbortSignal;
  #session: Promise<string> | undefined;

  constructor(address: string, closing: AbortSignal) {
    this.address = address;
    this.#closing = closing;
  }

  /** For the routes that need no session, and so disturb no other client's. */
  async plain<T>(path: string, { body, reply, takesMs = 0 }: Request<T>, signal: AbortSignal): Promise<T> {
    const late = () =>
      new HarnessError(
        'ActionTimeoutError',
        'WebDriverAgent did not answer in time. Look at the phone before you try again.',
      );
    const text = await withDeadline(signal, ANSWER_MS + takesMs, late, async (limited) => {
      try {
        const post = body && {
          method: 'POST',
          body: JSON.stringify(body),
          headers: { 'content-type': 'application/json' },
        };
        // The owner approved this address, not whichever it points to.
        const response = await fetch(this.address + path, { ...post, redirect: 'manual', signal: limited });
        return await responseText(response, 'WebDriverAgent');
      } catch (error) {
        limited.throwIfAborted();
        if (isError(error)) throw error;
        throw new HarnessError(
          'DeviceDisconnectedError',
          `WebDriverAgent does not answer at ${this.address}. Ask the owner to start it on the iPhone, and to check the cable or Wi-Fi.`,
          { state: 'no-device', detail: `no answer from ${this.address}` },
        );
      }
    });
    const value = valueIn(text);
    const { data: refused } = failure.safeParse(value);
    if (refused) {
      const message = `WebDriverAgent refused: ${inertLine(refused.message || refused.error, 300)}`;
      throw new HarnessError('PhoneError', message, { wda_error: refused.error });
    }
    const parsed = reply.safeParse(value);
    if (parsed.success && value !== undefined) return parsed.data;
    throw new HarnessError(
      'PhoneError',
      `What answers at ${this.address} does not speak WebDriverAgent. Check the address.`,
    );
  }

  /** The phone has one session at a time, and loses it on a restart. A request refused for that has done nothing. */
  async send<T>(path: string, request: Request<T>, signal: AbortSignal): Promise<T> {
    for (let renewed = false; ; renewed = true) {
      this.#session ??= this.#open();
      const session = this.#session;
      try {
        return await this.plain(`/session/${await abortable(session, signal)}${path}`, request, signal);
      } catch (error) {
        if (renewed || !answered(error, 'invalid session id')) throw error;
        if (this.#session === session) this.#session = undefined;
      }
    }
  }

  async post(path: string, body: object, signal: AbortSignal, takesMs = 0): Promise<void> {
    await this.send(path, { body, reply: ignored, takesMs }, signal);
  }

  async #open(): Promise<string> {
    try {
      const reply = z.object({ sessionId: z.string().regex(/^[\w-]+$/) });
      const body = { capabilities: { alwaysMatch: {} } };
      const { sessionId } = await this.plain('/session', { body, reply }, this.#closing);
      const settings = { body: { settings: SESSION_SETTINGS }, reply: ignored };
      await this.plain(`/session/${sessionId}/appium/settings`, settings, this.#closing);
      return sessionId;
    } catch (error) {
      this.#session = undefined;
      throw error;
    }
  }
}
