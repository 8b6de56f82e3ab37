import { HarnessError } from '../common/errors.ts';
import { quoted } from './match.ts';
import type { Reading } from './model.ts';
import type { Screen } from './screen.ts';

/** From the middle of a home-screen label to its icon, in points. */
export const ICON_ABOVE_LABEL = 35;

/** An app can rest on a splash screen or a blank page this long after an action before its content comes. */
const LOADING_MS = 2000;

/** What `find` finds on the screen. Just after an action, a miss waits for the page that may still be loading. */
export async function findSoon<T>(
  screen: Screen,
  signal: AbortSignal,
  find: (reading: Reading) => T[],
  { needsTree = false } = {},
): Promise<{ reading: Reading; matches: T[] }> {
  let reading = await screen.read({ signal });
  if (needsTree && !reading.hasTree) reading = await screen.read({ signal, pixels: 'never' });
  let matches = find(reading);
  const timeoutMs = LOADING_MS - screen.sinceTouchMs;
  if (matches.length === 0 && timeoutMs > 0) {
    const found = (now: Reading) => {
      [reading, matches] = [now, find(now)];
      return matches.length > 0;
    };
    await screen.until(found, { signal, timeoutMs });
  }
  return { reading, matches };
}

export function hidden(label: string): HarnessError {
  const message = `${quoted(label)} is behind the keyboard, a bar or another window. Close that, or scroll, and try again.`;
  return new HarnessError('ElementNotFoundError', message, { query: label });
}
