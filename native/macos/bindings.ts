import type { LibraryHandle } from 'koffi';
import koffi from 'koffi';
import type { Point } from '../../app/screen/model.ts';

export type Ref = bigint;
type Out = [Ref | null];
type Load = (path: string) => LibraryHandle;
export type MessageArgument = Ref | Uint8Array | null;

const framework = (name: string) => `/System/Library/Frameworks/${name}.framework/${name}`;
const SKYLIGHT = '/System/Library/PrivateFrameworks/SkyLight.framework/SkyLight';
const REF = 'void *';
const OUT = koffi.out(koffi.pointer(REF));
const POINT = koffi.struct({ x: 'double', y: 'double' });
const RANGE = koffi.struct({ location: 'long', length: 'long' });

/** Binds on the first call, so that a symbol which a macOS release drops costs only the feature that needs it. */
function library(load: Load, path: string) {
  return <Signature extends (...args: never[]) => unknown>(
    name: string,
    result: Parameters<typeof koffi.sizeof>[0],
    parameters: Parameters<typeof koffi.sizeof>[0][],
  ): Signature => {
    let bound: ((...args: unknown[]) => unknown) | undefined;
    const call = (...args: never[]) => {
      bound ??= load(path).func(name, result, parameters);
      return bound(...args);
    };
    return call as Signature;
  };
}

