import type { CallContext } from '../calls/call.ts';
import { type Step, sentenceOf } from './trace.ts';

const WITHOUT_CONTENT: Partial<Record<Step['do'], string>> = {
  type: 'Type text',
  set_clipboard: 'Copy text',
  open_url: 'Open a link',
  shell: 'Run a shell command',
};

/** A step as the agent's claim. That goes into the activity log, which holds no typed text. */
export const claimOfStep = (step: Step): string => WITHOUT_CONTENT[step.do] ?? sentenceOf(step);

/** Runs work that claims steps of its own. Left standing, its last would be shown as the reason for a later prompt. */
export async function keepingClaim<T>({ caller, claim }: CallContext, work: () => Promise<T>): Promise<T> {
  const { step } = caller.agent;
  try {
    return await work();
  } finally {
    claim({ step });
  }
}
