import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { pressSteps, scrollSteps } from '../../app/phones/mirroring/gestures.ts';
import { keySteps, parseCombo } from '../../app/phones/mirroring/keys.ts';
import { bind } from '../../native/macos/bindings.ts';
import { loadPermissions } from '../../native/macos/permissions.ts';
import { macPlatform } from '../../native/macos/platform.ts';
import { buildFrameworks, failure, point, rect, size } from '../simulators/mirroring/frameworks.ts';
import { describeWith } from '../support/programs.ts';

const WINDOW = { id: 93, pid: 4100, x: 267, y: 157, w: 316, h: 696, onScreen: false };

/** 248 bytes as hex: zero, but for the bytes given by offset. */
function record(fields) {
  const bytes = Buffer.alloc(248);
  for (const [offset, hex] of Object.entries({ 4: 'f8000000', 60: '5d000000', ...fields }))
    bytes.write(hex, Number(offset), 'hex');
  return `record 1:4101 ${bytes.toString('hex')}`;
}
// 400, 500 on the screen and 133, 343 in the window, as little-endian doubles.
const AIMED = { 16: '0000000000007940', 24: '0000000000407f40', 32: '0000000000a06040', 40: '0000000000707540' };
const mouse = (type) => record({ 8: type, 58: '10', ...AIMED });
const makeKey = (type) => record({ 8: type, 58: '10', 32: 'ff'.repeat(16) });

const axWindow = (AXChildren) => ({ name: 'window', AXPosition: point(268, 155), AXSize: size(316, 696), AXChildren });
const group = (...AXChildren) => ({ AXRole: 'AXGroup', AXChildren });

