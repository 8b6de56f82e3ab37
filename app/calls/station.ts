import { HarnessError } from '../common/errors.ts';
import { createTurns } from '../common/turns.ts';
import type { Action, ActionResult, ActionType } from '../phones/actions.ts';
import type { Phone } from '../phones/phone.ts';
import type { Screen } from '../screen/screen.ts';
import { pointsOf } from './aim.ts';
import { Lease, type LeaseLimits } from './leases.ts';
import { opOfAction, unsupported } from './ops.ts';
import type { Session } from './session.ts';

/** One phone in use: who holds it, and the only code that calls its hands. */
export class Station {
  phone: Phone;
  screen: Screen;
  readonly lease: Lease<Session>;
  /** Agents' actions are judged and sent one at a time, so that none changes the screen under another's verdict. */
  readonly inTurn = createTurns();
  /** `performance.now()` when the last action ended. */
  lastActionAt = 0;
  lastAction: ActionType | undefined;
  /** The id of the session that last had its turn. */
  lastSession: string | undefined;
  readonly #oneGesture = createTurns();
  #inUse = false;

  constructor(phone: Phone, screen: Screen, limits: LeaseLimits, changed: () => void) {
    this.phone = phone;
    this.screen = screen;
    this.lease = new Lease(limits, () => {
      const inUse = this.lease.holder !== undefined;
      if (inUse !== this.#inUse) this.phone.inUse?.(inUse);
      this.#inUse = inUse;
      changed();
    });
  }

  async vet(action: Action, signal: AbortSignal): Promise<void> {
    if (!this.phone.hands[action.type]) throw unsupported(this.phone, opOfAction[action.type]);
    await this.phone.vet?.(action, signal);
  }

  /** Sends an action that has passed the gate, or that the owner made. */
  perform<T extends ActionType>(action: Action<T>, signal: AbortSignal): Promise<ActionResult<T>> {
    const { type } = action as Action;
    return this.#oneGesture(async () => {
      signal.throwIfAborted();
      const hands = this.phone.hands as Record<ActionType, (action: unknown, signal: AbortSignal) => Promise<unknown>>;
      try {
        return (await hands[type](action, signal)) as ActionResult<T>;
      } catch (error) {
        throw signal.aborted && !(error instanceof HarnessError) ? signal.reason : error;
      } finally {
        this.lastActionAt = performance.now();
        this.lastAction = type;
        const done = action as Action;
        this.screen.touched(type, { point: pointsOf(done)[0], app: done.type === 'launch' ? done.app : undefined });
      }
    });
  }
}
