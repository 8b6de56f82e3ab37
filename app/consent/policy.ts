import { join } from 'node:path';
import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import type { Services } from '../common/services.ts';
import { JsonFile } from '../store/json-file.ts';

export const policyFields = z.object({
  /** Ask before risky actions; ask before every script as well; or let agents look and nothing else. */
  mode: z.enum(['ask-risky', 'ask-scripts', 'watch-only']),
  /** Each is an app's id or its name. */
  blockedApps: z.array(z.string().trim().min(1).max(200)).max(500),
  /** Masks email addresses and phone numbers in what agents read. Logs and traces always have them masked. */
  maskContacts: z.boolean(),
  /** How long the activity log keeps pictures. 0 keeps none. */
  thumbnailDays: z.number().int().min(0).max(30),
  /** Actions that an agent may take in one stretch of work before the owner is asked. */
  stepBudget: z.number().int().min(5).max(100_000),
  /** How often an agent may do the same thing on the same screen before the owner is asked. */
  loopLimit: z.number().int().min(3).max(1000),
});

export type Policy = z.output<typeof policyFields>;

export const modeNames: Record<Policy['mode'], string> = {
  'ask-risky': 'you are asked before risky actions',
  'ask-scripts': 'you are asked before every script',
  'watch-only': 'agents can only watch',
};

/** A change, in words for the activity log. */
export function describeChange({
  mode,
  blockedApps,
  maskContacts,
  thumbnailDays,
  stepBudget,
  loopLimit,
}: Partial<Policy>) {
  const said = [
    mode && modeNames[mode],
    blockedApps && `blocked apps are ${blockedApps.join(', ') || 'none'}`,
    maskContacts !== undefined && `contact details are ${maskContacts ? 'hidden from' : 'shown to'} agents`,
    thumbnailDays !== undefined && `days that pictures are kept: ${thumbnailDays}`,
    stepBudget && `agents may take ${stepBudget} steps at a stretch`,
    loopLimit && `agents may repeat a step ${loopLimit} times`,
  ];
  return said.filter(Boolean).join('; ');
}

const defaults: Policy = {
  mode: 'ask-risky',
  blockedApps: [],
  maskContacts: false,
  thumbnailDays: 2,
  stepBudget: 1500,
  loopLimit: 15,
};

/** The owner's choices. They lie apart from `config.json`, which agents can write with `config set`. */
class OwnerPolicy {
  /** `damage` says why the saved policy could not be read. Until the owner saves one again, agents can only watch. */
  readonly topic;
  readonly #file;

  constructor({ paths }: Services) {
    this.#file = new JsonFile(join(paths.config, 'consent.json'), {
      schema: policyFields.partial().loose(),
      whenDamaged: { mode: 'watch-only', maskContacts: true },
    });
    this.topic = createStore(() => this.#load());
  }

  get current(): Policy {
    return this.topic.getState();
  }

  change(change: Partial<Policy>): void {
    const given = Object.entries(change).filter(([, value]) => value !== undefined);
    this.#file.update((draft) => Object.assign(draft, Object.fromEntries(given)));
    this.topic.setState(this.#load());
  }

  #load(): Policy & { damage: string | null } {
    return { ...policyFields.parse({ ...defaults, ...this.#file.read() }), damage: this.#file.damage ?? null };
  }
}

export const policy = (services: Services) => new OwnerPolicy(services);
