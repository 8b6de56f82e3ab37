import type { Point } from '../../app/screen/model.ts';
import type { DesktopWindow } from '../desktop/desktop.ts';
import { sdk } from './constants.ts';

/** The window server's private event record: little-endian, and zero wherever nothing is written. */
export const RECORD_BYTES = 0xf8;
const AT = { length: 0x04, type: 0x08, global: 0x10, local: 0x20, flags: 0x3a, window: 0x3c, activated: 0x8a };
const APP_ACTIVATED = 0x0d;

function record(type: number, window: DesktopWindow): Buffer {
  const bytes = Buffer.alloc(RECORD_BYTES);
  bytes.writeUInt32LE(RECORD_BYTES, AT.length);
  bytes[AT.type] = type;
  bytes[AT.flags] = type === APP_ACTIVATED ? 0 : 0x10;
  bytes.writeUInt32LE(window.id, AT.window);
  return bytes;
}

/** Whether a record that the system wrote has the layout that ours assume. */
export function hasKnownLayout(bytes: Buffer): boolean {
  return bytes.readUInt32LE(AT.length) === RECORD_BYTES;
}

export function aimed(bytes: Buffer, window: DesktopWindow, { x, y }: Point): Buffer {
  bytes.writeDoubleLE(x, AT.global);
  bytes.writeDoubleLE(y, AT.global + 8);
  bytes.writeDoubleLE(x - window.x, AT.local);
  bytes.writeDoubleLE(y - window.y, AT.local + 8);
  bytes.writeUInt32LE(window.id, AT.window);
  return bytes;
}

export function mouseRecord(type: number, window: DesktopWindow, at: Point): Buffer {
  return aimed(record(type, window), window, at);
}

/** A click at no place, which makes the window its app's key window. */
export function makeKeyRecords(window: DesktopWindow): Buffer[] {
  return [sdk.kCGEventLeftMouseDown, sdk.kCGEventLeftMouseUp].map((type) =>
    record(type, window).fill(0xff, AT.local, AT.local + 16),
  );
}

/** Tells the app that it is active, so that it takes keys, while the keyboard stays where the person has it. */
export function activatedRecord(window: DesktopWindow): Buffer {
  return record(APP_ACTIVATED, window).fill(1, AT.activated, AT.activated + 1);
}
