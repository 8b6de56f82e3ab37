import { isError } from '../../../common/errors.ts';
import type { Services } from '../../../common/services.ts';
import { abortable, withDeadline } from '../../../common/time.ts';
import type { App, Phone, PhoneEyes } from '../../phone.ts';
import type { AdbLink } from '../link.ts';
import { launch } from './dex.ts';
import { messagesIn } from './protocol.ts';
import { timeoutMsOf } from './records.ts';
import type { Supervisor } from './supervisor.ts';

/** A name that is not in a list this old may belong to an app that has just been installed. */
const STALE_MS = 30_000;

const reduce = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}+]/gu, '');

async function readLabels(link: AdbLink, signal: AbortSignal): Promise<App[]> {
  const socket = await launch(link, 'apps', signal);
  const read = async () => {
    for await (const message of messagesIn(socket)) return ('apps' in message && message.apps) || [];
    return [];
  };
  return abortable(read(), signal).finally(() => socket.destroy());
}

/** The names under the icons, in the phone's language. Without them, the stock phone's guesses stand. */
export function appLabels(
  stock: Phone,
  link: AdbLink,
  supervisor: Supervisor,
  services: Services,
): Required<Pick<PhoneEyes, 'appLabel' | 'resolveApp'>> {
  let known: { apps: Promise<App[]>; at: number } | undefined;
  let hung = false;

  async function list(signal: AbortSignal, maxAgeMs = Number.POSITIVE_INFINITY): Promise<App[]> {
    if (hung || !(await supervisor.allowed(signal))) return [];
    if (!known || performance.now() - known.at > maxAgeMs) {
      const late = new Error('late');
      const reading = withDeadline(
        services.closing,
        timeoutMsOf(services),
        () => late,
        (deadline) => readLabels(link, deadline),
      );
      const apps = reading.catch((error) => {
        hung = error === late;
        if (isError(error, 'DeviceDisconnectedError', 'PhoneNotReady')) known = undefined;
        return [];
      });
      known = { apps, at: performance.now() };
    }
    return abortable(known.apps, signal);
  }

  /** Two apps with one label are left to the stock rules. */
  function named(name: string, apps: App[]): App | undefined {
    const matches = apps.filter(({ label }) => reduce(name) !== '' && reduce(label) === reduce(name));
    const unique = matches.every(({ id }) => id === matches[0]?.id);
    return apps.find(({ id }) => id === name) ?? (unique ? matches[0] : undefined);
  }

  const labelOf = async (id: string, signal: AbortSignal) => (await list(signal)).find((app) => app.id === id)?.label;

  return {
    appLabel: async (id, signal) => (await labelOf(id, signal)) ?? stock.appLabel?.(id, signal),
    async resolveApp(name, signal) {
      const found = named(name, await list(signal)) ?? named(name, await list(signal, STALE_MS));
      if (found) return found;
      const app = (await stock.resolveApp?.(name, signal)) ?? { id: name, label: name };
      return { id: app.id, label: (await labelOf(app.id, signal)) ?? app.label };
    },
  };
}
