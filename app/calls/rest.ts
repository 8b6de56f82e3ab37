import { isError } from '../common/errors.ts';
import type { CallContext } from './call.ts';

/** Waits for the screen to rest, the cheapest way that this phone allows: by its events where it has them. */
export async function rest({ phone, signal }: CallContext, timeoutMs: number): Promise<void> {
  const { eyes, screen } = await phone();
  try {
    if (eyes.revision?.() === undefined) await screen.settle({ signal, timeoutMs });
    else await screen.read({ signal, pixels: 'never', restMs: timeoutMs });
  } catch (error) {
    // A screen that cannot be read can still be acted on.
    if (!isError(error, 'TreeUnavailable', 'PhoneError')) throw error;
  }
}
