import { createHash } from 'node:crypto';
import type { Action } from '../phones/actions.ts';
import type { Reading } from '../screen/model.ts';
import { timeless } from './judge/labels.ts';
import { partsOf, withoutReads } from './judge/shell.ts';
import type { Policy } from './policy.ts';

/** A rest this long ends a stretch of work. */
export const REST_MS = 10 * 60_000;
const MAX_REMEMBERED = 5000;

/** One agent's stretch of work. */
export class Stretch {
  #steps = 0;
  #lastStepAt = 0;
  readonly #seen = new Set<string>();
  /** How often each step has come round since the agent last did anything new. */
  readonly #repeats = new Map<string, number>();

  /** Counts a step, unless it is one too many. A read is no step. `screen` is what the step was taken on, where that was read. */
  take(action: Action, screen: Reading | undefined, limits: Policy): 'budget' | 'loop' | undefined {
    if (action.type === 'shell' && withoutReads(partsOf(action.command)).length === 0) return undefined;
    if (Date.now() - this.#lastStepAt > REST_MS) {
      this.extend('budget');
      this.extend('loop');
      this.#seen.clear();
    }
    if (this.#steps >= limits.stepBudget) return 'budget';
    if (screen && action.type !== 'pushFile') {
      const step = digestOf(action, screen);
      if (!this.#seen.has(step)) this.#repeats.clear();
      const times = this.#repeats.get(step) ?? 0;
      if (times >= limits.loopLimit) return 'loop';
      if (this.#seen.size >= MAX_REMEMBERED) this.#seen.clear();
      this.#seen.add(step);
      this.#repeats.set(step, times + 1);
    }
    this.#steps++;
    this.#lastStepAt = Date.now();
    return undefined;
  }

  extend(limit: 'budget' | 'loop'): void {
    if (limit === 'budget') this.#steps = 0;
    else this.#repeats.clear();
  }
}

function digestOf(action: Action, { elements }: Reading): string {
  const shown = elements.map(({ text, desc, checked, rect }) => `${text}|${desc}|${checked}|${Math.round(rect.top)}|`);
  return createHash('sha1')
    .update(JSON.stringify(action) + timeless(shown.join('')))
    .digest('base64');
}
