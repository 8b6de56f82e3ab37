import { toErrorRecord } from '../../common/errors.ts';
import type { Check, Feature } from '../../common/feature.ts';
import { registry } from '../../common/registry.ts';
import type { Services } from '../../common/services.ts';
import { version } from '../../common/version.ts';
import { phones, platformSetting } from '../../phones/phones.ts';
import { desktopState } from '../../setup/desktop-controls.ts';
import { settings } from '../../store/settings.ts';
import { hostLog } from '../../wire/address.ts';
import { presence } from '../presence.ts';

export interface CheckGroup {
  feature: string;
  checks: Check[];
}

const NO_HOTKEY: Check = {
  name: 'Stop hotkey',
  status: 'warn',
  detail: 'it does not work, since another app has its keys or this desktop allows none',
  hint: 'Use Stop in the window or the Phone Harness icon. Once the keys are free, reopen Phone Harness.',
};

export async function hostChecks(services: Services): Promise<Check[]> {
  const { file } = services.use(settings);
  file.read();
  const attached = services.use(presence).attached();
  const { desktop, stopHotkey } = services.use(desktopState).getState();
  const kind =
    services.shell.kind === 'desktop' ? 'the desktop app' : `headless, logging to ${hostLog(services.paths)}`;
  return [
    { name: 'Phone Harness', status: 'pass', detail: `version ${version}, ${kind}` },
    file.damage
      ? { name: 'Settings', status: 'warn', detail: 'using the defaults', hint: file.damage }
      : { name: 'Settings', status: 'pass', detail: file.path },
    attached
      ? { name: 'Approvals', status: 'pass', detail: 'the app is open to ask you' }
      : {
          name: 'Approvals',
          status: 'warn',
          detail: 'nobody is attached, so risky actions are denied',
          hint: 'Run `phone-harness open`.',
        },
    ...(desktop && !stopHotkey ? [NO_HOTKEY] : []),
  ];
}

/** The checks of every feature that is not a kind of phone, and of one kind: the named one, else the default. */
export async function runChecks(
  services: Services,
  signal: AbortSignal,
  choice: { named?: string; platform?: string },
) {
  const { features } = services.use(registry);
  const named = features.find(({ name, checks }) => checks && name === choice.named?.toLowerCase());
  const platform = choice.named || choice.platform || services.use(settings).get(platformSetting);
  const kind = named ? undefined : services.use(phones).kindOf(platform);
  const isChosen = (feature: Feature) => feature === named || (feature.phones && services.use(feature.phones) === kind);
  const groups: CheckGroup[] = [];
  for (const feature of features.filter((candidate) => !candidate.phones || isChosen(candidate))) {
    const checks = await feature
      .checks?.(services, signal, Boolean(choice.named && isChosen(feature)))
      .catch((error): Check[] => {
        signal.throwIfAborted();
        return [{ name: feature.name, status: 'fail', detail: toErrorRecord(error).message }];
      });
    if (checks?.length) groups.push({ feature: feature.name, checks });
  }
  return groups;
}
