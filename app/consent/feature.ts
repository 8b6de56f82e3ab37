import { type Check, defineFeature } from '../common/feature.ts';
import type { Services } from '../common/services.ts';
import { presence } from '../host/presence.ts';
import { activity } from './activity.ts';
import { askHuman } from './ask-human.ts';
import { controls } from './controls.ts';
import { handovers } from './handovers.ts';
import { consentPanel } from './panel.ts';
import { modeNames, policy } from './policy.ts';
import { policyFile, policySetting } from './policy-file.ts';
import { thumbnails } from './thumbnails.ts';

async function checks(services: Services): Promise<Check[]> {
  const { stopped, paused } = services.use(controls).topic.getState();
  const { mode, damage } = services.use(policy).topic.getState();
  const file = services.use(policyFile).load();
  const { problem } = services.use(activity).topic.getState();
  const found: (Check | false | null | undefined | '')[] = [
    damage
      ? {
          name: 'Mode',
          status: 'fail',
          detail: damage,
          hint: 'Agents can only watch until you choose a mode in Settings.',
        }
      : { name: 'Mode', status: 'pass', detail: modeNames[mode] },
    (stopped || paused) && {
      name: 'agents',
      status: 'warn',
      detail: stopped ? 'stopped by the owner' : 'paused by the owner',
      hint: 'Press Resume in Phone Harness.',
      fix: { label: 'Resume', command: 'consent.resume' },
    },
    ...services
      .use(handovers)
      .topic.getState()
      .handovers.map(
        ({ phone }): Check => ({
          name: 'hand-over',
          status: 'warn',
          detail: `${phone.label} is handed to the owner`,
          hint: 'Press Done in the live view of Phone Harness.',
        }),
      ),
    file && { name: 'policy file', status: file.problem ? 'fail' : 'pass', detail: file.problem ?? file.path },
    problem && { name: 'activity log', status: 'warn', detail: problem },
  ];
  return found.filter((check) => typeof check === 'object' && check !== null);
}

function start(services: Services): void {
  // A damaged record of hand-overs stops agents, which must happen before the first is let in.
  services.use(handovers);
  void services.use(thumbnails).sweep();
  const file = services.use(policyFile);
  const problem = file.load()?.problem;
  if (problem) console.error(problem);
  const owner = services.use(presence);
  // An unanswered prompt comes up again with the first action that needs the file.
  const seek = () => owner.attached() && file.seekApproval().catch(() => {});
  owner.subscribe(seek);
  seek();
}

export const consent = defineFeature({
  name: 'consent',
  calls: [askHuman],
  settings: [policySetting],
  panel: consentPanel,
  checks,
  start,
});
