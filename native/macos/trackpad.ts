import type { InputEvent, ScrollPhase } from '../desktop/desktop.ts';
import { sdk } from './constants.ts';
import type { Scope } from './scope.ts';

const PHASES: Record<ScrollPhase, [scroll: number, momentum: number]> = {
  'may-begin': [sdk.kCGScrollPhaseMayBegin, 0],
  began: [sdk.kCGScrollPhaseBegan, 0],
  changed: [sdk.kCGScrollPhaseChanged, 0],
  ended: [sdk.kCGScrollPhaseEnded, 0],
  'glide-began': [0, sdk.kCGMomentumScrollPhaseBegin],
  glide: [0, sdk.kCGMomentumScrollPhaseContinue],
  'glide-ended': [0, sdk.kCGMomentumScrollPhaseEnd],
};

// Fields that no header names, with the values that a real trackpad gives them. Paging feeds snap only with these.
const PRIVATE = { fromDevice: 45, sender: 87, directionInverted: 137, time: 169 };
const POINTS_PER_LINE = 10.2;
const VELOCITY_PER_POINT = 1.75;
const HID_SERVICES = ['AppleMultitouchDevice', 'AppleHIDKeyboardEventDriverV2', 'IOHIDEventService'];

function senderId({ c }: Scope): bigint {
  const id = new BigUint64Array(1);
  for (const name of HID_SERVICES) {
    // The look-up takes over the dictionary, so it is not ours to release.
    const service = c.IOServiceGetMatchingService(0, c.IOServiceMatching(name));
    if (service === 0) continue;
    c.IORegistryEntryGetRegistryEntryID(service, id);
    c.IOObjectRelease(service);
    break;
  }
  return id[0] ?? 0n;
}

const lines = (points: number) =>
  Math.abs(points) < 5 ? 0 : Math.sign(points) * Math.max(1, Math.trunc(Math.abs(points) / POINTS_PER_LINE));

/** One frame of a two-finger scroll. macOS gives it to the window under the real pointer. */
export function postTrackpad(s: Scope, { x, y, dx, dy, phase }: Extract<InputEvent, { type: 'trackpad' }>): void {
  const event = s.own(s.c.CGEventCreateScrollWheelEvent2(null, sdk.kCGScrollEventUnitPixel, 2, dy, dx, 0));
  const integer = (field: number, value: number | bigint) => s.c.CGEventSetIntegerValueField(event, field, value);
  const double = (field: number, value: number) => s.c.CGEventSetDoubleValueField(event, field, value);
  const [scroll, momentum] = PHASES[phase];
  integer(sdk.kCGScrollWheelEventIsContinuous, 1);
  integer(sdk.kCGScrollWheelEventScrollPhase, scroll);
  integer(sdk.kCGScrollWheelEventMomentumPhase, momentum);
  integer(sdk.kCGScrollWheelEventMomentumOptionPhase, momentum);
  integer(PRIVATE.fromDevice, 1);
  integer(PRIVATE.directionInverted, 1);
  integer(PRIVATE.sender, senderId(s));
  integer(PRIVATE.time, s.c.mach_absolute_time());
  for (const [axis, points] of [[1, dy] as const, [2, dx] as const]) {
    integer(sdk[`kCGScrollWheelEventDeltaAxis${axis}`], lines(points));
    integer(sdk[`kCGScrollWheelEventFixedPtDeltaAxis${axis}`], Math.round((points / POINTS_PER_LINE) * 65536));
    double(sdk[`kCGScrollWheelEventAcceleratedDeltaAxis${axis}`], -points / POINTS_PER_LINE);
    double(sdk[`kCGScrollWheelEventRawDeltaAxis${axis}`], -points * VELOCITY_PER_POINT);
  }
  // These go last, since writing a line count recomputes them.
  integer(sdk.kCGScrollWheelEventPointDeltaAxis1, dy);
  integer(sdk.kCGScrollWheelEventPointDeltaAxis2, dx);
  s.c.CGEventSetFlags(event, 0);
  s.c.CGEventSetLocation(event, { x, y });
  s.c.CGEventPost(sdk.kCGHIDEventTap, event);
}
