import { HarnessError } from '../common/errors.ts';
import { childOf } from '../common/time.ts';
import type { Controls } from './controls.ts';
import type { Sitting } from './gate.ts';

/** The owner took the phone after the gate's last look, and before anything was sent. */
export class NotBegun extends HarnessError {
  constructor() {
    super('ConsentDenied', 'The owner took the phone before this began.', { reason: 'paused' });
  }
}

function partlyDone(): HarnessError {
  const message =
    'The owner paused agents or touched the phone during this action, so it was cut short and may be partly done. Once they resume, look at the phone before you repeat any of it.';
  return new HarnessError('ConsentDenied', message, { reason: 'paused' });
}

/** Sends an action, and cuts it if the owner takes the phone. The rest is never sent, since the focus may have moved. */
export async function givingWay<T>(
  controls: Controls,
  { phone, signal }: Sitting,
  perform: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (controls.pauses(phone.info.id)) throw new NotBegun();
  const sending = childOf(signal);
  const unsubscribe = controls.topic.subscribe(() => controls.pauses(phone.info.id) && sending.abort(partlyDone()));
  try {
    return await perform(sending.signal);
  } catch (error) {
    throw sending.signal.aborted ? sending.signal.reason : error;
  } finally {
    unsubscribe();
    sending.detach();
  }
}
