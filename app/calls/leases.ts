import { HarnessError } from '../common/errors.ts';
import { abortable, withDeadline } from '../common/time.ts';

export interface LeaseLimits {
  /** How long a holder with no call running keeps the phone. */
  idleMs: number;
  /** How long a caller waits for its turn. */
  waitMs: number;
}

interface Waiter<Holder> {
  holder: Holder;
  admit(): void;
}

/** Whose turn it is on one phone. Others wait in order, and an idle holder loses its turn. */
export class Lease<Holder> {
  holder: Holder | undefined;
  #waiters: Waiter<Holder>[] = [];
  #running = 0;
  /** Rises with each change of holder, so that a call which outlives its turn cannot count against the next. */
  #turn = 0;
  #idle: NodeJS.Timeout | undefined;
  readonly #limits: LeaseLimits;
  readonly #changed: () => void;

  constructor(limits: LeaseLimits, changed: () => void) {
    this.#limits = limits;
    this.#changed = changed;
  }

  get queue(): Holder[] {
    return [...new Set(this.#waiters.map((waiter) => waiter.holder))];
  }

  /** Waits for the holder's turn, and gives the function that marks the end of its call. */
  async enter(holder: Holder, signal: AbortSignal, onWait: (current: Holder) => void): Promise<() => void> {
    if (this.holder === undefined) this.#handTo(holder);
    while (this.holder !== holder) {
      if (this.holder === undefined) this.#handTo(holder);
      else await this.#wait(holder, signal, onWait, this.holder);
    }
    clearTimeout(this.#idle);
    this.#running++;
    const turn = this.#turn;
    return () => {
      if (turn === this.#turn && --this.#running === 0) this.#lapseWhenIdle();
    };
  }

  release(holder: Holder): void {
    if (this.holder === holder) this.#handTo(this.#waiters[0]?.holder);
  }

  async #wait(holder: Holder, signal: AbortSignal, onWait: (current: Holder) => void, current: Holder): Promise<void> {
    const waiter: Waiter<Holder> = { holder, admit() {} };
    const admitted = new Promise<void>((resolve) => {
      waiter.admit = resolve;
    });
    this.#waiters.push(waiter);
    this.#changed();
    onWait(current);
    const busy = () =>
      new HarnessError(
        'PhoneBusy',
        `Another agent has held this phone for the ${Math.round(this.#limits.waitMs / 1000)} s that this one waited. Try again later, or use another phone.`,
      );
    try {
      await withDeadline(signal, this.#limits.waitMs, busy, (waiting) => abortable(admitted, waiting));
    } finally {
      this.#waiters = this.#waiters.filter((other) => other !== waiter);
      this.#changed();
    }
  }

  #handTo(holder: Holder | undefined): void {
    this.holder = holder;
    this.#turn++;
    this.#running = 0;
    for (const waiter of this.#waiters) if (waiter.holder === holder) waiter.admit();
    this.#waiters = this.#waiters.filter((waiter) => waiter.holder !== holder);
    this.#lapseWhenIdle();
    this.#changed();
  }

  #lapseWhenIdle(): void {
    clearTimeout(this.#idle);
    const { holder } = this;
    if (holder !== undefined) this.#idle = setTimeout(() => this.release(holder), this.#limits.idleMs).unref();
  }
}
