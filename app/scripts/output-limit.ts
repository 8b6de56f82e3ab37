import { HarnessError } from '../common/errors.ts';

/** Past this, on both streams together, a script is stopped. */
export const MAX_PRINTED_CHARS = 16 * 1024 * 1024;

export const printedTooMuch = () =>
  new HarnessError('LimitExceeded', 'The script printed more than 16 MB. Print less.');
