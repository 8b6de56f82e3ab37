import type { CallerIo } from '../calls/session.ts';
import { HarnessError } from '../common/errors.ts';
import { childOf } from '../common/time.ts';
import { createTurns } from '../common/turns.ts';
import type { Backend, Door } from './backend.ts';
import { Capture, exec } from './exec.ts';

type Progress = (message: string) => void;

/** One MCP client's line to the host. Requests run in the order sent, and a lost host is reached again on the next. */
export class Line {
  readonly #door: Door;
  readonly #clientName: () => string;
  readonly #inTurn = createTurns();
  #backend: Backend | undefined;
  #current: { capture: Capture; progress: Progress } | undefined;
  /** The phone that the client chose, which a new connection must choose again. */
  #chosen: Record<string, unknown> | undefined;
  #closed = false;

  constructor(door: Door, clientName: () => string) {
    this.#door = door;
    this.#clientName = clientName;
  }

  call(name: string, args: Record<string, unknown>, signal: AbortSignal, progress: Progress): Promise<unknown> {
    return this.#run(signal, progress, name !== 'choose_phone', async (backend) => {
      const result = await backend.call(name, args, signal);
      if (name === 'choose_phone') this.#chosen = args;
      return result;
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
    keepChoice: boolean,
    work: (backend: Backend, capture: Capture) => Promise<T>,
  ): Promise<T> {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const capture = new Capture();
      this.#current = { capture, progress };
      try {
        return await work(await this.#open(keepChoice ? this.#chosen : undefined, signal), capture);
      } finally {
        this.#current = undefined;
      }
    });
  }

  async #open(chosen: Record<string, unknown> | undefined, signal: AbortSignal): Promise<Backend> {
    if (this.#backend && !this.#backend.closed.aborted) return this.#backend;
    const backend = await this.#door.open(this.#clientName(), this.#io());
    try {
      if (this.#closed) throw new HarnessError('Cancelled', 'The client went away.');
      if (chosen) await backend.call('choose_phone', chosen, signal);
    } catch (error) {
      backend.close();
      throw error;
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
