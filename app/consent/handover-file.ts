import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../common/errors.ts';
import type { Services } from '../common/services.ts';
import { maskForStorage } from '../screen/secret-text.ts';
import { JsonFile } from '../store/json-file.ts';
import { controls } from './controls.ts';
import type { Handover } from './handovers.ts';

const stored = z.looseObject({
  id: z.string(),
  phone: z.object({ id: z.string(), label: z.string() }),
  agentName: z.string(),
  reason: z.string(),
  since: z.number(),
});
const schema = z.looseObject({ open: z.array(stored).default([]) });

/** The open hand-overs on disk, so that restarting the host ends none. */
export function handoverFile(services: Services) {
  const file = new JsonFile(join(services.paths.state, 'handovers.json'), { schema, whenDamaged: {} });

  /** A full disk must keep neither a hand-over from holding in this host, nor Done from ending it. */
  function tolerating(write: () => void): void {
    try {
      write();
    } catch (error) {
      console.error(messageOf(error));
    }
  }

  return {
    /** Identities end with their host, so these belong to no agent. */
    load(): Handover[] {
      const { open } = file.read();
      if (file.damage) {
        // The person may be using any phone, and Stop is a hold that they can see and lift.
        tolerating(() => {
          services.use(controls).stop();
          file.update(() => {});
        });
      }
      return open.map(({ id, phone, agentName, reason, since }) => {
        const agent = { identity: '', name: agentName, via: 'cli' as const, task: '', step: '' };
        return { id, phone, agent, reason, since };
      });
    },
    save(handovers: Handover[]): void {
      const open = handovers.map(({ agent, reason, ...rest }) => ({
        ...rest,
        agentName: agent.name,
        reason: maskForStorage(reason),
      }));
      tolerating(() => {
        if (open.length + file.read().open.length > 0) file.update((draft) => Object.assign(draft, { open }));
      });
    },
  };
}
