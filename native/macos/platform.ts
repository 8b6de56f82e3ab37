import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSharp } from '../../app/screen/frame.ts';
import type { Picture, Platform } from '../desktop/desktop.ts';
import { loadRobot, postByRobot } from '../desktop/robot-input.ts';
import { captureOnScreen } from '../desktop/window-capture.ts';
import * as accessibility from './accessibility.ts';
import * as apps from './apps.ts';
import { backgroundProblem, postInBackground } from './background-input.ts';
import type { Bindings } from './bindings.ts';
import type { Permissions } from './permissions.ts';
import { type Scope, scoped } from './scope.ts';
import { postTrackpad } from './trackpad.ts';
import { recognise } from './vision.ts';

const MIRRORING_APP = '/System/Applications/iPhone Mirroring.app';

/** Runs one of macOS's own programs and gives its output. */
type Run = (program: string, args: string[]) => Promise<string>;

/** Slower than the library, but it reaches a window that is minimised or on another Space. */
async function captureAnywhere(run: Run, id: number): Promise<Picture> {
  const folder = await mkdtemp(join(tmpdir(), 'phone-harness-'));
  try {
    const file = join(folder, 'window.png');
    await run('/usr/sbin/screencapture', ['-x', '-o', '-l', String(id), file]);
    const image = (await loadSharp())(file).toColourspace('srgb').ensureAlpha();
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    return { rgba: data, width: info.width, height: info.height };
  } catch {
    throw new Error('macOS gave no picture of the iPhone Mirroring window, which may be hidden or in full screen');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function macPlatform(bindings: Bindings, permissions: Permissions, run: Run): Platform {
  const inScope = async <T>(work: (scope: Scope) => T) => scoped(bindings, work);
  let version: string | undefined;
  let robot: Awaited<ReturnType<typeof loadRobot>> | undefined;
  return {
    async system() {
      version ??= (await run('/usr/bin/sw_vers', ['-productVersion'])).trim();
      return {
        macOS: version,
        installed: existsSync(MIRRORING_APP),
        granted: {
          accessibility: permissions.getAuthStatus('accessibility') === 'authorized',
          screen: permissions.getAuthStatus('screen') === 'authorized',
        },
        responsibleApp: await inScope(apps.responsibleApp),
        backgroundProblem: await inScope(backgroundProblem),
      };
    },
    async askFor(permission) {
      if (permission === 'screen') permissions.askForScreenCaptureAccess();
      else permissions.askForAccessibilityAccess();
    },
    async launch(inFront) {
      await run('/usr/bin/open', [...(inFront ? [] : ['-g']), '-a', MIRRORING_APP]);
    },
    mirroringPid: () => inScope(apps.mirroringPid),
    windows: (everywhere) => inScope((s) => apps.windows(s, everywhere)),
    controls: (window) => inScope((s) => accessibility.controls(s, window)),
    pressButton: (window, label) => inScope((s) => accessibility.pressButton(s, window, label)),
    inputOwner: (at) => inScope((s) => accessibility.inputOwner(s, at)),
    isActive: (window) => inScope((s) => accessibility.isActive(s, window.pid)),
    raise: (window) =>
      inScope((s) => {
        apps.activate(s, window.pid);
        accessibility.raise(s, window);
      }),
    async capture({ id, onScreen }) {
      const quick = onScreen ? await captureOnScreen(id).catch(() => undefined) : undefined;
      return quick ?? captureAnywhere(run, id);
    },
    recognise: (png, languages) => inScope((s) => recognise(s, png, languages)),
    clipboard: () => inScope(apps.clipboard),
    setClipboard: (text) => inScope((s) => apps.setClipboard(s, text)),
    pointer: () => inScope((s) => s.c.CGEventGetLocation(s.own(s.c.CGEventCreate(null)))),
    async post(event, window, delivery) {
      if (event.type === 'trackpad') return inScope((s) => postTrackpad(s, event));
      if (delivery === 'background') return inScope((s) => postInBackground(s, event, window));
      // A foreground gesture opens with a move or `keys-begin`, so loading never comes between a check and a press.
      robot ??= await loadRobot();
      postByRobot(robot, event);
    },
  };
}
