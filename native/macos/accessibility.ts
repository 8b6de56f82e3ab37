import type { Point } from '../../app/screen/model.ts';
import type { Control, DesktopWindow } from '../desktop/desktop.ts';
import type { Ref } from './bindings.ts';
import { sdk } from './constants.ts';
import type { Scope } from './scope.ts';

const MAX_DEPTH = 12;
const MAX_CONTROLS = 40;
const SAME_PLACE_POINTS = 4;
/** The system's own limit is six seconds for each question to an app that hangs. */
const ANSWER_SECONDS = 1;

const ROLES: Record<string, Control['role']> = {
  AXStaticText: 'text',
  AXButton: 'button',
  AXTextField: 'field',
  AXSecureTextField: 'field',
  AXImage: 'image',
};
/** The window's frame, which shows while the pointer is near the top of a live picture. */
const FRAME = /^AX(Toolbar|(Close|Minimize|Zoom|FullScreen)Button)$/;

class NoAnswer extends Error {}

function systemWide(s: Scope): Ref {
  const element = s.own(s.c.AXUIElementCreateSystemWide());
  s.c.AXUIElementSetMessagingTimeout(element, ANSWER_SECONDS);
  return element;
}

function application(s: Scope, pid: number): Ref {
  systemWide(s);
  return s.own(s.c.AXUIElementCreateApplication(pid));
}

function ask(s: Scope, element: Ref, name: string): { value: Ref | null; status: number } {
  const out: [Ref | null] = [null];
  const status = s.c.AXUIElementCopyAttributeValue(element, s.string(name), out);
  return { value: status === 0 ? s.own(out[0]) : null, status };
}

const attribute = (s: Scope, element: Ref, name: string) => ask(s, element, name).value;

/** A failed read must not pass for an empty window, since empty means that the phone is showing. */
function sureAttribute(s: Scope, element: Ref, name: string): Ref | null {
  const { value, status } = ask(s, element, name);
  if (status !== 0 && status !== sdk.kAXErrorNoValue && status !== sdk.kAXErrorAttributeUnsupported)
    throw new NoAnswer();
  return value;
}

function windowElement(s: Scope, window: DesktopWindow): Ref | undefined {
  const app = application(s, window.pid);
  const matches = (element: Ref, name: string, type: number, wanted: number[]) => {
    const [value, pair] = [attribute(s, element, name), new Float64Array(2)];
    if (!value || !s.c.AXValueGetValue(value, type, pair)) return false;
    return wanted.every((part, at) => Math.abs(part - (pair[at] ?? 0)) <= SAME_PLACE_POINTS);
  };
  // Some macOS releases leave the phone's window out of AXWindows.
  const main = attribute(s, app, 'AXMainWindow');
  return [...(main ? [main] : []), ...s.list(attribute(s, app, 'AXWindows'))].find(
    (element) =>
      matches(element, 'AXPosition', sdk.kAXValueTypeCGPoint, [window.x, window.y]) &&
      matches(element, 'AXSize', sdk.kAXValueTypeCGSize, [window.w, window.h]),
  );
}

function findControls(s: Scope, window: DesktopWindow): { control: Control; element: Ref }[] | null {
  const found: { control: Control; element: Ref }[] = [];
  const walk = (parent: Ref, depth: number) => {
    for (const element of s.list(sureAttribute(s, parent, 'AXChildren'))) {
      if (found.length === MAX_CONTROLS) return;
      const kind = s.text(sureAttribute(s, element, 'AXRole'));
      if (FRAME.test(kind) || FRAME.test(s.text(attribute(s, element, 'AXSubrole')))) continue;
      const role = ROLES[kind];
      if (role) {
        // What a field holds is the person's password.
        const names = ['AXTitle', 'AXDescription', ...(role === 'field' ? [] : ['AXValue'])];
        const words = new Set(names.map((name) => s.text(attribute(s, element, name))).filter(Boolean));
        found.push({ control: { role, label: [...words].join(' ') }, element });
      }
      if (depth < MAX_DEPTH) walk(element, depth + 1);
    }
  };
  const root = windowElement(s, window);
  if (!root) return null;
  try {
    walk(root, 1);
    return found;
  } catch (error) {
    if (error instanceof NoAnswer) return null;
    throw error;
  }
}

export function controls(s: Scope, window: DesktopWindow): Control[] | null {
  return findControls(s, window)?.map(({ control }) => control) ?? null;
}

export function pressButton(s: Scope, window: DesktopWindow, label: string): void {
  const button = findControls(s, window)?.find(({ control }) => control.role === 'button' && control.label === label);
  if (button) s.c.AXUIElementPerformAction(button.element, s.string('AXPress'));
}

export function inputOwner(s: Scope, at: Point | null): number | null {
  const out: [Ref | null] = [null];
  if (at && s.c.AXUIElementCopyElementAtPosition(systemWide(s), at.x, at.y, out) !== 0) return null;
  const element = at ? s.own(out[0]) : attribute(s, systemWide(s), 'AXFocusedApplication');
  const pid = new Int32Array(1);
  return element && s.c.AXUIElementGetPid(element, pid) === 0 ? (pid[0] ?? null) : null;
}

export function isActive(s: Scope, pid: number): boolean {
  return s.flag(attribute(s, application(s, pid), 'AXFrontmost'));
}

/** After background input the app thinks that it is active already, and activating it alone raises nothing. */
export function raise(s: Scope, window: DesktopWindow): void {
  const flag = (value: bigint) => s.send(s.class('Foundation', 'NSNumber'), 'numberWithBool:', value);
  s.c.AXUIElementSetAttributeValue(application(s, window.pid), s.string('AXFrontmost'), flag(1n));
  const element = windowElement(s, window);
  if (!element) return;
  s.c.AXUIElementSetAttributeValue(element, s.string('AXMinimized'), flag(0n));
  s.c.AXUIElementPerformAction(element, s.string('AXRaise'));
}
