import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isError } from '../../app/common/errors.ts';
import { matchApp } from '../../app/phones/android/apps.ts';
import { parseDevices } from '../../app/phones/android/attached.ts';
import { parseSightings } from '../../app/phones/android/discovery.ts';
import { keyCodeOf } from '../../app/phones/android/keys.ts';
import { installHint } from '../../app/phones/android/program.ts';
import { serverAddress } from '../../app/phones/android/server.ts';
import { parseStatus } from '../../app/phones/android/status.ts';
import { isGarbled } from '../../app/phones/android/typing.ts';
import { parseAddress, parseCode } from '../../app/phones/android/wireless.ts';
import { element } from '../../app/screen/model.ts';

test('a device id may hold a space, and a state may have two words', () => {
  const rows = parseDevices(
    [
      '* daemon started successfully',
      'List of devices attached',
      'adb-0123456789abcdef (2)._adb-tls-connect._tcp device product:socrates model:Redmi_K60 device:socrates transport_id:4',
      'R5CT10                 no permissions (missing udev rules?); see [http://example.com] usb:1-1 transport_id:2',
      'emulator-5554\toffline',
      '',
    ].join('\r\n'),
  );
  expect(rows).toMatchObject([
    { id: 'adb-0123456789abcdef (2)._adb-tls-connect._tcp', state: 'device', transport: 'wifi', model: 'Redmi K60' },
    { id: 'R5CT10', state: 'no permissions', transport: 'usb', transportId: '2' },
    { id: 'emulator-5554', state: 'offline', transport: 'usb' },
  ]);
});

test('mDNS rows give the serial, whatever it holds', () => {
  const text =
    'List of discovered mdns services\nadb-AB-12-xyZ (2)\t_adb-tls-connect._tcp.\t10.0.0.5:4100\r\n' +
    'studio-k3\t_adb-tls-pairing._tcp\t10.0.0.5:3700\nadb-emulator-5554\t_adb._tcp\t127.0.0.1:5555\n';
  expect(parseSightings(text)).toEqual([
    { kind: 'connect', name: 'adb-AB-12-xyZ (2)', serial: 'AB-12', address: '10.0.0.5:4100' },
    { kind: 'pairing', name: 'studio-k3', serial: undefined, address: '10.0.0.5:3700' },
  ]);
});

test.each([
  [{}, { host: '127.0.0.1', port: 5037 }],
  [{ ANDROID_ADB_SERVER_PORT: '5038' }, { host: '127.0.0.1', port: 5038 }],
  [
    { ADB_SERVER_SOCKET: 'tcp:6000', ANDROID_ADB_SERVER_PORT: '1' },
    { host: '127.0.0.1', port: 6000 },
  ],
  [{ ADB_SERVER_SOCKET: 'tcp:farm.example:5037' }, { host: 'farm.example', port: 5037 }],
  [{ ADB_SERVER_SOCKET: 'tcp:[::1]:5037' }, { host: '::1', port: 5037 }],
  [{ ADB_SERVER_SOCKET: 'localfilesystem:/run/adb' }, { path: '/run/adb' }],
])('%j names the adb server', (env, address) => expect(serverAddress(env)).toEqual(address));

test('a server address that makes no sense is named', () => {
  expect(() => serverAddress({ ANDROID_ADB_SERVER_PORT: '99999' })).toThrow(/99999.*ADB_SERVER_SOCKET/);
});

test('the hint for a missing adb suits the system', () => {
  expect(installHint('win32')).toMatch(/winget/);
  expect(installHint('darwin')).toMatch(/brew/);
  expect(installHint('linux')).toMatch(/apt/);
});

test('addresses and codes are taken as people paste them', () => {
  expect([' 192.168.1.20 ： 37099\n', '[fe80::1%en0]:5555'].map(parseAddress)).toEqual([
    '192.168.1.20:37099',
    '[fe80::1%en0]:5555',
  ]);
  expect(parseCode('０12 345')).toBe('012345');
  for (const bad of ['192.168.1.20', 'a:70000', 'vsock:2:5555', 'emu:5554,5555', '-x:1']) {
    expect(() => parseAddress(bad)).toThrow(/not an address/);
  }
});

