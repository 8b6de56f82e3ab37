import { HarnessError } from '../../common/errors.ts';
import { sleep } from '../../common/time.ts';
import { fold, quoted } from '../../screen/match.ts';
import type { App } from '../phone.ts';
import { ignored, type WdaClient } from './client.ts';
import { activeApp, findElement, SPRINGBOARD } from './queries.ts';

export const SETTINGS_APP = 'com.apple.Preferences';

const APPLE_APPS: Record<string, string> = {
  'App Store': 'com.apple.AppStore',
  Calculator: 'com.apple.calculator',
  Calendar: 'com.apple.mobilecal',
  Camera: 'com.apple.camera',
  Clock: 'com.apple.mobiletimer',
  Contacts: 'com.apple.MobileAddressBook',
  FaceTime: 'com.apple.facetime',
  Files: 'com.apple.DocumentsApp',
  Health: 'com.apple.Health',
  Mail: 'com.apple.mobilemail',
  Maps: 'com.apple.Maps',
  Messages: 'com.apple.MobileSMS',
  Music: 'com.apple.Music',
  Notes: 'com.apple.mobilenotes',
  Passwords: 'com.apple.Passwords',
  Phone: 'com.apple.mobilephone',
  Photos: 'com.apple.mobileslideshow',
  Reminders: 'com.apple.reminders',
  Safari: 'com.apple.mobilesafari',
  Settings: SETTINGS_APP,
  Wallet: 'com.apple.Passbook',
  Weather: 'com.apple.weather',
};
const ENGLISH_LABELS = Object.entries(APPLE_APPS).map(([label, id]) => [id, label] as const);

/** Three parts at least, since `Booking.com` is a name. */
const BUNDLE_ID = /^[\w-]+(\.[\w-]+){2,}$/;
const LAUNCH_POLLS = 40;
const LAUNCH_POLL_MS = 250;

/** WebDriverAgent cannot list the installed apps. Apple's are known, and the rest are learnt as they are seen. */
export class Apps {
  readonly #wda: WdaClient;
  /** By id, in the phone's own language once seen. */
  readonly #labels = new Map(ENGLISH_LABELS);

  constructor(wda: WdaClient) {
    this.#wda = wda;
  }

  labelOf(id: string): string | undefined {
    return this.#labels.get(id);
  }

  learn(id: string, label: string): void {
    if (label && id !== SPRINGBOARD) this.#labels.set(id, label);
  }

  /** An app that is not known yet has its name for an id. */
  resolve(name: string): App {
    const known = [...ENGLISH_LABELS, ...this.#labels].find(([id, label]) => id === name || fold(label) === fold(name));
    return known ? { id: known[0], label: known[1] } : { id: name, label: name };
  }

  async launch(app: string, fresh: boolean, signal: AbortSignal): Promise<string> {
    const byId = BUNDLE_ID.test(app) || this.#labels.has(app);
    const bundleId = byId ? app : await this.#tapIcon(app, signal);
    if (fresh) await this.#wda.post('/wda/apps/terminate', { bundleId }, signal);
    if (fresh || byId) await this.#wda.post('/wda/apps/launch', { bundleId }, signal);
    return bundleId;
  }

  async #tapIcon(name: string, signal: AbortSignal): Promise<string> {
    const wda = this.#wda;
    await wda.plain('/wda/homescreen', { body: {}, reply: ignored }, signal);
    const literal = `"${name.replace(/["\\]/g, '\\$&')}"`;
    const icon = await findElement(wda, `type == "XCUIElementTypeIcon" AND label ==[c] ${literal}`, signal);
    if (icon) await wda.post(`/element/${icon.ELEMENT}/click`, {}, signal);
    for (let polls = 0; icon && polls < LAUNCH_POLLS; polls++) {
      const id = await activeApp(wda, signal);
      this.learn(id, name);
      if (id !== SPRINGBOARD) return id;
      await sleep(LAUNCH_POLL_MS, signal);
    }
    throw new HarnessError(
      'ElementNotFoundError',
      `no installed app matches ${quoted(name)} on the Home Screen. Give the name under its icon, or its bundle id.`,
    );
  }
}
