// The lines that tools read, laid out as the Android version in question prints them.
import type { SimulatedPhone } from '../phone.ts';
import type { Process } from '../shell.ts';
import { litPanel, PANELS, rotationOf } from './screen.ts';

const componentOf = ({ device }: SimulatedPhone) => `${device.currentApp}/.MainActivity`;
const recordOf = (phone: SimulatedPhone) => `ActivityRecord{5a1c0de u0 ${componentOf(phone)} t7}`;
const windowOf = (phone: SimulatedPhone) => (phone.device.locked ? 'NotificationShade' : componentOf(phone));

function focus(phone: SimulatedPhone): string {
  const app = phone.sdk >= 29 ? recordOf(phone) : `AppWindowToken{2db1f token=Token{820aa ${recordOf(phone)}}}`;
  return `  mCurrentFocus=Window{170c7e5 u0 ${windowOf(phone)}}\n  mFocusedApp=${app}\n`;
}

function policy({ device, sdk }: SimulatedPhone): string {
  return `WINDOW MANAGER POLICY STATE (dumpsys window policy)
${sdk < 29 ? `    mAwake=${device.awake}\n` : ''}    KeyguardServiceDelegate
      showing=${device.locked}
      KeyguardStateMonitor
        mIsShowing=${device.locked}
        mSimSecure=false\n`;
}

function displays(phone: SimulatedPhone): string {
  const { width, height, keyboard, awake, locked } = phone.device;
  const head = `WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
  Display: mDisplayId=0${phone.sdk >= 29 ? ' rootTasks=2' : ''}
    init=${Math.min(width, height)}x${Math.max(width, height)} 480dpi cur=${width}x${height} app=${width}x${height}\n`;
  if (phone.sdk < 29) return head;
  const frame = keyboard ? `[${keyboard.left},${keyboard.top}][${keyboard.right},${keyboard.bottom}]` : '[0,0][0,0]';
  const type = phone.sdk >= 34 ? 'id=3 type=ime' : 'type=ITYPE_IME';
  const inset = `        InsetsSource ${type} frame=${frame} visibleFrame=${frame} visible=${keyboard !== null} flags=\n`;
  return `${head}${focus(phone)}  DisplayPolicy
    mAwake=${awake} mScreenOnEarly=${awake} mScreenOnFully=${awake}
    isKeyguardShowing=${locked}
  DisplayRotation
    mRotation=${rotationOf(phone)} mDeferredRotationPauseCount=0\n${phone.sdk >= 30 ? inset : ''}`;
}

function windows(phone: SimulatedPhone): string {
  const { keyboard, width, height } = phone.device;
  const { left, top, right, bottom } = keyboard ?? { left: 0, top: height - 126, right: width, bottom: height };
  return `WINDOW MANAGER WINDOWS (dumpsys window windows)
  Window #0 Window{fef5a49 u0 InputMethod}:
    touchable region=SkRegion((${left},${top},${right},${bottom}))
    isOnScreen=${keyboard !== null}
    isVisible=${keyboard !== null}
  Window #1 Window{170c7e5 u0 ${windowOf(phone)}}:
    isOnScreen=true
    isVisible=true\n${phone.sdk < 29 ? focus(phone) : ''}`;
}

function activities(phone: SimulatedPhone): string {
  const line = phone.sdk >= 29 ? 'topResumedActivity=' : 'mResumedActivity: ';
  return `ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)\n    ${line}${recordOf(phone)}\n`;
}

const REPORTS: Record<string, (phone: SimulatedPhone) => string> = {
  window: (phone) => policy(phone) + displays(phone) + windows(phone),
  'window policy': policy,
  'window displays': displays,
  'window windows': windows,
  activity: activities,
  'activity activities': activities,
  power: ({ device }) => `POWER MANAGER (dumpsys power)\n  mWakefulness=${device.awake ? 'Awake' : 'Asleep'}\n`,
  gfxinfo: () => 'Applications Graphics Acceleration Info:\n',
  package: () => 'Packages:\n    versionCode=1\n    flags=[ HAS_CODE ]\n',
  battery: () => 'Current Battery Service state:\n  USB powered: true\n  level: 83\n  scale: 100\n',
  input_method: ({ device }) =>
    `  mCurMethodId=com.android.inputmethod.latin/.LatinIME\n  mInputShown=${device.keyboard !== null}\n`,
  display(phone) {
    const { width, height } = phone.device;
    const main = `isActive=true, displayId=0, uniqueId='local:${litPanel(phone)}', orientation=${rotationOf(phone)}`;
    const other = `isActive=false, displayId=3, uniqueId='local:${PANELS.find((id) => id !== litPanel(phone))}'`;
    const viewports = (phone.faults.fold ? [other, main] : [main]).map(
      (fields) => `DisplayViewport{type=INTERNAL, valid=true, ${fields}, deviceWidth=${width}, deviceHeight=${height}}`,
    );
    return `DISPLAY MANAGER (dumpsys display)\n  mViewports=[${viewports.join(', ')}]\n`;
  },
  'SurfaceFlinger --display-id': ({ faults }) =>
    PANELS.slice(0, faults.fold ? 2 : 1)
      .map((id, port) => `Display ${id} (HWC display ${port}): port=${port} pnpId=GGL displayName="Panel"\n`)
      .join(''),
};

export async function dumpsys(process: Process): Promise<number | undefined> {
  const { phone, args, out, err } = process;
  const report = REPORTS[/^(gfxinfo|package)$/.test(args[0]) ? args[0] : args.join(' ')];
  await phone.spend('command');
  if (!report) return phone.unrecognised('dumpsys', process);
  if (phone.faults.booting) err(`Can't find service: ${args[0]}\n`);
  else out(report(phone));
}
