import { inertLine } from '../../app/common/inert.ts';
import { contains, type Point, rectOf } from '../../app/screen/model.ts';
import type { DesktopWindow, Platform } from './desktop.ts';

/** The pointer's own picture is listed as a window of this layer. */
const CURSOR_LAYER = 2_147_483_630;
const MENU_BAR_HEIGHT = 50;

/** The Dock, Notification Center and screen tinters keep see-through sheets over whole displays. */
function isSheetOver(other: DesktopWindow, window: DesktopWindow): boolean {
  return other.layer >= CURSOR_LAYER || (other.layer > 0 && other.w > window.w && other.h > window.h);
}

/**
 * What would get a foreground click at the point, or with no point a key, in place of the window; null if nothing.
 * The windows of `hostPid` include the consent popup. They count on any layer, and for keys wherever they are.
 */
export async function obstacle(
  platform: Pick<Platform, 'windows' | 'inputOwner' | 'isActive'>,
  window: DesktopWindow,
  at: Point | null,
  hostPid: number,
): Promise<string | null> {
  if (!(await platform.isActive(window))) return 'another app is active';
  const owner = await platform.inputOwner(at);
  const stack = await platform.windows(false);
  const place = stack.findIndex(({ id }) => id === window.id);
  if (place < 0) return 'its window is not on this screen';
  const inTheWay = stack.slice(0, place).find((other) => {
    const ours = other.pid === hostPid;
    if (at) return contains(rectOf(other), at) && (ours || !isSheetOver(other, window));
    if (other.pid === window.pid) return other.layer === 0 && other.h > MENU_BAR_HEIGHT;
    return other.layer === 0 || (ours && other.h > MENU_BAR_HEIGHT);
  });
  if (inTheWay) return `a window of ${inertLine(inTheWay.owner, 60) || 'another app'} is in front of it`;
  return owner === null || owner === window.pid ? null : `another app ${at ? 'covers it' : 'has the keyboard'}`;
}
