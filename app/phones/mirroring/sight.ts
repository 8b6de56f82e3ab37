import type { Control, Desktop, DesktopWindow, Permission, System } from '../../../native/desktop/desktop.ts';
import { HarnessError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';

/** What keeps a window from being used. `screen` is one of the app's own, such as "iPhone in Use". */
type Block = Permission | 'screen-of-its-own' | 'unreadable' | 'shrunk';

export type Sight =
  | { state: 'not-running' | 'no-window'; window?: undefined }
  | { state: 'ready'; window: DesktopWindow }
  | { state: 'blocked'; window: DesktopWindow; block: Block; controls: Control[] };

export const PERMISSION_NAMES: Record<Permission, string> = {
  accessibility: 'Accessibility',
  screen: 'Screen Recording',
};

/** Stage Manager parks the window as a thumbnail about 38 points wide. */
const MIN_READABLE_POINTS = 150;
const PHONE_ASPECT = 2.2;
const STRIP_ASPECT = 5;

const aspectOf = ({ w, h }: DesktopWindow) => Math.max(w, h) / Math.min(w, h);

/** The window that bears the app's own name, in whatever language. The app also has dialogs and unnamed strips. */
export async function findWindow(desktop: Desktop, pid: number): Promise<DesktopWindow | undefined> {
  const own = async (everywhere: boolean) =>
    (await desktop.windows(everywhere)).filter((window) => window.pid === pid && window.layer === 0);
  const named = (window: DesktopWindow) => window.title !== '' && window.title === window.owner;
  const onScreen = await own(false);
  return (
    onScreen.find(named) ??
    (await own(true)).find(named) ??
    // Titles are hidden until Screen Recording is granted.
    onScreen
      .filter((window) => aspectOf(window) < STRIP_ASPECT)
      .sort((a, b) => Math.abs(aspectOf(a) - PHONE_ASPECT) - Math.abs(aspectOf(b) - PHONE_ASPECT))[0]
  );
}

export function missingPermission({ granted }: System): Permission | undefined {
  return (['accessibility', 'screen'] as const).find((permission) => !granted[permission]);
}

/** Goes by structure, not by words: the phone's picture has no controls, and each of the app's own screens has some. */
export async function look(desktop: Desktop, system: System): Promise<Sight> {
  const pid = await desktop.mirroringPid();
  if (pid === null) return { state: 'not-running' };
  const window = await findWindow(desktop, pid);
  if (!window) return { state: 'no-window' };
  const blocked = (block: Block, controls: Control[] = []): Sight => ({ state: 'blocked', window, block, controls });
  const permission = missingPermission(system);
  if (permission) return blocked(permission);
  if (Math.min(window.w, window.h) < MIN_READABLE_POINTS) return blocked('shrunk');
  const controls = await desktop.controls(window);
  if (!controls) return blocked('unreadable');
  return controls.length > 0 ? blocked('screen-of-its-own', controls) : { state: 'ready', window };
}

/** The window's labels, then its buttons; empty while it shows the phone. */
export function wordsOf(sight: Sight): string {
  if (sight.state !== 'blocked') return '';
  const labels = (buttons: boolean) =>
    sight.controls
      .filter(({ role, label }) => label && buttons === (role === 'button'))
      .map(({ label }) => inertLine(label));
  const buttons = labels(true).map((label) => `'${label}'`);
  return [...labels(false), ...(buttons.length ? [`buttons: ${buttons.join(', ')}`] : [])].join(' | ');
}

export function asksForLogin(sight: Sight): boolean {
  if (sight.state !== 'blocked') return false;
  return sight.controls.some(({ role }) => role === 'field') || /touch id|password/i.test(wordsOf(sight));
}

export function permissionStep(permission: Permission, { responsibleApp }: System): string {
  const name = PERMISSION_NAMES[permission];
  return `Switch on ${responsibleApp.name} in System Settings > Privacy & Security > ${name}.`;
}

/** What is wrong, and what the person must do about it. */
export function explain(sight: Sight, system: System): { problem: string; step: string } {
  if (sight.state !== 'blocked') {
    const problem = `iPhone Mirroring ${sight.state === 'not-running' ? 'is not running' : 'has no phone window'}.`;
    return { problem, step: 'Open iPhone Mirroring, with the iPhone locked and near the Mac.' };
  }
  const { block } = sight;
  if (block === 'accessibility' || block === 'screen') {
    return { problem: `macOS has not granted ${PERMISSION_NAMES[block]}.`, step: permissionStep(block, system) };
  }
  if (block !== 'screen-of-its-own') {
    const problem = block === 'shrunk' ? 'is shrunk to a thumbnail' : 'does not answer';
    return { problem: `The iPhone Mirroring window ${problem}.`, step: 'Click the window to bring it to the front.' };
  }
  const words = wordsOf(sight);
  const problem = words ? `iPhone Mirroring shows: ${words}.` : 'iPhone Mirroring is not showing the phone yet.';
  if (asksForLogin(sight)) {
    return { problem, step: 'Approve or cancel the login prompt on the Mac. Phone Harness never types into it.' };
  }
  if (/in use|timed out|lock your/i.test(words)) {
    return { problem, step: 'Lock the iPhone and leave it near the Mac; it then reconnects by itself.' };
  }
  return { problem, step: 'Lock the iPhone, keep it near the Mac, and do what the window asks.' };
}

export function notReady(sight: Sight, system: System): HarnessError {
  const { problem, step } = explain(sight, system);
  return new HarnessError(
    sight.state === 'blocked' ? 'PhoneNotReady' : 'DeviceDisconnectedError',
    `${problem} The owner's next step: ${step} Then call ensure_device() once.`,
    { state: sight.state, detail: wordsOf(sight) },
  );
}