if (process.platform === 'linux') {
  describeWith(['cc'], 'the macOS bindings, against a library with the same symbols', () => {
    const used = new Set();
    let [folder, frameworks, ran] = [];

    function on(world, { library, setWorld } = frameworks) {
      setWorld(world);
      ran = [];
      const func = (name, ...types) => used.add(name) && library.func(name, ...types);
      const bindings = bind(() => ({ func, symbol: (name) => library.symbol(name) }));
      const run = async (program, args) => {
        ran.push([program, ...args]);
        const pixels = { width: 4, height: 2, channels: 3, background: '#0a141e' };
        if (program.endsWith('screencapture')) await sharp({ create: pixels }).toFile(args.at(-1));
        return '26.2\n';
      };
      return macPlatform(bindings, loadPermissions(bindings), run);
    }
    async function post(steps, world = {}) {
      const mac = on(world);
      for (const step of steps) await mac.post(step, WINDOW, step.type === 'trackpad' ? 'foreground' : 'background');
      return frameworks.journal();
    }

    beforeAll(() => {
      folder = mkdtempSync(join(tmpdir(), 'ph-frameworks-'));
      frameworks = buildFrameworks(folder);
    });
    afterAll(() => rmSync(folder, { recursive: true }));
    afterEach(() => {
      expect([frameworks.journal().filter((line) => line.includes('FAULT')), frameworks.unreleased()]).toEqual([[], 0]);
    });

    test('a tap is two records, and nothing that takes the keyboard', async () => {
      expect(await post(pressSteps(WINDOW, 'background', { x: 400, y: 500 }, 50))).toEqual([mouse('01'), mouse('02')]);
      expect(await post([{ type: 'drag', x: 400, y: 500 }])).toEqual([mouse('06')]);
    });

    test('Return is one activation, then each edge after a make-key pair, with zero flags set', async () => {
      const pair = [makeKey('01'), makeKey('02')];
      expect(await post(keySteps([parseCombo('return')]))).toEqual([
        record({ 8: '0d', 138: '01' }),
        ...[...pair, 'key 36 down flags 0 to pid 4100'],
        ...[...pair, 'key 36 up flags 0 to pid 4100'],
      ]);
    });

    test("modifiers are real keys, and each one's flag is cleared before its release", async () => {
      const keys = (await post(keySteps([parseCombo('cmd+shift+z')]))).filter((line) => line.startsWith('key'));
      expect(keys.map((line) => line.replace(' to pid 4100', ''))).toEqual([
        'key 55 down flags 100000',
        'key 56 down flags 120000',
        'key 6 down flags 120000',
        'key 6 up flags 120000',
        'key 56 up flags 100000',
        'key 55 up flags 0',
      ]);
    });

    test("a six-step scroll is a lone release, then the system's own records aimed at the window", async () => {
      const steps = scrollSteps(WINDOW, 'record', { x: 400, y: 500 }, { dx: 12, dy: -60, steps: 6, flick: false });
      const scrolled = record({ 8: '16', ...AIMED, 136: 'f6ffffff02000000' });
      expect(await post(steps)).toEqual([mouse('02'), ...Array(6).fill(scrolled)]);
    });

    test('a trackpad frame names a real sender, and has its point deltas written last', async () => {
      const [line] = await post([{ type: 'trackpad', phase: 'began', x: 400.5, y: -20, dx: 0, dy: -51 }]);
      expect(line.trim().split(/ +/).join(' ')).toBe(
        '88=1 99=1 123=0 173=0 45=1 137=1 87=4294970044 169=9007199254740993 11=-5 93=-327680 176=5.000 178=89.250 ' +
          '12=0 94=0 175=0.000 177=0.000 96=-51 97=0 flags 0 at 400.5,-20 to tap 0',
      );
    });

    test('a refused post and a process that has quit are errors', async () => {
      await expect(post([{ type: 'down', x: 1, y: 1 }], { postStatus: 1002 })).rejects.toThrow(/refused.*1002/);
      await expect(on({}).post({ type: 'keys-begin' }, { ...WINDOW, pid: 9 }, 'background')).rejects.toThrow(
        /has quit/,
      );
    });

    test('the system names its version, its grants and the responsible app', async () => {
      const app = { localizedName: 'Agent Helper', bundleIdentifier: 'com.example.helper' };
      const mac = on({
        accessibility: true,
        NSRunningApplication: { 'runningApplicationWithProcessIdentifier:': app },
      });
      expect(await mac.system()).toMatchObject({
        macOS: '26.2',
        granted: { accessibility: true, screen: false },
        responsibleApp: { name: 'Agent Helper', bundleId: 'com.example.helper' },
        backgroundProblem: null,
      });
      await mac.askFor('screen');
      expect(frameworks.journal()).toEqual(
        expect.arrayContaining(['runningApplicationWithProcessIdentifier: 321', 'request Screen Recording']),
      );
      expect(frameworks.journal().join()).not.toContain('record ');
    });

    test('the self-test fails when the record has another size, or a private call is gone', async () => {
      expect((await on({ recordGrowth: 8 }).system()).backgroundProblem).toMatch(/records differently/);
      const older = on({}, buildFrameworks(folder, 'WITHOUT_SKYLIGHT'));
      expect((await older.system()).backgroundProblem).toMatch(/SLPSPostEventRecordTo/);
    });

    test('the process is found by bundle id, and windows come with names in any script', async () => {
      const info = {
        kCGWindowNumber: 93,
        kCGWindowOwnerPID: 4100,
        kCGWindowOwnerName: 'iPhone镜像',
        kCGWindowLayer: 0,
        kCGWindowBounds: { X: -267.5, Y: 157, Width: 316, Height: 696 },
      };
      const apps = [{ processIdentifier: -1 }, { processIdentifier: 4100 }];
      const windows = [{ ...info, kCGWindowName: '📱', kCGWindowIsOnscreen: true }, info];
      const mac = on({ windows, NSRunningApplication: { 'runningApplicationsWithBundleIdentifier:': apps } });
      expect(await mac.mirroringPid()).toBe(4100);
      const window = { ...WINDOW, x: -267.5, owner: 'iPhone镜像', title: '', layer: 0 };
      expect(await mac.windows(true)).toEqual([{ ...window, title: '📱', onScreen: true }, window]);
      await mac.windows(false);
      expect(frameworks.journal()).toEqual(
        expect.arrayContaining([
          'runningApplicationsWithBundleIdentifier: com.apple.ScreenContinuity',
          'windows 16 0',
          'windows 17 0',
        ]),
      );
    });

    test("controls are read from either list of windows, without the frame's buttons or a field's value", async () => {
      const content = group(
        { AXRole: 'AXButton', AXSubrole: 'AXCloseButton' },
        { AXRole: 'AXStaticText', AXValue: 'iPhone in Use', AXDescription: 'iPhone in Use' },
        group(
          { AXRole: 'AXTextField', AXValue: 'hunter2' },
          { name: 'connect', AXRole: 'AXButton', AXTitle: 'Connect', AXValue: 0 },
        ),
      );
      const expected = [
        { role: 'text', label: 'iPhone in Use' },
        { role: 'field', label: '' },
        { role: 'button', label: 'Connect' },
      ];
      expect(await on({ app: { AXMainWindow: axWindow([content]) } }).controls(WINDOW)).toEqual(expected);
      const mac = on({ app: { AXWindows: [{ ...axWindow([]), AXSize: size(500, 400) }, axWindow([content])] } });
      expect(await mac.controls(WINDOW)).toEqual(expected);
      await mac.pressButton(WINDOW, 'Connect');
      expect(frameworks.journal()).toEqual(['perform connect AXPress']);
    });

    test('only a window that answers and is empty has no controls', async () => {
      expect(await on({ app: { AXMainWindow: axWindow([group()]) } }).controls(WINDOW)).toEqual([]);
      expect(await on({ app: { AXWindows: [] } }).controls(WINDOW)).toBeNull();
      expect(await on({ app: { AXMainWindow: failure(-25211) } }).controls(WINDOW)).toBeNull();
      expect(await on({ app: { AXMainWindow: axWindow(failure(-25204)) } }).controls(WINDOW)).toBeNull();
    });

    test('focus, the pointer and raising', async () => {
      const mac = on({
        app: { name: 'app', AXFrontmost: true, AXMainWindow: axWindow([]) },
        systemWide: { AXFocusedApplication: { pid: 77 }, underPoint: { pid: 88 } },
        NSRunningApplication: { 'runningApplicationWithProcessIdentifier:': {} },
      });
      const owners = [await mac.inputOwner(null), await mac.inputOwner({ x: 400.5, y: 500 })];
      expect([owners, await mac.isActive(WINDOW), await mac.pointer()]).toEqual([
        [77, 88],
        true,
        { x: -120.5, y: 64.25 },
      ]);
      await mac.raise(WINDOW);
      expect(frameworks.journal()).toEqual([
        'element at 400.5,500',
        'runningApplicationWithProcessIdentifier: 4100',
        'activateWithOptions: 2',
        'set app AXFrontmost 1',
        'set window AXMinimized 0',
        'perform window AXRaise',
      ]);
      expect(await on({}).inputOwner({ x: 1, y: 1 })).toBeNull();
    });

    test('the clipboard is cleared, then written as plain text', async () => {
      const mac = on({ NSPasteboard: { generalPasteboard: { 'stringForType:': 'Grüße 👍' } } });
      expect(await mac.clipboard()).toBe('Grüße 👍');
      await mac.setClipboard('hello');
      expect(frameworks.journal().slice(-3)).toEqual([
        'clearContents',
        'generalPasteboard',
        'setString:forType: hello public.utf8-plain-text',
      ]);
    });

    const visionWorld = (languages, succeeds = true) => ({
      languages,
      VNImageRequestHandler: { alloc: { 'performRequests:error:': succeeds } },
      VNRecognizeTextRequest: {
        new: {
          name: 'request',
          'supportedRecognitionLanguagesAndReturnError:': ['en-US', 'de-DE', 'zh-Hans', 'zh-Hant'],
          results: [
            { boundingBox: rect(0.25, 0.75, 0.5, 0.125), 'topCandidates:': [{ string: '天氣', confidence: 0.5 }] },
            { 'topCandidates:': [] },
          ],
        },
      },
    });

    test("Vision reads in the Mac's languages with English last, and its boxes are turned the right way up", async () => {
      const boxes = await on(visionWorld(['en-GB', 'zh-TW', 'tlh', 'de-CH'])).recognise(Buffer.from('PNG'), []);
      expect(boxes).toEqual([
        { text: '天氣', confidence: 0.5, rect: { left: 0.25, top: 0.125, right: 0.75, bottom: 0.25 } },
      ]);
      expect(frameworks.journal()).toEqual(
        expect.arrayContaining([
          'setRecognitionLevel: 0',
          'setRecognitionLanguages: zh-Hant de-DE en-US',
          'setAutomaticallyDetectsLanguage: 1',
          'data PNG',
          'initWithData:options: 3 0',
          'performRequests:error: request 0',
        ]),
      );
    });

    test('languages can be named, and a failed request is no empty screen', async () => {
      expect(await on(visionWorld(['de-DE'], false)).recognise(Buffer.from('PNG'), ['zh_CN', '!'])).toBeNull();
      expect(frameworks.journal()).toContain('setRecognitionLanguages: zh-Hans en-US');
    });

    test('a window on another Space is captured by screencapture, and no file is left', async () => {
      const mac = on({});
      const { rgba, width, height } = await mac.capture(WINDOW);
      expect([width, height, [...rgba.subarray(0, 4)]]).toEqual([4, 2, [10, 20, 30, 255]]);
      expect(ran[0].slice(0, 5)).toEqual(['/usr/sbin/screencapture', '-x', '-o', '-l', '93']);
      expect(() => readdirSync(dirname(ran[0][5]))).toThrow(/ENOENT/);
      await mac.launch(false);
      expect(ran[1]).toEqual(['/usr/bin/open', '-g', '-a', '/System/Applications/iPhone Mirroring.app']);
    });

    test('the tests above called every binding', () => {
      const { loadFramework: _load, findPrivateCalls: _find, ...functions } = bind(() => frameworks.library);
      expect(Object.keys(functions).filter((name) => !used.has(name))).toEqual([]);
    });
  });
} else test.skip('the stand-in frameworks are built on Linux', () => {});
