import { inertLine } from '../../common/inert.ts';
import type { AdbLink } from './link.ts';

/** What does not change while a phone is attached. */
export interface Identity {
  /** The hardware serial, or the adb id of a phone that has none of its own. One phone has one, however it is attached. */
  key: string;
  /** `ro.serialno` as it is, which is what `devices.json` holds. */
  serial: string;
  model: string;
  release: string;
  sdk: number;
  /** More than one on a foldable. */
  displays: number;
}

// Every emulator of a version reports the same serial, and so do many unbranded phones.
const SHARED_SERIAL = /^(|unknown|0123456789ABCDEF|EMULATOR.*)$/i;

const PROPERTIES = ['ro.serialno', 'ro.product.model', 'ro.build.version.release', 'ro.build.version.sdk'];
const COMMAND = [
  ...PROPERTIES.map((name) => `getprop ${name}`),
  "dumpsys SurfaceFlinger --display-id | grep -c '(HWC display'",
].join('; ');

export async function identify(link: AdbLink, signal: AbortSignal): Promise<Identity> {
  const { stdout } = await link.shell(COMMAND, signal);
  // Counted from the end, since some phones print linker warnings first.
  const lines = String(stdout)
    .replace(/\n$/, '')
    .split('\n')
    .slice(-PROPERTIES.length - 1);
  const [serial = '', model = '', release = '', sdk, displays] = lines.map((line) => inertLine(line, 100));
  return {
    key: SHARED_SERIAL.test(serial) ? link.serial : serial,
    serial,
    model: model || 'Android phone',
    release,
    sdk: Number(sdk) || 0,
    displays: Number(displays) || 1,
  };
}
