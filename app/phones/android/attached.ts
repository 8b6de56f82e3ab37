import type { AdbServer } from './server.ts';

/** One row of `adb devices -l`. */
export interface Attached {
  /** The adb id: a serial number, `IP:PORT` or an mDNS name, which can hold spaces. */
  id: string;
  /** `device` when it is usable; otherwise `unauthorized`, `offline`, `no permissions` and so on. */
  state: string;
  transport: 'usb' | 'wifi';
  model: string;
  /** New each time the phone attaches. */
  transportId: string;
}

const STATES =
  'device|offline|unauthorized|authorizing|connecting|no permissions|bootloader|recovery|rescue|sideload|detached|host|unknown';
const ROW = new RegExp(String.raw`^(.{0,255}?\S)\s+(${STATES})(?=\s|$)(.*)`);

export function parseDevices(text: string): Attached[] {
  return text.split(/\r?\n/).flatMap((line) => {
    const [, id, state, rest = ''] = ROW.exec(line) ?? [];
    if (!id || !state) return [];
    const field = (name: string) => new RegExp(` ${name}:(\\S+)`).exec(rest)?.[1] ?? '';
    const transport = id.includes(':') || id.startsWith('adb-') ? 'wifi' : 'usb';
    return [{ id, state, transport, model: field('model').replaceAll('_', ' '), transportId: field('transport_id') }];
  });
}

/** The server's devices, those on USB first. */
export async function attachedTo(server: AdbServer, signal: AbortSignal): Promise<Attached[]> {
  const rows = parseDevices(await server.query('host:devices-l', signal));
  return rows.sort((a, b) => a.transport.localeCompare(b.transport));
}

/** What `adb devices -l` prints. */
export async function describeDevices(server: AdbServer, signal: AbortSignal): Promise<string> {
  return `List of devices attached\n${await server.query('host:devices-l', signal)}`.trim();
}
