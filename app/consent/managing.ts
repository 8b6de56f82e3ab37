import type { CallContext } from '../calls/call.ts';
import { isError, messageOf } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { activity } from './activity.ts';
import { confirm } from './confirm.ts';
import { controls } from './controls.ts';
import { denial } from './denial.ts';
import { handovers } from './handovers.ts';
import { policy } from './policy.ts';
import { capitalised } from './wording.ts';

/** Why agents must change nothing just now, as a sentence. */
export function holdOn(services: Services): string | undefined {
  const { stopped, paused } = services.use(controls).topic.getState();
  if (stopped) return 'Agents are stopped.';
  if (paused) return 'Agents are paused.';
  return services.use(policy).current.mode === 'watch-only' ? 'Agents may only watch.' : undefined;
}

/** The same for one phone, which was handed over or has just been touched in the live view. */
export function inOwnersHands(services: Services, phoneId: string): string | undefined {
  const theirs =
    services.use(controls).topic.getState().touched.includes(phoneId) || services.use(handovers).on(phoneId);
  return theirs ? 'The phone is in its owner’s hands.' : undefined;
}

/** Runs a command's work and puts it in the activity log. `deed` is as in `sign out of the cloud`. */
export async function logged<T>({ services, caller }: CallContext, deed: string, work: () => T | Promise<T>) {
  const entry = { verdict: 'allow', summary: capitalised(deed), agent: caller.agent } as const;
  try {
    const result = await work();
    services.use(activity).record(entry);
    return result;
  } catch (error) {
    const outcome = isError(error, 'ConsentDenied') ? ({ verdict: 'refuse' } as const) : { failed: true };
    services.use(activity).record({ ...entry, ...outcome, remark: messageOf(error) });
    throw error;
  }
}

/**
 * For a command that changes something off the screen. Stop refuses it. Under Pause or watch-only it asks,
 * since the person types these commands too and nothing tells them from an agent.
 */
export async function managed<T>(context: CallContext, deed: string, work: () => T | Promise<T>, detail?: string) {
  const { services, caller, signal } = context;
  const { agent, notice } = caller;
  if (services.use(controls).stopped.aborted)
    return logged(context, deed, () => Promise.reject<T>(denial('stopped', deed)));
  const hold = holdOn(services);
  if (hold) {
    const sentence = `${hold} ${capitalised(deed)} all the same?`;
    await confirm(services, { kind: 'setting', sentence, detail, agent, signal, notice });
  }
  return logged(context, deed, work);
}
