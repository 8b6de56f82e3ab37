import { HarnessError } from '../common/errors.ts';
import { registry } from '../common/registry.ts';
import type { Services } from '../common/services.ts';
import { createScreen } from '../screen/create-screen.ts';
import type { Screen } from '../screen/screen.ts';
import { defineSetting, settings } from '../store/settings.ts';
import type { Phone, PhoneEyes, PhoneKind, PhoneListing, PhoneSelector } from './phone.ts';

export const platformSetting = defineSetting({
  key: 'platform',
  description: 'The kind of phone to use when a command names none.',
  default: process.platform === 'darwin' ? 'ios' : 'android',
});

/** Chooses among the kinds of phone, and keeps one `Screen` for each phone. */
class Phones {
  readonly #services: Services;
  readonly #screens = new Map<string, { phone: PhoneEyes; screen: Screen }>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** The kind that a platform word means, in any case. */
  kindOf(platform: string): PhoneKind {
    const kinds = this.#kinds();
    const kind = kinds.find(({ platforms }) => platforms.includes(platform.toLowerCase()));
    if (kind) return kind;
    const known = kinds.map(({ platforms }) => platforms[0]).join(', ');
    throw new HarnessError('BadArgument', `Unknown platform ${JSON.stringify(platform)}. Use one of: ${known}.`);
  }

  async open(asked: PhoneSelector, signal: AbortSignal): Promise<Phone> {
    const selector = { ...asked, platform: asked.platform?.toLowerCase() };
    if (selector.id) return this.kindOf(selector.id.split(':')[0] ?? '').open(selector, signal);
    for (const kind of this.#kinds()) {
      if (await kind.claims?.(selector)) return kind.open(selector, signal);
    }
    const platform = selector.platform || this.#services.use(settings).get(platformSetting).toLowerCase();
    return this.kindOf(platform).open({ ...selector, platform }, signal);
  }

  /** Every kind's phones. A kind that fails is left out; its `doctor` checks say why. */
  async list(signal: AbortSignal): Promise<PhoneListing[]> {
    const lists = await Promise.allSettled(this.#kinds().map((kind) => kind.list(signal)));
    return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
  }

  screenOf(phone: PhoneEyes): Screen {
    const known = this.#screens.get(phone.info.id);
    if (known?.phone === phone) return known.screen;
    known?.screen.close();
    const screen = createScreen(phone, this.#services);
    this.#screens.set(phone.info.id, { phone, screen });
    return screen;
  }

  close(): void {
    for (const { screen } of this.#screens.values()) screen.close();
  }

  #kinds(): PhoneKind[] {
    const services = this.#services;
    return services.use(registry).features.flatMap((feature) => (feature.phones ? [services.use(feature.phones)] : []));
  }
}

export const phones = (services: Services) => new Phones(services);
