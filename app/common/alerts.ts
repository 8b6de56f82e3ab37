import { inertLine } from './inert.ts';

type Alert = [title: string, body: string];

/** How long before a rented phone ends its owner is warned. */
export const ENDING_WARNING_MS = 2 * 60_000;

/** What a notification says, on the desktop and in a browser. It names no action, since a lock screen shows it to anyone. */
export const alerts = {
  prompt: (): Alert => ['An agent is waiting for you', 'If you do not answer, the answer is no.'],
  handover: (): Alert => [
    'An agent needs your help',
    'It has handed you the phone. Press Done when you have finished.',
  ],
  ending: (label: string, left: string): Alert => [
    `${inertLine(label, 60)} ends in ${left}`,
    'Finish what you are doing on it.',
  ],
};
