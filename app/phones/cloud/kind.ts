import { HarnessError, isError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { abortable } from '../../common/time.ts';
import { androidPhones } from '../android/phones.ts';
import type { Phone, PhoneInfo, PhoneKind, PhoneListing, PhoneSelector } from '../phone.ts';
import { AdbGateway } from './adb-gateway.ts';
import { ControlLink } from './control-link.ts';
import { controlPhone } from './control-phone.ts';
import { endedError, endingOf, ledger, type Rental } from './ledger.ts';
import { rentals } from './rentals.ts';
import { left } from './words.ts';

const PREFIX = 'cloud:';
const LOW_TIME_MS = 120_000;
const CLOSE_MS = 3000;

interface Opened {
  phone: Phone;
  close(): Promise<void>;
}

export const infoOf = ({ sid, os, label }: Rental): PhoneInfo => ({
  id: PREFIX + sid,
  backend: os === 'ios' ? 'remote' : 'android',
  os,
  label: `${label} (cloud)`,
});

type Around = (work: () => Promise<unknown>, signal: AbortSignal) => Promise<unknown>;

const ASKING =
  'state detail bounds connect ensure locked capture tree recognise currentApp listApps resolveApp appLabel health vet';

/** The same methods, with `around` around each of those named. They all take a signal last. */
function wrapped<T extends object>(methods: T, names: string[], around: Around): T {
  const entries = Object.entries(methods).map(([name, method]) => {
    const inside = (...args: unknown[]) => around(async () => method(...args), args.at(-1) as AbortSignal);
    return [name, method && names.includes(name) ? inside : method];
  });
  return Object.fromEntries(entries);
}

/** Rented phones. While one is attached it is the default phone, and once it has ended it is an error. */
class CloudPhones implements PhoneKind {
  readonly platforms = ['cloud'] as const;
  readonly #services: Services;
  readonly #ledger;
  readonly #opened = new Map<string, Promise<Opened>>();
  /** An address that a phone is giving up may be the next phone's. */
  #closed: Promise<unknown> = Promise.resolve();

  constructor(services: Services) {
    this.#services = services;
    this.#ledger = services.use(ledger);
    this.#ledger.onChange(() => this.closeEnded());
  }

  async claims({ platform, serial, session }: PhoneSelector): Promise<boolean> {
    if (platform && platform !== 'android') return false;
    if (session) return true;
    const { attached } = this.#ledger;
    return !serial && attached !== undefined && !(platform && this.#ledger.find(attached)?.os === 'ios');
  }

  async open({ id, session }: PhoneSelector, signal: AbortSignal): Promise<Phone> {
    const wanted = id?.slice(PREFIX.length) || session || this.#ledger.attached;
    if (!wanted) {
      const message = 'No cloud phone is attached. Run `phone-harness cloud start`, or pass --session.';
      throw new HarnessError('DeviceDisconnectedError', message, { state: 'no-device', detail: message });
    }
    const rental = await this.#services.use(rentals).running(wanted, signal);
    const { sid } = rental;
    const opened = this.#opened.get(sid) ?? this.#connect(rental);
    this.#opened.set(sid, opened);
    opened.catch(() => this.#opened.get(sid) === opened && this.#opened.delete(sid));
    return (await abortable(opened, signal)).phone;
  }

  async list(): Promise<PhoneListing[]> {
    return this.#ledger.running.map((rental) => ({ ...infoOf(rental), state: 'ready' }));
  }

  /** Lets go of the phones that have ended. */
  closeEnded(): void {
    const running = new Set(this.#ledger.running.map(({ sid }) => sid));
    for (const sid of this.#opened.keys()) if (!running.has(sid)) this.#drop(sid);
  }

  async close(): Promise<void> {
    for (const sid of this.#opened.keys()) this.#drop(sid);
    await this.#closed;
  }

  #drop(sid: string): void {
    const closing = this.#opened.get(sid)?.then(({ close }) => close());
    this.#opened.delete(sid);
    this.#closed = Promise.allSettled([this.#closed, closing]);
  }

  async #connect(rental: Rental): Promise<Opened> {
    const services = this.#services;
    const signal = services.closing;
    const all = services.use(rentals);
    const info = infoOf(rental);
    this.closeEnded();
    await this.#closed;
    const link = await all.link(rental, signal);
    if ('control' in link) {
      const files = { api: () => all.apiOf(rental), sid: rental.sid };
      const phone = await controlPhone(new ControlLink(services, rental, link.control), info, files, signal);
      return { phone: this.#watched(phone, rental.sid, async () => {}), close: async () => {} };
    }

    const gateway = new AdbGateway(services, rental, link.adb);
    const attach = async (within: AbortSignal) => {
      this.#requireRunning(rental.sid);
      await gateway.open(within).catch((error) => {
        if (isError(error) && error.data.moved) this.#drop(rental.sid);
        throw error;
      });
    };
    const disconnect = () => gateway.disconnect(AbortSignal.timeout(CLOSE_MS));
    const phone = await services
      .use(androidPhones)
      .phoneAt(gateway.address, info, attach, signal)
      .catch(async (error) => {
        await disconnect();
        throw error;
      });
    // adb redials a dropped link by itself, and a locked one reports success. A live reader proves that it never dropped.
    const unlocked = async (within: AbortSignal) => phone.revision?.() === undefined && attach(within);
    return { phone: this.#watched(phone, rental.sid, unlocked), close: () => phone.close().finally(disconnect) };
  }

  #requireRunning(sid: string): void {
    const rental = this.#ledger.find(sid);
    if (!rental) throw new HarnessError('CloudPhoneError', `session ${sid} has ended. Start a cloud phone again.`);
    if (endingOf(rental)) throw endedError(rental);
  }

  /** Nothing is sent for a session that has ended, since its address may be another phone's by now. */
  #watched(phone: Phone, sid: string, prepare: (signal: AbortSignal) => Promise<unknown>): Phone {
    const around: Around = async (work, signal) => {
      this.#requireRunning(sid);
      await prepare(signal);
      return work().catch(async (error) => {
        if (isError(error, 'DeviceDisconnectedError')) await prepare(signal);
        throw error;
      });
    };
    const { video } = phone;
    return {
      ...wrapped(phone, ASKING.split(' '), around),
      hands: wrapped(phone.hands, Object.keys(phone.hands), around),
      ...(video && {
        async *video(signal) {
          await around(async () => {}, signal);
          yield* video(signal);
        },
      }),
      warning: () => {
        const { endsAt = Number.POSITIVE_INFINITY } = this.#ledger.running.find((one) => one.sid === sid) ?? {};
        if (endsAt - Date.now() > LOW_TIME_MS) return undefined;
        return `The cloud phone expires in ${left(endsAt / 1000)}. Run \`phone-harness cloud stop\` first to keep its running state.`;
      },
    };
  }
}

export const cloudPhones = (services: Services) => new CloudPhones(services);