/** Every system function in use. The result of a Create or Copy function is the caller's to release. */
// biome-ignore format: one function a line
export function bind(open: Load) {
  // Koffi unloads a library once its handle is collected, so each is kept.
  const loaded = new Map<string, LibraryHandle>();
  const load: Load = (path) => {
    const handle = loaded.get(path) ?? open(path);
    loaded.set(path, handle);
    return handle;
  };
  const cf = library(load, framework('CoreFoundation'));
  const cg = library(load, framework('CoreGraphics'));
  const ax = library(load, framework('ApplicationServices'));
  const io = library(load, framework('IOKit'));
  const sky = library(load, SKYLIGHT);
  const objc = library(load, '/usr/lib/libobjc.A.dylib');
  const system = library(load, '/usr/lib/libSystem.B.dylib');
  return {
    loadFramework: (name: string) => load(framework(name)),
    /** Throws if this macOS has dropped one of the private or deprecated calls behind background input. */
    findPrivateCalls: () => [load(SKYLIGHT).symbol('SLPSPostEventRecordTo'), load(framework('ApplicationServices')).symbol('GetProcessForPID')],

    CFRelease: cf<(value: Ref) => void>('CFRelease', 'void', [REF]),
    CFGetTypeID: cf<(value: Ref) => number>('CFGetTypeID', 'ulong', [REF]),
    CFStringGetTypeID: cf<() => number>('CFStringGetTypeID', 'ulong', []),
    CFStringCreateWithCharacters: cf<(allocator: null, utf16: Buffer, length: number) => Ref>('CFStringCreateWithCharacters', REF, [REF, REF, 'long']),
    CFStringGetLength: cf<(text: Ref) => number>('CFStringGetLength', 'long', [REF]),
    CFStringGetCharacters: cf<(text: Ref, range: { location: number; length: number }, utf16: Buffer) => void>('CFStringGetCharacters', 'void', [REF, RANGE, REF]),
    CFNumberGetValue: cf<(value: Ref, type: number, out: Float64Array) => boolean>('CFNumberGetValue', 'bool', [REF, 'long', REF]),
    CFBooleanGetValue: cf<(value: Ref) => boolean>('CFBooleanGetValue', 'bool', [REF]),
    CFArrayGetCount: cf<(list: Ref) => number>('CFArrayGetCount', 'long', [REF]),
    CFArrayGetValueAtIndex: cf<(list: Ref, index: number) => Ref>('CFArrayGetValueAtIndex', REF, [REF, 'long']),
    CFDictionaryGetValue: cf<(dictionary: Ref, key: Ref) => Ref | null>('CFDictionaryGetValue', REF, [REF, REF]),
    CFDataCreate: cf<(allocator: null, bytes: Uint8Array, length: number) => Ref>('CFDataCreate', REF, [REF, REF, 'long']),
    CFLocaleCopyPreferredLanguages: cf<() => Ref>('CFLocaleCopyPreferredLanguages', REF, []),

    CGWindowListCopyWindowInfo: cg<(options: number, relativeTo: number) => Ref | null>('CGWindowListCopyWindowInfo', REF, ['uint32', 'uint32']),
    CGPreflightScreenCaptureAccess: cg<() => boolean>('CGPreflightScreenCaptureAccess', 'bool', []),
    CGRequestScreenCaptureAccess: cg<() => boolean>('CGRequestScreenCaptureAccess', 'bool', []),
    CGEventCreate: cg<(source: null) => Ref>('CGEventCreate', REF, [REF]),
    CGEventCreateKeyboardEvent: cg<(source: null, code: number, down: boolean) => Ref>('CGEventCreateKeyboardEvent', REF, [REF, 'uint16', 'bool']),
    // The function without the 2 is variadic, and Apple Silicon passes variadic arguments differently.
    CGEventCreateScrollWheelEvent2: cg<(source: null, unit: number, wheels: number, vertical: number, horizontal: number, third: number) => Ref>('CGEventCreateScrollWheelEvent2', REF, [REF, 'uint32', 'uint32', 'int32', 'int32', 'int32']),
    CGEventSetIntegerValueField: cg<(event: Ref, field: number, value: number | bigint) => void>('CGEventSetIntegerValueField', 'void', [REF, 'uint32', 'int64']),
    CGEventSetDoubleValueField: cg<(event: Ref, field: number, value: number) => void>('CGEventSetDoubleValueField', 'void', [REF, 'uint32', 'double']),
    CGEventSetFlags: cg<(event: Ref, flags: number) => void>('CGEventSetFlags', 'void', [REF, 'uint64']),
    CGEventSetLocation: cg<(event: Ref, at: Point) => void>('CGEventSetLocation', 'void', [REF, POINT]),
    CGEventGetLocation: cg<(event: Ref) => Point>('CGEventGetLocation', POINT, [REF]),
    CGEventPost: cg<(tap: number, event: Ref) => void>('CGEventPost', 'void', ['uint32', REF]),
    CGEventPostToPid: cg<(pid: number, event: Ref) => void>('CGEventPostToPid', 'void', ['int32', REF]),

    AXIsProcessTrusted: ax<() => boolean>('AXIsProcessTrusted', 'bool', []),
    AXUIElementCreateApplication: ax<(pid: number) => Ref>('AXUIElementCreateApplication', REF, ['int32']),
    AXUIElementCreateSystemWide: ax<() => Ref>('AXUIElementCreateSystemWide', REF, []),
    AXUIElementSetMessagingTimeout: ax<(element: Ref, seconds: number) => number>('AXUIElementSetMessagingTimeout', 'int32', [REF, 'float']),
    AXUIElementCopyAttributeValue: ax<(element: Ref, name: Ref, out: Out) => number>('AXUIElementCopyAttributeValue', 'int32', [REF, REF, OUT]),
    AXUIElementCopyElementAtPosition: ax<(element: Ref, x: number, y: number, out: Out) => number>('AXUIElementCopyElementAtPosition', 'int32', [REF, 'float', 'float', OUT]),
    AXUIElementSetAttributeValue: ax<(element: Ref, name: Ref, value: Ref | null) => number>('AXUIElementSetAttributeValue', 'int32', [REF, REF, REF]),
    AXUIElementPerformAction: ax<(element: Ref, action: Ref) => number>('AXUIElementPerformAction', 'int32', [REF, REF]),
    AXUIElementGetPid: ax<(element: Ref, out: Int32Array) => number>('AXUIElementGetPid', 'int32', [REF, REF]),
    AXValueGetValue: ax<(value: Ref, type: number, out: Float64Array) => boolean>('AXValueGetValue', 'bool', [REF, 'uint32', REF]),
    GetProcessForPID: ax<(pid: number, serial: Uint32Array) => number>('GetProcessForPID', 'int32', ['int32', REF]),

    SLPSPostEventRecordTo: sky<(serial: Uint32Array, record: Buffer) => number>('SLPSPostEventRecordTo', 'int32', [REF, REF]),
    SLEventGetEventRecord: sky<(event: Ref, record: Buffer, size: number) => number>('SLEventGetEventRecord', 'int32', [REF, REF, 'size_t']),

    IOServiceMatching: io<(name: string) => Ref>('IOServiceMatching', REF, ['str']),
    IOServiceGetMatchingService: io<(port: number, matching: Ref) => number>('IOServiceGetMatchingService', 'uint32', ['uint32', REF]),
    IORegistryEntryGetRegistryEntryID: io<(entry: number, out: BigUint64Array) => number>('IORegistryEntryGetRegistryEntryID', 'int32', ['uint32', REF]),
    IOObjectRelease: io<(entry: number) => number>('IOObjectRelease', 'int32', ['uint32']),

    objc_getClass: objc<(name: string) => Ref | null>('objc_getClass', REF, ['str']),
    sel_registerName: objc<(name: string) => Ref>('sel_registerName', REF, ['str']),
    // One prototype serves, because every message that we send passes and returns only integers and pointers.
    objc_msgSend: objc<(receiver: Ref | null, selector: Ref, first: MessageArgument, second: MessageArgument) => Ref | null>('objc_msgSend', REF, [REF, REF, REF, REF]),
    objc_autoreleasePoolPush: objc<() => Ref>('objc_autoreleasePoolPush', REF, []),
    objc_autoreleasePoolPop: objc<(pool: Ref) => void>('objc_autoreleasePoolPop', 'void', [REF]),

    mach_absolute_time: system<() => number | bigint>('mach_absolute_time', 'uint64', []),
    responsibility_get_pid_responsible_for_pid: system<(pid: number) => number>('responsibility_get_pid_responsible_for_pid', 'int32', ['int32']),
  };
}

export type Bindings = ReturnType<typeof bind>;
