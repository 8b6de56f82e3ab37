import { HarnessError, isError, messageOf } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { abortable, sleep, withDeadline } from '../../common/time.ts';
import { attachedTo } from './attached.ts';
import { sightings } from './discovery.ts';
import { adbServer } from './program.ts';
import { type AdbServer, Refusal } from './server.ts';

const PAIR_TIMEOUT_MS = 30_000;
const CONNECT_TIMEOUT_MS = 15_000;
const POLL_MS = 500;

/** How long each search of the network lasts. */
export const patience = (_: Services) => ({ pairingMs: 45_000, connectMs: 10_000 });

/** An address as a person types or pastes it, as `HOST:PORT`. */
export function parseAddress(typed: string): string {
  const address = typed.slice(0, 300).normalize('NFKC').replace(/\s+/g, '');
  const port = Number(/^(?:[a-z\d][a-z\d.-]*|\[[\da-f:.]+(?:%\w+)?\]):(\d{1,5})$/i.exec(address)?.[1]);
  if (port > 0 && port < 65536) return address;
  throw new HarnessError(
    'BadArgument',
    `"${inertLine(typed, 60)}" is not an address. Copy "IP address & Port" from the phone, such as 192.168.1.20:37099.`,
  );
}

export function parseCode(typed: string): string {
  const code = typed.normalize('NFKC').replace(/[\s-]/g, '');
  if (/^\d{6}$/.test(code)) return code;
  throw new HarnessError('BadArgument', 'A pairing code has six digits. Copy the one that the phone shows.');
}

/** The host of an adb id that is an address. */
export function hostOf(id: string): string | undefined {
  return /^(.+):\d+$/.exec(id)?.[1];
}

/** Looks until there is something to give, or the time is up. */
export async function search<T>(ms: number, signal: AbortSignal, look: () => Promise<T | undefined>) {
  const end = performance.now() + ms;
  for (;;) {
    const found = await look();
    if (found !== undefined || performance.now() >= end) return found;
    await sleep(POLL_MS, signal);
  }
}

/** Attaches the phone at an address, which then becomes its adb id. */
export async function connect(server: AdbServer, address: string, signal: AbortSignal): Promise<void> {
  // A failure, too, comes as an ordinary reply.
  const late = () => new Refusal('it did not answer');
  const asking = withDeadline(signal, CONNECT_TIMEOUT_MS, late, (deadline) =>
    server.query(`host:connect:${address}`, deadline),
  );
  const reply = await asking.catch((error) => {
    if (error instanceof Refusal) return error.message;
    throw error;
  });
  if (/^(already )?connected to /.test(reply)) return;
  if (reply.includes('authenticate')) {
    const message = `The phone at ${address} does not trust this computer yet. Tap Allow on it, or pair with it first.`;
    throw new HarnessError('PhoneNotReady', message, { state: 'unauthorized' });
  }
  throw new HarnessError(
    'DeviceDisconnectedError',
    `Could not connect to ${address} (${inertLine(reply)}). Check that the phone is on this Wi-Fi, ` +
      'and use the port on its Wireless debugging screen, which is not the pairing port.',
  );
}

/** Whether `connect` worked, for an address that is only a guess. */
export function tryConnect(server: AdbServer, address: string, signal: AbortSignal): Promise<boolean> {
  return connect(server, address, signal).then(
    () => true,
    (error) => {
      if (signal.aborted || !isError(error)) throw error;
      return false;
    },
  );
}

/** The address of a phone whose dialog with a pairing code is open. */
export async function pairingOffer(services: Services, withinMs: number, signal: AbortSignal): Promise<string> {
  const offer = await search(withinMs, signal, async () =>
    (await sightings(services, signal)).find(({ kind, serial }) => kind === 'pairing' && serial),
  );
  if (offer) return offer.address;
  throw new HarnessError(
    'DeviceDisconnectedError',
    'No phone is offering to pair on this network. Keep its pairing dialog open and join the same Wi-Fi. ' +
      'Some networks hide phones: then give the IP address and port from that dialog as well.',
  );
}

/** Pairs, then connects. Gives the phone's adb id, or undefined if it is paired but its port cannot be found. */
export async function pair(services: Services, address: string, secret: string, signal: AbortSignal) {
  const server = services.use(adbServer);
  await server.query('host:version', signal);
  const pairing = (await server.client()).pair(address, secret);
  const late = () => new Error('it did not answer');
  const { guid } = await withDeadline(signal, PAIR_TIMEOUT_MS, late, (deadline) => abortable(pairing, deadline)).catch(
    (error) => {
      signal.throwIfAborted();
      throw pairingError(address, messageOf(error).replaceAll(secret, '…'));
    },
  );
  return search(services.use(patience).connectMs, signal, async () => {
    // adb usually connects by itself, under the phone's mDNS name.
    const own = (await attachedTo(server, signal)).find(
      ({ id, state }) => guid && id.startsWith(guid) && state === 'device',
    );
    if (own) return own.id;
    for (const seen of await sightings(services, signal)) {
      const same = guid ? seen.name.startsWith(guid) : hostOf(seen.address) === hostOf(address);
      if (seen.kind === 'connect' && same && (await tryConnect(server, seen.address, signal))) return seen.address;
    }
    return undefined;
  });
}

function pairingError(address: string, said: string): HarnessError {
  if (/unknown host service|no devices|more than one device|device (offline|unauthorized)/.test(said)) {
    const message =
      "This computer's adb is too old to pair over Wi-Fi. Use a cable, or install platform-tools 30 or later.";
    return new HarnessError('SetupError', message, { too_old: true });
  }
  if (said.includes('Wrong password')) {
    return new HarnessError(
      'PhoneError',
      'The phone did not accept that code. It shows a new one each time; try again.',
    );
  }
  return new HarnessError(
    'DeviceDisconnectedError',
    `Could not pair with ${address} (${inertLine(said)}). Keep the pairing dialog open, use the port that it shows, ` +
      'and check that the phone is on this Wi-Fi.',
  );
}
