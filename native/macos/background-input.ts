import { messageOf } from '../../app/common/errors.ts';
import type { DesktopWindow, InputEvent, Modifier } from '../desktop/desktop.ts';
import { keyCodes, sdk } from './constants.ts';
import { activatedRecord, aimed, hasKnownLayout, makeKeyRecords, mouseRecord, RECORD_BYTES } from './event-records.ts';
import type { Scope } from './scope.ts';

const FLAGS: Record<Modifier, number> = {
  cmd: sdk.kCGEventFlagMaskCommand,
  shift: sdk.kCGEventFlagMaskShift,
  alt: sdk.kCGEventFlagMaskAlternate,
  ctrl: sdk.kCGEventFlagMaskControl,
};

const MOUSE_TYPES = {
  down: sdk.kCGEventLeftMouseDown,
  drag: sdk.kCGEventLeftMouseDragged,
  up: sdk.kCGEventLeftMouseUp,
  // A lone release moves the phone's own pointer without touching; a "moved" record does not move it.
  move: sdk.kCGEventLeftMouseUp,
};

/** A scroll record built by hand does nothing, so the system writes this one. */
function scrollRecord(s: Scope, dx: number, dy: number): Buffer {
  const event = s.own(s.c.CGEventCreateScrollWheelEvent2(null, sdk.kCGScrollEventUnitPixel, 2, dy, dx, 0));
  const bytes = Buffer.alloc(RECORD_BYTES);
  if (s.c.SLEventGetEventRecord(event, bytes, RECORD_BYTES) !== 0 || !hasKnownLayout(bytes)) {
    throw new Error('This macOS lays out its event records differently');
  }
  return bytes;
}

/** Sends nothing. Null when the private calls are there and agree with us about the record. */
export function backgroundProblem(s: Scope): string | null {
  try {
    scrollRecord(s, 0, 1);
    s.c.findPrivateCalls();
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

/** Hands the event to one window of one process. The pointer, the keyboard and the front app are left alone. */
export function postInBackground(s: Scope, event: Exclude<InputEvent, { type: 'trackpad' }>, window: DesktopWindow) {
  const serial = new Uint32Array(2);
  if (s.c.GetProcessForPID(window.pid, serial) !== 0) throw new Error('iPhone Mirroring has quit');
  const post = (record: Buffer) => {
    const status = s.c.SLPSPostEventRecordTo(serial, record);
    if (status !== 0) throw new Error(`macOS refused a background event (error ${status})`);
  };
  if (event.type === 'keys-begin') post(activatedRecord(window));
  else if (event.type === 'wheel') post(aimed(scrollRecord(s, event.dx, event.dy), window, event));
  else if (event.type !== 'key') post(mouseRecord(MOUSE_TYPES[event.type], window, event));
  else {
    const code = keyCodes[event.key];
    if (code === undefined) throw new Error(`There is no key code for ${event.key}`);
    makeKeyRecords(window).forEach(post);
    const key = s.own(s.c.CGEventCreateKeyboardEvent(null, code, event.down));
    // Zero is set too: a new event inherits the flags of whatever is held, which turns a plain w into Command-W.
    const flags = event.held.reduce((all, modifier) => all | FLAGS[modifier], 0);
    s.c.CGEventSetFlags(key, flags);
    s.c.CGEventPostToPid(window.pid, key);
  }
}
