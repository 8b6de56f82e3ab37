import { inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { childOf } from '../common/time.ts';
import { activity } from './activity.ts';
import { controls } from './controls.ts';
import { denial } from './denial.ts';
import { type Answer, prompts, type Question } from './prompts.ts';

interface Asking {
  signal: AbortSignal;
  notice?(line: string): void;
  /** It is asked even while agents are stopped. A new Stop still ends it. */
  despiteStop?: boolean;
}

/** Throws unless the answer is a yes. `what` is the thing that is then not done. */
export function insist({ choice, note }: Answer, what: string, asked?: string): 'once' | 'grant' {
  if (choice === 'once' || choice === 'grant') return choice;
  throw denial(choice === 'deny' ? 'denied' : choice, what, note, asked);
}

/** Asks the owner about something off the screen, and records the answer. A no is thrown. */
export async function confirm(services: Services, { signal, notice, despiteStop, ...question }: Question & Asking) {
  const { kind, agent, phone } = question;
  const sentence = inertLine(question.sentence, 500);
  const entry = { verdict: 'ask', summary: sentence, kind, agent, phone } as const;
  const stopped = agent && services.use(controls).stopped;
  const waiting = childOf(signal, services.closing, despiteStop && stopped?.aborted ? undefined : stopped);
  const answer = await services
    .use(prompts)
    .ask({ ...question, sentence }, waiting.signal, notice)
    .catch((error) => {
      services.use(activity).record({ ...entry, answer: 'withdrawn' });
      throw error;
    })
    .finally(waiting.detach);
  services.use(activity).record({ ...entry, answer: answer.choice, remark: answer.note });
  return insist(answer, 'get a yes', sentence);
}
