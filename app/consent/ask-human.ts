import { z } from 'zod';
import { defineCall } from '../calls/call.ts';
import { childOf } from '../common/time.ts';
import { presence } from '../host/presence.ts';
import { phones } from '../phones/phones.ts';
import { activity } from './activity.ts';
import { controls } from './controls.ts';
import { denial } from './denial.ts';
import { handovers } from './handovers.ts';
import { PATIENCE_MS } from './prompts.ts';

const WHAT = 'hand the controls over';

export const askHuman = defineCall({
  name: 'ask_human',
  description:
    'Hands the phone to its owner for what agents may not do, such as a password. While `done` is false, repeat the same call.',
  args: z.object({
    reason: z.string().trim().min(1).max(2000),
    timeout: z
      .number()
      .min(0)
      .max(3600)
      .default(PATIENCE_MS / 1000),
  }),
  result: z.object({ done: z.boolean(), note: z.string().nullable() }),
  effect: 'manage',
  mcp: { tool: 'phone_ask_human' },
  // It takes no lease and passes no `admit`, since a hand-over shuts every agent out, this one too.
  async run({ services, caller, signal }, { reason, timeout }) {
    const { stopped } = services.use(controls);
    stopped.throwIfAborted();
    const { agent } = caller;
    const { info: phone } = await services.use(phones).open(caller.selector, signal);
    const all = services.use(handovers);
    let handover = all.resume(agent, phone.id, reason, signal);
    if (!handover) {
      const attached = services.use(presence).attached();
      const summary = `Ask for your help: ${reason}`;
      const answer = attached ? undefined : 'nobody-attached';
      services.use(activity).record({ verdict: attached ? 'allow' : 'ask', answer, summary, agent, phone });
      if (!attached) throw denial('nobody-attached', WHAT);
      handover = all.begin(agent, phone, reason, signal);
      services.shell.showWindow?.();
    }
    caller.notice('Waiting for the owner to finish on the phone and press Done…');
    const waiting = childOf(signal, stopped);
    const outcome = await all.outcome(handover.id, waiting.signal, timeout * 1000).finally(waiting.detach);
    if (outcome && !outcome.done) throw denial('denied', WHAT, outcome.note);
    return { done: outcome !== undefined, note: outcome?.note ?? null };
  },
});