test('keys have their Android codes, and chords are unsupported', () => {
  expect(['enter', 'a', 'z', '0', 'recents'].map(keyCodeOf)).toEqual([66, 29, 54, 7, 187]);
  expect(() => keyCodeOf('ctrl+a')).toThrow(/cannot press chords/);
  expect(() => keyCodeOf('constructor')).toThrow(/no key named/);
});

test.each([
  ['Settings', 'com.android.settings'],
  ['tik tok', 'com.zhiliaoapp.musically'],
  ['Google', 'com.google.android.googlequicksearchbox'],
  ['Keep', 'com.google.android.keep'],
  ['You Tube', 'com.google.android.youtube'],
  ['spoti', 'com.spotify.music'],
  ['com.keepsafe', 'com.keepsafe'],
  ['Facebook', undefined],
  ['Messenger', 'com.facebook.orca'],
  ['Phone', undefined],
  ['Telegram', 'org.telegram.messenger'],
  ['QQ音乐', undefined],
  ['android', undefined],
  ['!!', undefined],
])('the app that "%s" means is %s', (name, id) => {
  const installed = `com.sec.usbsettings com.android.settings com.zhiliaoapp.musically com.keepsafe com.google.android.keep
    com.google.android.googlequicksearchbox com.google.android.youtube com.spotify.music com.facebook.orca
    org.telegram.messenger com.tencent.mobileqq com.phonepe.app`;
  expect(matchApp(name, installed.split(/\s+/))).toBe(id);
});

test('a field that formats, empties or splits its text is not garbled', () => {
  const shows = (text, typed) => isGarbled(element({ text, hint: 'Phone', rect: {} }), typed);
  expect([shows('(555) 010-2030', '5550102030'), shows('Phone', 'sam,'), shows('34', '1234')]).toEqual([
    false,
    false,
    false,
  ]);
  expect([shows('Farnce', 'France'), shows('Fran', 'France')]).toEqual([true, true]);
});

describe('the window manager', () => {
  const display = (id, size) => `  Display: mDisplayId=${id} rootTasks=1\n    init=1x1 420dpi cur=${size} app=1x1\n`;
  const keyboardWindow = (region, visible) =>
    `  Window #5 Window{b3 u0 InputMethod}:\n    touchable region=SkRegion(${region})\n    isVisible=${visible}\n` +
    '  Window #6 Window{c4 u0 StatusBar}:\n    touchable region=SkRegion((0,0,2000,2000))\n    isVisible=true\n';

  test('is read for the main display, whichever comes first', () => {
    const other = `${display(2, '720x480')}  mFocusedApp=ActivityRecord{1 u0 com.cast/.A t1}\n`;
    const main = `${display(0, '2400x1080')}  mCurrentFocus=Window{a u0 Pop-Up Window}\n  mFocusedApp=ActivityRecord{2 u10 com.work/.B t2}\n`;
    expect(parseStatus(other + main)).toMatchObject({ size: { w: 2400, h: 1080 }, app: 'com.work', focus: null });
  });

  test('gives a floating keyboard its panel, and a hidden one no frame', () => {
    const strip =
      '  InsetsSource type=ITYPE_IME frame=[0,2088][1080,2220] visibleFrame=[0,2088][1080,2220] visible=true\n';
    const floating = display(0, '1080x2220') + strip + keyboardWindow('(359,1269,1040,1912)(0,2088,1080,2220)', true);
    expect(parseStatus(floating).keyboard).toEqual({ left: 359, top: 1269, right: 1040, bottom: 1912 });
    expect(parseStatus(display(0, '1x1') + keyboardWindow('(0,189,1080,2400)', false)).keyboard).toBeNull();
  });
});

test('any text gives each parser a value or a clear error', () => {
  const words = ['Display: mDisplayId=0', ' cur=9x9', ' device', '\t', '\n', ':', '5', '_adb-tls-connect._tcp', 'adb-'];
  const text = fc.string({ unit: fc.oneof(fc.constantFrom(...words), fc.string({ unit: 'binary', maxLength: 3 })) });
  const parsers = [parseDevices, parseSightings, parseStatus, parseAddress, parseCode, keyCodeOf];
  const property = fc.property(text, fc.constantFrom(...parsers), (input, parse) => {
    try {
      return parse(input) !== undefined;
    } catch (error) {
      return isError(error);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});
