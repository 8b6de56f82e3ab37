import { createServices } from '../../app/common/services.ts';
import { observe } from '../../app/screen/observer.ts';
import { readingOf } from './builders.ts';

/** A call's context on a phone that shows whatever `show` was last given. */
export function showing(windows, overrides) {
  let reading = readingOf(windows, overrides);
  const screen = { read: async () => reading, sinceTouchMs: Number.POSITIVE_INFINITY };
  const services = createServices({});
  const as = (identity) => ({ services, phone: async () => ({ screen }), caller: { agent: { identity } } });
  const show = (...next) => {
    reading = readingOf(...next);
  };
  return { context: as('first'), other: as('second'), show };
}

export async function allPages(context, options) {
  const first = await observe(context, options);
  const pages = [first];
  for (let page = 2; page <= first.pages; page++) pages.push(await observe(context, { ...options, page }));
  return pages;
}
