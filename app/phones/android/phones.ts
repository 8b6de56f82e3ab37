import { HarnessError, isError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { abortable } from '../../common/time.ts';
import type { Phone, PhoneInfo, PhoneKind, PhoneListing, PhoneSelector } from '../phone.ts';
import { type Attached, attachedTo, describeDevices } from './attached.ts';
import { type Sighting, sightings } from './discovery.ts';
import { type Identity, identify } from './identity.ts';
import type { KeepAwake } from './keep-awake.ts';
import { AdbLink, notReady } from './link.ts';
import { adbServer, startsUnasked } from './program.ts';
import { accelerate } from './reader/accelerate.ts';
import { remembered } from './remembered.ts';
import { stockPhone } from './stock.ts';
import { hostOf, tryConnect } from './wireless.ts';

const PREFIX = 'android:';

/** A phone that is attached and has said who it is. */
export interface Found {
  row: Attached;
  identity: Identity;
}

/** A phone in use, with the parts of it that its commands need. */
export interface Opened {
  phone: Phone & { close?(): unknown };
  link: AdbLink;
  awake: KeepAwake;
}

export const phoneIdOf = (key: string) => PREFIX + key;

const infoOf = (key: string, label: string): PhoneInfo => ({
  id: phoneIdOf(key),
  backend: 'android',
  os: 'android',
  label,
});

/** The Android phones of one adb server: which is meant, and one object for each however it is attached. */
class AndroidPhones implements PhoneKind {
  readonly platforms = ['android'] as const;
  readonly #services: Services;
  readonly #opened = new Map<string, Opened>();
  #identities = new Map<string, Promise<Identity>>();
  /** Addresses whose phones belong to another kind. */
  readonly #lent = new Set<string>();

  constructor(services: Services) {
    this.#services = services;
  }

  async open(selector: PhoneSelector, signal: AbortSignal): Promise<Phone> {
    return (await this.select(selector, signal)).phone;
  }

  /** The phone that is named, else the primary and no other, else the first on USB, on Wi-Fi or on the network. */
  async select({ id, serial }: PhoneSelector, signal: AbortSignal): Promise<Opened> {
    const wanted = id?.slice(PREFIX.length) || serial;
    try {
      const found = await (wanted ? this.#named(wanted, signal) : this.#default(signal));
      this.#services.use(remembered).seen(found.identity, hostOf(found.row.id));
      return this.#phoneOf(found);
    } catch (error) {
      if (!isError(error, 'PhoneNotReady', 'DeviceDisconnectedError')) throw error;
      const detail = error.data.state === 'no-adb' ? error.message : await describeDevices(this.#server, signal);
      throw new HarnessError(error.name, error.message, { ...error.data, detail });
    }
  }

  async list(signal: AbortSignal): Promise<PhoneListing[]> {
    const known = this.#services.use(remembered).all();
    // adb is started only for someone who has used an Android phone before.
    const look = (known.length > 0 && startsUnasked(this.#services)) || (await this.#server.isRunning(signal));
    const rows = look ? await this.attached(signal).catch(() => []) : [];
    const attached = await Promise.all(
      rows.map(async (row) => {
        const identity = await this.#tryIdentify(row, signal);
        const state = identity ? 'ready' : row.state.includes('authoriz') ? 'unauthorized' : 'offline';
        const listing = {
          ...infoOf(identity?.key ?? row.id, identity?.model ?? inertLine(row.model || row.id)),
          state,
        };
        return { listing, keys: [row.id, identity?.key, identity?.serial] };
      }),
    );
    const absent = known
      .filter(({ key }) => !attached.some(({ keys }) => keys.includes(key)))
      .map(({ key, model, name }) => ({ ...infoOf(key, inertLine(model ?? name)), state: 'no-device' }));
    const all = [...attached.map(({ listing }) => listing), ...absent];
    const best = (id: string) =>
      all.find((it) => it.id === id && it.state === 'ready') ?? all.find((it) => it.id === id);
    return all.filter((listing) => best(listing.id) === listing);
  }

  /**
   * A phone for another kind, such as a cloud one. It is never remembered, listed or chosen as a local phone.
   * `attach` makes the address usable, now and whenever it drops. The caller closes the phone.
   */
  async phoneAt(
    address: string,
    info: PhoneInfo,
    attach: (signal: AbortSignal) => Promise<void>,
    signal: AbortSignal,
  ): Promise<Phone & { close(): Promise<void> }> {
    this.#lent.add(address);
    await attach(signal);
    const link = new AdbLink(this.#server, address, (again) => attach(again).then(() => address));
    const { phone, awake } = this.#build(link, await identify(link, signal), info);
    const closePhone = phone.close?.bind(phone);
    return Object.assign(phone, {
      async close() {
        awake.hold('agent', false);
        await closePhone?.();
      },
    });
  }

  async attached(signal: AbortSignal): Promise<Attached[]> {
    const rows = (await attachedTo(this.#server, signal)).filter(({ id }) => !this.#lent.has(id));
    const current = new Set(rows.map(attachmentOf));
    this.#identities = new Map([...this.#identities].filter(([attachment]) => current.has(attachment)));
    return rows;
  }

  /** The phone with this adb id or hardware serial, connecting to it if it is announcing itself on the network. */
  async find(wanted: string, signal: AbortSignal): Promise<Found> {
    let rows = await this.attached(signal);
    let found = await this.#among(rows, wanted, signal);
    if (!found && (await this.#connectToSighted((seen) => seen.filter(({ serial }) => serial === wanted), signal))) {
      rows = await this.attached(signal);
      found = await this.#among(rows, wanted, signal);
    }
    if (found) return found;
    throw notReady(rows.find(({ id }) => id === wanted)?.state, wanted);
  }

  /** Remembers the phone that someone has just set up, as the primary if it is on Wi-Fi and there is none. */
  async adopt(wanted: string, name: string | undefined, signal: AbortSignal): Promise<Found & { name: string }> {
    const found = await this.find(wanted, signal);
    const options = { host: hostOf(found.row.id), name, claim: found.row.transport === 'wifi' };
    return { ...found, name: this.#services.use(remembered).remember(found.identity, options) };
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#opened.values()].map(({ phone }) => phone.close?.()));
  }

  get #server() {
    return this.#services.use(adbServer);
  }

  #named(wanted: string, signal: AbortSignal): Promise<Found> {
    const entry = this.#services
      .use(remembered)
      .all()
      .find(({ name }) => name === wanted);
    return this.find(entry?.key ?? wanted, signal);
  }

  async #default(signal: AbortSignal): Promise<Found> {
    const store = this.#services.use(remembered);
    const { primary } = store;
    if (primary) {
      return this.find(primary.key, signal).catch((error) => {
        if (!isError(error) || error.data.state !== 'no-device') throw error;
        throw new HarnessError(
          'PrimaryUnreachable',
          `The primary Android phone '${primary.name}' is unreachable, and no other was used in its place. Plug it in or ` +
            'turn on its Wireless debugging, or choose another with `phone-harness android use NAME`.',
        );
      });
    }
    const isReady = ({ state }: Attached) => state === 'device';
    let rows = await this.attached(signal);
    if (!rows.some(isReady)) {
      const isKnown = ({ serial }: Sighting) => Number(store.all().some(({ key }) => key === serial));
      await this.#connectToSighted((seen) => seen.sort((a, b) => isKnown(b) - isKnown(a)), signal);
      rows = await this.attached(signal);
    }
    const ready = rows.find(isReady);
    if (ready) return { row: ready, identity: await this.#identify(ready, signal) };
    const nearest = rows.find(({ state }) => state.includes('authoriz')) ?? rows[0];
    if (nearest) throw notReady(nearest.state, nearest.id);
    throw new HarnessError(
      'DeviceDisconnectedError',
      'No Android phone is connected. Run `phone-harness open` to set one up, or plug one in with USB debugging on. ' +
        'To try the demo phone, set PHONE_HARNESS_PLATFORM=demo.',
      { state: 'no-device' },
    );
  }

  async #among(rows: Attached[], wanted: string, signal: AbortSignal): Promise<Found | undefined> {
    // An id usually holds the serial, so the other phones of a farm are rarely asked who they are.
    const rank = ({ id }: Attached) => (id === wanted ? 0 : id.includes(wanted) ? 1 : 2);
    for (const row of rows.toSorted((a, b) => rank(a) - rank(b))) {
      const identity = await this.#tryIdentify(row, signal);
      if (identity && [row.id, identity.key, identity.serial].includes(wanted)) return { row, identity };
    }
    return undefined;
  }

  async #connectToSighted(choose: (seen: Sighting[]) => Sighting[], signal: AbortSignal): Promise<boolean> {
    const seen = (await sightings(this.#services, signal)).filter(({ kind }) => kind === 'connect');
    for (const { address } of choose(seen)) if (await tryConnect(this.#server, address, signal)) return true;
    return false;
  }

  #identify(row: Attached, signal: AbortSignal): Promise<Identity> {
    const attachment = attachmentOf(row);
    const identity =
      this.#identities.get(attachment) ?? identify(new AdbLink(this.#server, row.id), this.#services.closing);
    this.#identities.set(attachment, identity);
    identity.catch(() => this.#identities.delete(attachment));
    return abortable(identity, signal);
  }

  async #tryIdentify(row: Attached, signal: AbortSignal): Promise<Identity | undefined> {
    if (row.state !== 'device') return undefined;
    return this.#identify(row, signal).catch(() => void signal.throwIfAborted());
  }

  #phoneOf({ row, identity }: Found): Opened {
    const { key, model } = identity;
    const relocate = async (signal: AbortSignal) => (await this.find(key, signal)).row.id;
    const opened =
      this.#opened.get(key) ?? this.#build(new AdbLink(this.#server, row.id, relocate), identity, infoOf(key, model));
    // Its old address may have passed to another phone.
    opened.link.serial = row.id;
    this.#opened.set(key, opened);
    return opened;
  }

  #build(link: AdbLink, identity: Identity, info: PhoneInfo): Opened {
    const { phone, awake } = stockPhone(link, identity, info, this.#services);
    return { phone: accelerate(phone, link, this.#services), awake, link };
  }
}

function attachmentOf({ id, transportId }: Attached): string {
  return `${transportId} ${id}`;
}

export const androidPhones = (services: Services) => new AndroidPhones(services);
