import { HarnessError } from '../../common/errors.ts';
import { areaOf, type Rect } from '../../screen/model.ts';

/** What the window manager says of the screen. */
export interface Status {
  /** As rotated now. */
  size: { w: number; h: number };
  awake: boolean;
  locked: boolean;
  /** The app in front. */
  app: string | null;
  /** The app whose activity has the input focus; null for a system window or a pop-up. */
  focus: string | null;
  keyboard: Rect | null;
}

const SIZE_LINES = 'Display: mDisplayId=| cur=';
const STATUS_LINES = [
  SIZE_LINES,
  'mAwake=|KeyguardStateMonitor|mIsShowing=|isKeyguardShowing=|mShowingLockscreen=',
  'mFocusedApp=|mCurrentFocus=',
  'type=ime |type=ITYPE_IME |  Window #|touchable region=|isVisible=',
].join('|');

export const SIZE_COMMAND = `dumpsys window displays | grep -E '${SIZE_LINES}'`;
// Section by section, because a whole dump begins with the state at the last "not responding" dialog.
export const STATUS_COMMAND = `(dumpsys window policy; dumpsys window displays; dumpsys window windows) | grep -E '${STATUS_LINES}'`;

/** The part of a dump that is about the main display. */
function mainDisplay(dump: string): string {
  return dump.split('Display: mDisplayId=').find((part, index) => index > 0 && /^0\b/.test(part)) ?? '';
}

export function parseSize(dump: string): Status['size'] {
  const [, w, h] = / cur=(\d+)x(\d+)/.exec(mainDisplay(dump)) ?? [];
  if (Number(w) > 0 && Number(h) > 0) return { w: Number(w), h: Number(h) };
  const message = 'The Android phone gave no screen size, so it may still be starting. Wait a moment and try again.';
  throw new HarnessError('PhoneNotReady', message, { state: 'offline' });
}

export function parseStatus(dump: string): Status {
  // Before Android 10 these lines follow the last display, and after it each display has its own.
  const find = (pattern: RegExp) => pattern.exec(mainDisplay(dump)) ?? pattern.exec(dump);
  return {
    size: parseSize(dump),
    awake: find(/\bmAwake=(\w+)/)?.[1] !== 'false',
    locked: /KeyguardStateMonitor\s+mIsShowing=true|(isKeyguardShowing|mShowingLockscreen)=true/.test(dump),
    app: find(/mFocusedApp=.{0,80}?ActivityRecord\{\w+ u\d+ ([\w.]+)\//)?.[1] ?? null,
    focus: find(/mCurrentFocus=(?:Window\{\w+ u\d+ (?:([\w.]+)\/)?)/)?.[1] ?? null,
    keyboard: keyboardOf(dump),
  };
}

/** A docked keyboard has an inset from Android 11 on. A floating or older one has only its window's touchable area. */
function keyboardOf(dump: string): Rect | null {
  const insets = mainDisplay(dump).matchAll(
    /type=(?:ime|ITYPE_IME) frame=\[(\d+),(\d+)\]\[(\d+),(\d+)\].{0,80} visible=true/g,
  );
  const window = dump.split('  Window #').find((part) => /^\d+ Window\{\w+ u\d+ InputMethod\}/.test(part)) ?? '';
  const touchable = window.includes('isVisible=true') ? window.matchAll(/\((\d+),(\d+),(\d+),(\d+)\)/g) : [];
  const rects = [...insets, ...touchable].map(([, left, top, right, bottom]) => ({
    left: Number(left),
    top: Number(top),
    right: Number(right),
    bottom: Number(bottom),
  }));
  return rects.filter((rect) => areaOf(rect) > 0).sort((a, b) => areaOf(b) - areaOf(a))[0] ?? null;
}
