import type { ActivityEntry } from './activity.ts';

const ANSWERS: Record<NonNullable<ActivityEntry['answer']>, string> = {
  once: 'You allowed',
  grant: 'You allowed',
  'standing-grant': 'Allowed for now',
  'policy-file': 'Allowed by policy',
  deny: 'You denied',
  expired: 'No answer',
  'nobody-attached': 'Nobody to ask',
  'needs-consent': 'Skipped',
  'screen-changed': 'Screen changed',
  withdrawn: 'Withdrawn',
};
const VERDICTS: Partial<Record<ActivityEntry['verdict'], string>> = { ask: 'Asked', refuse: 'Refused' };

/** How an entry ended, in the words that the owner sees and so searches by. */
export function outcomeLabel({ failed, answer, verdict }: ActivityEntry): string | undefined {
  if (failed) return 'Failed';
  return answer ? ANSWERS[answer] : VERDICTS[verdict];
}
