import { isIPv4 } from 'node:net';
import type { Services } from '../../common/services.ts';
import { sleep } from '../../common/time.ts';
import { adbServer } from './program.ts';
import { Refusal } from './server.ts';

const BROWSE_MS = 1500;
const KINDS = ['connect', 'pairing'] as const;

/** A phone that announces itself on the network: to be connected to, or, while its dialog is open, to be paired. */
export interface Sighting {
  kind: (typeof KINDS)[number];
  /** `adb-SERIAL-SUFFIX`, or the name in the QR code that the phone has scanned. */
  name: string;
  serial: string | undefined;
  /** `IP:PORT`. */
  address: string;
}

function sighting(kind: Sighting['kind'], name: string, address: string): Sighting {
  return { kind, name, serial: /^adb-(.+)-[^-]+$/.exec(name)?.[1], address };
}

/** The rows of `adb mdns services`. */
export function parseSightings(text: string): Sighting[] {
  return text.split('\n').flatMap((line) => {
    const [name, type, address] = line.split('\t').map((part) => part.trim());
    const kind = KINDS.find((other) => type?.startsWith(`_adb-tls-${other}.`));
    return kind && name && address && /^\S+:\d+$/.test(address) ? [sighting(kind, name, address)] : [];
  });
}

/** What adb sees on the network. Some builds of adb cannot look, and then this process does, unless `ADB_MDNS=0`. */
export async function sightings(services: Services, signal: AbortSignal): Promise<Sighting[]> {
  const server = services.use(adbServer);
  try {
    const seen = parseSightings(await server.query('host:mdns:services', signal));
    if (seen.length > 0 || !(await server.query('host:mdns:check', signal)).includes('ERROR')) return seen;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return server.isLocal && services.env.ADB_MDNS !== '0' ? browse(signal) : [];
}

async function browse(signal: AbortSignal): Promise<Sighting[]> {
  const { Bonjour } = await import('bonjour-service');
  // A network that forbids multicast reports errors, which amount to seeing nothing.
  const bonjour = new Bonjour({}, () => {});
  const seen: Sighting[] = [];
  try {
    for (const kind of KINDS) {
      bonjour.find({ type: `adb-tls-${kind}` }, ({ name, addresses, referer, port }) => {
        const host = addresses?.find(isIPv4) ?? referer?.address;
        if (host) seen.push(sighting(kind, name, `${host}:${port}`));
      });
    }
    await sleep(BROWSE_MS, signal);
    return seen;
  } finally {
    bonjour.destroy();
  }
}
