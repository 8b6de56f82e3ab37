import type { DesktopWindow, System } from '../desktop/desktop.ts';
import type { Ref } from './bindings.ts';
import { sdk } from './constants.ts';
import type { Scope } from './scope.ts';

const MIRRORING_BUNDLE_ID = 'com.apple.ScreenContinuity';
const PLAIN_TEXT = 'public.utf8-plain-text';

// NSWorkspace's lists freeze in a process with no run loop, so each of these asks Launch Services afresh.
const runningApps = (s: Scope) => s.class('AppKit', 'NSRunningApplication');
const appOf = (s: Scope, pid: number) =>
  s.send(runningApps(s), 'runningApplicationWithProcessIdentifier:', BigInt(pid));

export function mirroringPid(s: Scope): number | null {
  const apps = s.send(runningApps(s), 'runningApplicationsWithBundleIdentifier:', s.string(MIRRORING_BUNDLE_ID));
  const pids = s.list(apps).map((app) => s.sendFor(32, app, 'processIdentifier'));
  return pids.find((pid) => pid > 0) ?? null;
}

export function activate(s: Scope, pid: number): void {
  s.send(appOf(s, pid), 'activateWithOptions:', BigInt(sdk.NSApplicationActivateIgnoringOtherApps));
}

/** The process that macOS holds responsible for this one, which may be an app nested inside the one that was opened. */
export function responsibleApp(s: Scope): System['responsibleApp'] {
  const app = appOf(s, s.c.responsibility_get_pid_responsible_for_pid(process.pid));
  return {
    name: s.text(s.send(app, 'localizedName')) || 'the app that started Phone Harness',
    bundleId: s.text(s.send(app, 'bundleIdentifier')) || null,
  };
}

export function windows(s: Scope, everywhere: boolean): DesktopWindow[] {
  const which = everywhere ? sdk.kCGWindowListOptionAll : sdk.kCGWindowListOptionOnScreenOnly;
  const all = s.own(s.c.CGWindowListCopyWindowInfo(which | sdk.kCGWindowListExcludeDesktopElements, 0));
  const number = (from: Ref | null, key: string) => s.number(s.entry(from, key));
  return s.list(all).map((info) => {
    const bounds = s.entry(info, 'kCGWindowBounds');
    return {
      id: number(info, 'kCGWindowNumber'),
      pid: number(info, 'kCGWindowOwnerPID'),
      owner: s.text(s.entry(info, 'kCGWindowOwnerName')),
      title: s.text(s.entry(info, 'kCGWindowName')),
      layer: number(info, 'kCGWindowLayer'),
      onScreen: s.flag(s.entry(info, 'kCGWindowIsOnscreen')),
      x: number(bounds, 'X'),
      y: number(bounds, 'Y'),
      w: number(bounds, 'Width'),
      h: number(bounds, 'Height'),
    };
  });
}

const pasteboard = (s: Scope) => s.send(s.class('AppKit', 'NSPasteboard'), 'generalPasteboard');

export function clipboard(s: Scope): string | null {
  const text = s.send(pasteboard(s), 'stringForType:', s.string(PLAIN_TEXT));
  return text === null ? null : s.text(text);
}

export function setClipboard(s: Scope, text: string): void {
  s.send(pasteboard(s), 'clearContents');
  s.send(pasteboard(s), 'setString:forType:', s.string(text), s.string(PLAIN_TEXT));
}
