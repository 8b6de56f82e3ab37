import type { CallerIo } from '../calls/session.ts';
import { HarnessError } from '../common/errors.ts';
import { childOf } from '../common/time.ts';
import { createTurns } from '../common/turns.ts';
import type { Backend, Door } from './backend.ts';
import { Capture, exec } from './exec.ts';

type Progress = (message: string) => void;

const NEED_NO_PHONE = ['choose_phone', 'list_phones'];

/** One MCP client's line to the host. Requests run in the order sent, and a lost host is reached again on the next. */
export class Line {
  readonly #door: Door;
  readonly #clientName: () => string;
  readonly #inTurn = createTurns();
  #backend: Backend | undefined;
  #current: { capture: Capture; progress: Progress } | undefined;
  /** The phone that the client chose, and the connection that knows of it. A new one must be told before it acts. */
  #choice: { args: Record<string, unknown>; on: Backend } | undefined;
  #closed = false;

  constructor(door: Door, clientName: () => string) {
    this.#door = door;
    this.#clientName = clientName;
  }

  call(name: string, args: Record<string, unknown>, signal: AbortSignal, progress: Progress): Promise<unknown> {
    return this.#run(signal, progress, !NEED_NO_PHONE.includes(name), async (backend, capture) => {
      const result = await backend.call(name, args, signal);
      if (name === 'choose_phone') this.#choice = { args, on: backend };
      // Few clients show progress to the model, and a notice such as a rented phone's last minutes is meant for it.
      const notices = capture.errors.trim();
      return notices && result?.constructor === Object ? { ...result, notices } : result;
    });
  }

  exec(args: unknown, signal: AbortSignal, progress: Progress) {
    return this.#run(signal, progress, true, (backend, capture) => {
      const life = childOf(signal, capture.overflow.signal);
      return exec(backend, this.#door.workspace, args, capture, life.signal).finally(life.detach);
    });
  }

  close(): void {
    this.#closed = true;
    this.#backend?.close();
  }

  #run<T>(
    signal: AbortSignal,
    progress: Progress,
    needsPhone: boolean,
    work: (backend: Backend, capture: Capture) => Promise<T>,
  ): Promise<T> {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const capture = new Capture();
      this.#current = { capture, progress };
      try {
        const backend = await this.#open();
        if (needsPhone && this.#choice && this.#choice.on !== backend) {
          await backend.call('choose_phone', this.#choice.args, signal);
          this.#choice.on = backend;
        }
        return await work(backend, capture);
      } finally {
        this.#current = undefined;
      }
    });
  }

  async #open(): Promise<Backend> {
    if (this.#backend && !this.#backend.closed.aborted) return this.#backend;
    const backend = await this.#door.open(this.#clientName(), this.#io());
    if (this.#closed) {
      backend.close();
      throw new HarnessError('Cancelled', 'The client went away.');
    }
    this.#backend = backend;
    return backend;
  }

  #io(): CallerIo {
    const { files } = this.#door;
    return {
      print: (text) => this.#current?.capture.stdout(text),
      notice: (line) => {
        this.#current?.capture.stderr(`${line}\n`);
        this.#current?.progress(line);
      },
      saveFile: async (file) => {
        const path = await files.saveFile(file);
        this.#current?.capture.saved.push(path);
        return path;
      },
      readFile: files.readFile,
      input: async () => null,
    };
  }
}
