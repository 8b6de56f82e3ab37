import type { PhoneHandle } from '../calls/call.ts';
import { ListPager } from '../screen/list-pager.ts';
import type { Reading } from '../screen/model.ts';

const PAGING = { amount: 0.6, at: null, settle: 2.5 };

/** Looks at the screen, then through its list to the end and back to the start, until `find` gives something. */
export async function sweep<T>(
  phone: PhoneHandle,
  signal: AbortSignal,
  maxPages: number,
  find: (reading: Reading) => T | undefined,
): Promise<T | undefined> {
  const reading = await phone.screen.read({ signal });
  let found = find(reading);
  if (found || (reading.hasTree && !reading.elements.some(({ scrollable }) => scrollable))) return found;
  for (const [direction, pages] of [
    ['down', maxPages],
    ['up', 2 * maxPages],
  ] as const) {
    const pager = await ListPager.open(phone, { ...PAGING, direction }, signal);
    for (let page = 0; page < pages && !found; page++) {
      const { changed } = await pager.turn();
      // Only a long list is worth waiting on for more rows.
      if (!changed && !(direction === 'down' && page > 2 && (await pager.awaitMore()))) break;
      found = find(await phone.screen.read({ signal }));
    }
  }
  return found;
}
