import { HarnessError } from '../common/errors.ts';
import type { DenialReason } from './gate.ts';

const explanations: Record<Exclude<DenialReason, 'refused'>, string> = {
  denied: 'The owner said no. Do not try another way; tell them what is left undone.',
  expired: 'The owner did not answer in time. Ask them to watch for the prompt, then try again.',
  'nobody-attached':
    'It needs the owner’s approval and nobody is attached. Ask them to run `phone-harness open`, then try again.',
  stopped: 'The owner pressed Stop. Nothing runs until they press Resume in Phone Harness.',
  paused: 'The owner has paused agents on this phone. Try again once they resume.',
  'screen-changed':
    'The screen changed while the owner was deciding. Read it again, then retry if that is still right.',
  'needs-consent': 'It needs the owner’s approval, which this caller never asks for.',
};

/** `what` names the thing that was not done, as in `tap "Send" in Messages`. `asked` is a whole question. */
export function denial(reason: keyof typeof explanations, what: string, note?: string, asked?: string): HarnessError {
  const parts = [
    `Did not ${what}.`,
    explanations[reason],
    asked && `The question: ${asked}`,
    note && `Their note: ${note}`,
  ];
  const message = parts.filter(Boolean).join(' ');
  return new HarnessError('ConsentDenied', message, note ? { reason, note } : { reason });
}

export function handedOver(): HarnessError {
  const message = 'The owner still has the controls. Call ask_human with the same reason to go on waiting for them.';
  return new HarnessError('ConsentDenied', message, { reason: 'paused' });
}

export function cutShort(): HarnessError {
  const message =
    'The phone was handed to its owner while this call ran, so it was cut short. Look at the phone before you repeat an action.';
  return new HarnessError('ConsentDenied', message, { reason: 'paused' });
}

export function refusal(what: string, because: string): HarnessError {
  return new HarnessError('ConsentDenied', `Refused to ${what}. ${because}`, { reason: 'refused' });
}
