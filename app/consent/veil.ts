import type { Services } from '../common/services.ts';
import type { PhoneEyes } from '../phones/phone.ts';
import type { Frame, Reading } from '../screen/model.ts';
import type { Screen } from '../screen/screen.ts';
import { appsInView, blockNotice, blockOf } from './blocked-apps.ts';
import { refusal } from './denial.ts';
import type { Veiled } from './gate.ts';
import { policy } from './policy.ts';

/** `real` with some members replaced. The rest stay bound to it, since they may use its private fields. */
function overriding<T extends object>(real: T, members: Partial<T>): T {
  return new Proxy(real, {
    get(_, key) {
      const value = Reflect.get(Object.hasOwn(members, key) ? members : real, key);
      return typeof value === 'function' ? value.bind(real) : value;
    },
  });
}

/** A phone as agents see it, which is not at all while a blocked app is in front. */
export function veil(services: Services, phone: PhoneEyes, screen: Screen): Veiled {
  const blocked = () => services.use(policy).current.blockedApps;

  async function check(signal: AbortSignal, reading?: Reading): Promise<void> {
    if (blocked().length === 0) return;
    const front = (reading ? reading.app : await phone.currentApp?.(signal)) ?? phone.likelyApp?.();
    const label = front && (await phone.appLabel?.(front, signal));
    const block =
      blockOf(blocked(), [front, label]) ?? blockOf(blocked(), await appsInView(phone, screen, signal, reading));
    if (block) throw refusal('look at the screen', blockNotice(block));
  }

  const pictured = (source: Pick<Screen, 'capture'>) => async (signal: AbortSignal) => {
    await check(signal);
    const frame: Frame = await source.capture(signal);
    await check(signal);
    return frame;
  };

  async function read(options: Parameters<Screen['read']>[0]): Promise<Reading> {
    const reading = await screen.read(options);
    // OCR alone does not name the app.
    await check(options.signal, reading.app ? reading : undefined);
    return reading;
  }

  const until: Screen['until'] = (test, options) =>
    blocked().length === 0
      ? screen.until(test, options)
      : screen.poll(async () => test(await read({ signal: options.signal })), options);

  return {
    eyes: overriding(phone, { capture: pictured(phone) }),
    screen: overriding(screen, { read, until, capture: pictured(screen) }),
  };
}
