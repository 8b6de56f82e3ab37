import { isError } from '../../../common/errors.ts';
import type { GuideStage } from '../../../common/guide.ts';
import type { Services } from '../../../common/services.ts';
import type { Brand } from './brands.ts';

/** One person's way through the guide. */
export interface Walk {
  readonly services: Services;
  readonly stage: GuideStage;
  brand: Brand;
  /** The adb ids of phones that were ready before it began, which are not the one being set up. */
  others: string[];
}

/** How a path ends: with a ready phone's adb id, or with the person asking for another path. */
export type Outcome = { id: string } | { go: 'start' | 'usb' | 'wifi' };

/** The message of a failure that the person can do something about. Anything else is thrown again. */
export function problemOf(error: unknown, { stage }: Pick<Walk, 'stage'>): string {
  if (!isError(error) || stage.signal.aborted) throw error;
  return error.message;
}

/** A look that finds nothing while the adb server is restarting, rather than ending the guide. */
export function forgiving<T>(look: (signal: AbortSignal) => Promise<T | undefined>) {
  return (signal: AbortSignal) =>
    look(signal).catch((error) => {
      if (isError(error, 'DeviceDisconnectedError')) return undefined;
      throw error;
    });
}
