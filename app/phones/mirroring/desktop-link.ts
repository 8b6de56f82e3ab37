import type { Desktop, DesktopRequest, Gesture } from '../../../native/desktop/desktop.ts';
import { type ErrorRecord, fromErrorRecord, HarnessError } from '../../common/errors.ts';
import { builtEntry } from '../../common/package-files.ts';
import type { Child, Services } from '../../common/services.ts';

const ANSWER_MS = 30_000;
const IDLE_MS = 120_000;

interface Reply {
  id: number;
  value?: unknown;
  error?: ErrorRecord;
}

class Crash extends HarnessError {
  constructor() {
    super('PhoneError', 'The process that talks to iPhone Mirroring stopped. Look at the screen, then try again.');
  }
}

/** One child process, from its start to its exit. */
class Helper {
  ended = false;
  readonly #child: Child;
  readonly #waiting = new Map<number, (reply: Reply | undefined) => void>();
  #nextId = 0;
  #idle: NodeJS.Timeout | undefined;

  constructor(child: Child) {
    this.#child = child;
    child.onMessage((reply) => this.#waiting.get((reply as Reply).id)?.(reply as Reply));
    child.onExit(() => this.#abandon());
  }

  /** With a signal the child is told of the abort and still waited for, since it has keys to release first. */
  async ask(method: keyof Desktop, args: unknown[], limitMs = ANSWER_MS, signal?: AbortSignal): Promise<unknown> {
    const id = this.#nextId++;
    const send = (request: DesktopRequest) => this.#child.send(request);
    const cancel = () => send({ id, cancel: true });
    const hung = setTimeout(() => this.#abandon(), limitMs);
    clearTimeout(this.#idle);
    signal?.addEventListener('abort', cancel);
    const reply = await new Promise<Reply | undefined>((resolve) => {
      this.#waiting.set(id, resolve);
      send({ id, method, args });
    });
    signal?.removeEventListener('abort', cancel);
    clearTimeout(hung);
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) {
      clearTimeout(this.#idle);
      if (this.ended) this.#child.kill();
      else this.#idle = setTimeout(() => this.retire(), IDLE_MS).unref();
    }
    if (!reply) throw new Crash();
    if (reply.error) throw signal?.aborted ? signal.reason : fromErrorRecord(reply.error);
    return reply.value;
  }

  /** Ends the process once it has answered what it was asked. */
  retire(): void {
    if (this.ended) return;
    this.ended = true;
    clearTimeout(this.#idle);
    if (this.#waiting.size === 0) this.#child.kill();
  }

  #abandon(): void {
    this.ended = true;
    for (const resolve of this.#waiting.values()) resolve(undefined);
  }
}

/**
 * The desktop, served by child processes so that a crash in a native call cannot take the app down. Input and text
 * recognition each have their own: native calls block, and a tap that is held up turns into a long press.
 */
export function desktop({ shell, closing }: Services): Desktop & { renew(): void; close(): void } {
  const helpers = new Map<string, Helper>();
  function helper(job: 'look' | 'act' | 'read'): Helper {
    const known = helpers.get(job);
    if (known && !known.ended) return known;
    if (closing.aborted) throw new HarnessError('Cancelled', 'Phone Harness is stopping.');
    const started = new Helper(shell.startChild(builtEntry('desktop.child')));
    helpers.set(job, started);
    return started;
  }
  const forward = <M extends keyof Desktop>(method: M, job: Parameters<typeof helper>[0] = 'look') =>
    (async (...args: unknown[]) => helper(job).ask(method, args)) as Desktop[M];
  const letGo = forward('letGo', 'act');
  return {
    system: forward('system'),
    askFor: forward('askFor'),
    launch: forward('launch'),
    mirroringPid: forward('mirroringPid'),
    windows: forward('windows'),
    controls: forward('controls'),
    pressButton: forward('pressButton'),
    inputOwner: forward('inputOwner'),
    isActive: forward('isActive'),
    raise: forward('raise'),
    capture: forward('capture'),
    captureJpeg: forward('captureJpeg'),
    clipboard: forward('clipboard'),
    setClipboard: forward('setClipboard'),
    recognise: forward('recognise', 'read'),
    letGo,
    async play(gesture: Gesture, signal) {
      signal.throwIfAborted();
      const limitMs = gesture.steps.reduce((sum, step) => sum + step.pauseMs + 100, ANSWER_MS);
      try {
        await helper('act').ask('play', [gesture], limitMs, signal);
      } catch (error) {
        if (error instanceof Crash) await letGo(gesture).catch(console.error);
        throw error;
      }
    },
    /** macOS tells a process about Screen Recording once, so only a new one learns of a grant. */
    renew: () => helpers.get('look')?.retire(),
    close() {
      for (const running of helpers.values()) running.retire();
    },
  };
}
