import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import type { Phone, PhoneKind, PhoneListing, PhoneSelector } from '../phone.ts';
import type { DemoDevice, DemoOptions } from './device.ts';

const MAX_PHONES = 64;

interface Entry {
  device: DemoDevice;
  phone: Phone;
}

function infoOf(name: string) {
  const [id, label] = name ? [`demo:${name}`, `Demo phone ${name}`] : ['demo', 'Demo phone'];
  return { id, label, backend: 'demo', os: 'android' } as const;
}

/** The phone `demo`, and one more for each name that is asked for as `demo:NAME`. */
class DemoPhones implements PhoneKind {
  readonly platforms = ['demo'] as const;
  readonly #entries = new Map<string, Entry>();
  readonly #defaults: DemoOptions;

  constructor({ env }: Services) {
    const animationMs = Number.parseInt(env.PHONE_HARNESS_DEMO_ANIMATION_MS ?? '', 10);
    this.#defaults = animationMs >= 0 ? { animationMs: Math.min(animationMs, 10_000) } : {};
  }

  async open({ id, serial }: PhoneSelector): Promise<Phone> {
    return (await this.#entry(id ? id.replace(/^demo:?/, '') : (serial ?? ''))).phone;
  }

  /** The model behind a phone. `options` count only if this is the first use of that name. */
  async device(name = '', options?: DemoOptions): Promise<DemoDevice> {
    return (await this.#entry(name, options)).device;
  }

  async list(): Promise<PhoneListing[]> {
    return [...new Set(['', ...this.#entries.keys()])].map((name) => ({
      ...infoOf(name),
      state: this.#entries.get(name)?.device.locked ? 'locked' : 'ready',
    }));
  }

  close(): void {
    for (const { device } of this.#entries.values()) device.reset();
  }

  async #entry(name: string, options?: DemoOptions): Promise<Entry> {
    if (!/^[\w.:-]{0,64}$/.test(name))
      throw new HarnessError('BadArgument', "A demo phone's name takes up to 64 letters, digits, dots and dashes.");
    const [{ DemoDevice }, { demoPhone }] = await Promise.all([import('./device.ts'), import('./phone.ts')]);
    const known = this.#entries.get(name);
    if (known) return known;
    if (this.#entries.size >= MAX_PHONES)
      throw new HarnessError('LimitExceeded', `There are already ${MAX_PHONES} demo phones. Use one of them again.`);
    const device = new DemoDevice({ ...this.#defaults, ...options });
    const entry = { device, phone: demoPhone(device, infoOf(name)) };
    this.#entries.set(name, entry);
    return entry;
  }
}

export const demoPhones = (services: Services) => new DemoPhones(services);
