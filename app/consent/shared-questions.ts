import type { Services } from '../common/services.ts';
import { abortable, type ChildController, childOf } from '../common/time.ts';
import { settings } from '../store/settings.ts';
import { confirm } from './confirm.ts';
import { controls } from './controls.ts';
import type { Question } from './prompts.ts';

interface Shared {
  answered: Promise<unknown>;
  life: ChildController;
  waiting: number;
}

/** Questions that several callers may wait on at once. One goes when its last caller does, and on Stop. */
export function sharedQuestions(services: Services) {
  const open = new Map<string, Shared>();

  function begin(question: Question): Shared {
    const { stopped } = services.use(controls);
    // What the owner does in their own window after Stop may still need an answer.
    const life = childOf(stopped.aborted ? undefined : stopped);
    const agent = stopped.aborted ? undefined : question.agent;
    return { life, waiting: 0, answered: confirm(services, { ...question, agent, signal: life.signal }) };
  }

  return {
    /** A no is thrown. */
    async ask(key: string, question: Question, signal: AbortSignal): Promise<void> {
      signal.throwIfAborted();
      if (services.use(settings).inCall) services.use(controls).stopped.throwIfAborted();
      const shared = open.get(key) ?? begin(question);
      open.set(key, shared);
      shared.waiting++;
      try {
        await abortable(shared.answered, signal);
      } finally {
        if (--shared.waiting === 0) {
          open.delete(key);
          shared.life.abort(signal.reason);
          shared.life.detach();
        }
      }
    },
  };
}
