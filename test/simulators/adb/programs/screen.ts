import sharp from 'sharp';
import type { DemoNode } from '../../../../app/phones/demo/tree.ts';
import type { SimulatedPhone } from '../phone.ts';
import type { Process, Program } from '../shell.ts';

/** A foldable's inner and outer panels. */
export const PANELS = ['4619827677550801152', '4619827677550801153'];
export const litPanel = ({ faults }: SimulatedPhone) => PANELS[faults.fold === 'folded' ? 1 : 0];
export const rotationOf = ({ device }: SimulatedPhone) =>
  ({ portrait: 0, landscape_left: 1, landscape_right: 3 })[device.orientation];

const MIUI_NOISE = `java.io.FileNotFoundException: /data/system/theme_config/theme_compatibility.xml: open failed: ENOENT
\tat java.io.FileInputStream.<init>(FileInputStream.java:160)\n`;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** `extra` adds the attributes of a reader other than the stock one. */
export function nodeXml(node: DemoNode, index = 0, extra: (node: DemoNode) => object = () => ({})): string {
  const { left, top, right, bottom } = node.rect;
  const attributes = Object.entries({
    index,
    text: node.text,
    'resource-id': node.id,
    class: node.className,
    package: node.app,
    'content-desc': node.desc,
    checkable: node.checked !== null,
    checked: node.checked === true,
    clickable: node.clickable,
    enabled: node.enabled,
    focusable: node.clickable,
    focused: node.focused,
    scrollable: node.scrollable,
    'long-clickable': node.longClickable,
    password: node.password,
    selected: node.selected,
    bounds: `[${left},${top}][${right},${bottom}]`,
    hint: node.hint,
    ...extra(node),
  }).map(([name, value]) => {
    if (value === undefined) return '';
    const escaped = String(value).replace(
      /[&<>"\t\n\r]|[^\0-\uffff]/gu,
      (it) => ENTITIES[it] ?? `&#${it.codePointAt(0)};`,
    );
    return ` ${name}="${escaped}"`;
  });
  const children = node.children.map((child, at) => nodeXml(child, at, extra)).join('');
  return `<node${attributes.join('')}${children ? `>${children}</node>` : ' />'}`;
}

async function uiautomator(process: Process): Promise<number> {
  const { phone, args, out, err, tty, signal } = process;
  const { device, faults } = phone;
  if (args[0] !== 'dump') return phone.unrecognised('uiautomator', process);
  if (phone.automation) {
    err('java.lang.IllegalStateException: UiAutomationService already registered!\nKilled\n');
    return 137;
  }
  phone.automation = 'uiautomator';
  const release = () => {
    if (phone.automation === 'uiautomator') phone.automation = undefined;
  };
  signal.addEventListener('abort', release);
  await Promise.all([phone.spend('stockTree'), faults.slowDump?.()]);
  await device.idle();
  signal.removeEventListener('abort', release);
  signal.throwIfAborted();
  release();

  const fault = faults.dumps?.shift();
  if (faults.dumpNoise) err(MIUI_NOISE);
  if (fault === 'not-idle') err('ERROR: could not get idle state.\n');
  if (fault === 'null-root') err('ERROR: null root node returned by UiTestAutomationBridge.\n');
  if (fault === 'not-idle' || fault === 'null-root') return 0;
  const other = { stale: 'com.google.android.apps.nexuslauncher', 'system-only': 'com.android.systemui' }[
    fault as string
  ];
  const root = other ? { ...device.tree(), app: other, id: '', children: [] } : device.tree();
  const head = `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="${rotationOf(phone)}">`;
  const whole = `${head}${nodeXml(root)}</hierarchy>`;
  const xml = fault === 'truncated' ? whole.slice(0, whole.length / 2) : whole;
  const path = args.slice(1).find((arg) => !arg.startsWith('--')) ?? '/sdcard/window_dump.xml';
  if (path === '/dev/tty') tty?.(xml);
  else phone.files.set(path, Buffer.from(xml));
  out(`UI hierchary dumped to: ${path}\n`);
  return faults.dumpNoise ? 1 : 0;
}

/** What any capture on the phone gives. */
export async function screenshotOf(phone: SimulatedPhone, panel = litPanel(phone)): Promise<Buffer> {
  const { width, height } = phone.device;
  const black = () =>
    sharp({ create: { width, height, channels: 3, background: 'black' } })
      .png()
      .toBuffer();
  const dark = phone.faults.screenshot === 'secure' || panel !== litPanel(phone);
  const [png] = await Promise.all([
    dark ? black() : phone.device.render().then((picture) => picture.png()),
    phone.spend('screenshot'),
  ]);
  return png;
}

async function screencap(process: Process): Promise<number | undefined> {
  const { phone, args, out, err } = process;
  const { screenshot, fold } = phone.faults;
  const panel = args.includes('-d') ? args[args.indexOf('-d') + 1] : undefined;
  const path = args.find((arg) => arg.startsWith('/'));
  if (!args.includes('-p') && !path) return phone.unrecognised('screencap', process);
  if (screenshot === 'linker-warning') err('WARNING: linker: libvendor.so: unused DT entry: type 0xf arg 0x43f\n');
  if (fold && !panel) err('[Warning] Multiple displays were found, but no display id was specified!\n');
  if (screenshot === 'missing') {
    err('Capturing failed.\n');
    return 1;
  }
  const png = await screenshotOf(phone, panel ?? PANELS[0]);
  if (path) phone.files.set(path, png);
  else out(screenshot === 'truncated' ? png.subarray(0, -100) : png);
}

async function wm(process: Process): Promise<number | undefined> {
  const { phone, args, out } = process;
  const [short, long] = [phone.device.width, phone.device.height].sort((a, b) => a - b);
  await phone.spend('command');
  if (args.join() === 'size') out(`Physical size: ${short}x${long}\n`);
  else if (args.join() === 'density') out(`Physical density: ${160 * phone.device.density}\n`);
  else return phone.unrecognised('wm', process);
}

export const screenPrograms: Record<string, Program> = { uiautomator, screencap, wm };
