import { HarnessError } from '../../../common/errors.ts';
import type { Bounds, Element, Tree } from '../../../screen/model.ts';
import { parseTree } from '../tree.ts';
import type { Reply, State } from './protocol.ts';

const MIN_SHARED = 0.8;
const WEB_VIEW = 'android.webkit.WebView';

export function boundsOf({ width, height }: State, serial: string): Bounds {
  return { x: 0, y: 0, w: width, h: height, id: serial };
}

/** Throws `TreeUnavailable` when the reply has no usable tree. */
export function treeOf(reply: Reply, serial: string): Tree {
  if (!reply.xml) throw new HarnessError('TreeUnavailable', reply.message ?? 'it sent no tree');
  return {
    elements: parseTree(reply.xml),
    bounds: boundsOf(reply.state, serial),
    app: reply.app ?? null,
    keyboard: reply.keyboard ?? null,
  };
}

// A stock dump cuts nodes short at the navigation bar, so only the top-left corner is comparable.
const keyOf = ({ className, id, text, desc, password, rect }: Element) =>
  JSON.stringify([className, id, password ? '' : text, desc, rect.left, rect.top]);

/** Whether `tree` shows what `stock` does. It may show more, since a stock dump has only one window. */
export function shows(tree: Tree, stock: Tree): boolean {
  const keys = new Set(tree.elements.map(keyOf));
  const mostly = (elements: Element[]) =>
    elements.filter((item) => keys.has(keyOf(item))).length >= elements.length * MIN_SHARED;
  const sameSize = tree.bounds.w === stock.bounds.w && tree.bounds.h === stock.bounds.h;
  return sameSize && mostly(stock.elements) && mostly(stock.elements.filter((item) => item.text || item.desc));
}

/** Chromium may build a page's nodes only for a client that connects after the page has loaded. */
export function lacksWebPage({ elements, app }: Tree): boolean {
  const pages = elements.flatMap((item, index) => (item.className === WEB_VIEW ? [index] : []));
  if (pages.length === 0) return app === 'com.android.chrome';
  return pages.every((page) => elements[page + 1]?.parent !== page);
}
