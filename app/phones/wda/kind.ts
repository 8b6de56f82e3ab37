import { HarnessError } from '../../common/errors.ts';
import { inertLine } from '../../common/inert.ts';
import type { Services } from '../../common/services.ts';
import { withDeadline } from '../../common/time.ts';
import { approvals, approvedSetting } from '../../consent/services.ts';
import { defineSetting, settings } from '../../store/settings.ts';
import type { Phone, PhoneInfo, PhoneKind } from '../phone.ts';
import { parseAddress, WdaClient } from './client.ts';
import { wdaPhone } from './phone.ts';
import { deviceInfo } from './queries.ts';

export const urlSetting = defineSetting({
  key: 'wda.url',
  description: 'The address of WebDriverAgent on your iPhone, such as http://127.0.0.1:8100.',
  default: '',
  guarded: true,
  stakes: 'Whatever is at that address gets all that agents and you type for the phone.',
});

/** An address on Wi-Fi that nobody has any more is silent, where a closed port answers at once. */
const PROBE_MS = 5000;

export function probing<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const silent = () =>
    new HarnessError(
      'DeviceDisconnectedError',
      'WebDriverAgent does not answer. Check the address, and that it is running.',
    );
  return withDeadline(signal, PROBE_MS, silent, work);
}

export function wdaKind(services: Services): PhoneKind {
  const known = new Map<string, { phone: Phone; wda: WdaClient }>();

  function at(setting: string) {
    const address = parseAddress(setting);
    const info: PhoneInfo = {
      id: `wda:${address.replace(/^http:\/\//, '')}`,
      backend: 'wda',
      os: 'ios',
      label: 'iPhone',
    };
    const wda = new WdaClient(address, services.closing);
    const entry = known.get(info.id) ?? { phone: wdaPhone(wda, info), wda };
    known.set(info.id, entry);
    return entry;
  }

  return {
    platforms: ['wda'],
    /** An id only picks among the addresses that the owner approved; it is never taken as one. */
    async open({ id }, signal) {
      const opened = id ? known.get(id) : undefined;
      if (opened) return opened.phone;
      const setting = await approvedSetting(services, urlSetting, signal);
      const phone = setting ? at(setting).phone : undefined;
      if (phone && (!id || id === phone.info.id)) return phone;
      throw new HarnessError(
        'DeviceDisconnectedError',
        'No such WebDriverAgent is set up. Set one up in the app, or run `phone-harness config set wda.url http://127.0.0.1:8100`.',
        { state: 'no-device', detail: 'wda.url is not set' },
      );
    },
    async list(signal) {
      const setting = services.use(settings).get(urlSetting);
      if (!setting || !services.use(approvals).has(urlSetting.key, setting)) return [];
      const { phone, wda } = at(setting);
      const state = await probing(signal, async (limited) => {
        phone.info.label = inertLine((await deviceInfo(wda, limited)).name, 60) || phone.info.label;
        return phone.state(limited);
      }).catch(() => 'no-device');
      return [{ ...phone.info, state }];
    },
  };
}
