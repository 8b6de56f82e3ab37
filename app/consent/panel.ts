import { z } from 'zod';
import { HarnessError } from '../common/errors.ts';
import { command } from '../common/panel.ts';
import type { Services } from '../common/services.ts';
import { activity, activityQuery } from './activity.ts';
import { approvals } from './approvals.ts';
import { controls } from './controls.ts';
import { grants } from './grants.ts';
import { handovers } from './handovers.ts';
import { lastingApprovals } from './lasting.ts';
import { describeChange, policy, policyFields } from './policy.ts';
import { prompts } from './prompts.ts';
import { thumbnails } from './thumbnails.ts';

const none = z.object({});
const note = z.string().max(2000).optional();

export function consentPanel(services: Services) {
  const log = services.use(activity);
  const owned = (summary: string) => void log.record({ verdict: 'owner', summary });
  return {
    topics: {
      'consent.prompts': services.use(prompts).topic,
      'consent.controls': services.use(controls).topic,
      'consent.policy': services.use(policy).topic,
      'consent.grants': services.use(grants).topic,
      'consent.lasting': services.use(lastingApprovals),
      'consent.handovers': services.use(handovers).topic,
      'activity.latest': log.topic,
    },
    commands: {
      /** False when the answer did not count. */
      'consent.answer': command(
        z.object({ id: z.string(), choice: z.enum(['once', 'grant', 'deny']), note }),
        (answer, { role }) => {
          if (role !== 'consent' && role !== 'page') {
            throw new HarnessError('BadArgument', 'Only the consent window can answer a prompt.');
          }
          return services.use(prompts).answer(answer.id, answer.choice, answer.note);
        },
      ),
      'consent.stop': command(none, () => {
        try {
          services.use(controls).stop();
        } finally {
          services.use(grants).revoke();
          services.use(handovers).forget();
          owned('Stopped all agents');
        }
      }),
      'consent.pause': command(none, () => {
        services.use(controls).pause();
        owned('Paused all agents');
      }),
      'consent.resume': command(none, () => {
        services.use(controls).resume();
        owned('Resumed agents');
      }),
      'consent.setPolicy': command(policyFields.partial(), async (change) => {
        services.use(policy).change(change);
        if (change.mode) services.use(grants).revoke();
        owned(`Changed the policy: ${describeChange(change)}`);
        await services.use(thumbnails).sweep();
      }),
      /** With no id, every grant and every lasting approval. */
      'consent.revoke': command(z.object({ id: z.string().optional() }), ({ id }) => {
        services.use(grants).revoke(id);
        if (id === undefined) services.use(approvals).forget();
        owned(id ? 'Revoked a standing grant' : 'Revoked all standing grants and lasting approvals');
      }),
      'consent.withdraw': command(z.object({ name: z.string().min(1).max(200) }), ({ name }) => {
        services.use(approvals).forget(name);
        owned(`Revoked the lasting approval of ${name}`);
      }),
      /** Ends a hand-over. `done: false` tells the agent that the person declined. */
      'consent.handBack': command(z.object({ id: z.string(), done: z.boolean(), note }), (end) => {
        const handover = services.use(handovers).finish(end.id, end.done, end.note);
        if (!handover) return;
        services.use(controls).ownerLetGo(handover.phone.id);
        const summary = `${end.done ? 'Finished' : 'Declined'} what the agent asked for: ${handover.reason}`;
        log.record({ verdict: 'owner', summary, agent: handover.agent, phone: handover.phone });
      }),
      'activity.search': command(activityQuery, (query) => log.search(query)),
      /** A JPEG, or null. */
      'activity.thumbnail': command(z.object({ id: z.uuid() }), ({ id }) => services.use(thumbnails).read(id)),
      'activity.clear': command(none, () => log.clear()),
    },
  };
}
