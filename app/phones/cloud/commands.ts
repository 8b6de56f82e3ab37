import type { CallContext } from '../../calls/call.ts';
import type { Confirmation } from '../../consent/gate.ts';
import { gate } from '../../consent/services.ts';

/** What the cloud's calls have in common: they are commands, not helpers in scripts. */
export const COMMAND = { effect: 'manage', helper: false } as const;

export const lines = (all: string[]) => all.join('\n');

export function askOwner(
  { services, caller, signal }: CallContext,
  kind: Confirmation['kind'],
  question: Pick<Confirmation, 'sentence' | 'detail'>,
): Promise<void> {
  return services.use(gate).confirm({ ...question, kind, agent: caller.agent, notice: caller.notice, signal });
}
