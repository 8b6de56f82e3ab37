import type { Permission, System } from '../../../native/desktop/desktop.ts';
import type { Guide, GuideStage, GuideStep } from '../../common/guide.ts';
import { registry } from '../../common/registry.ts';
import type { Services } from '../../common/services.ts';
import { connect, staysReady } from './connect.ts';
import { unfit } from './kind.ts';
import { mirror } from './mirror.ts';
import { explain, missingPermission, PERMISSION_NAMES, type Sight } from './sight.ts';

export const IPHONE_GUIDE = 'iphone';

const PANES: Record<Permission, string> = {
  accessibility: 'x-apple.systempreferences:com.apple.preference.security?Privacy_Accessibility',
  screen: 'x-apple.systempreferences:com.apple.preference.security?Privacy_ScreenCapture',
};
const SOFTWARE_UPDATE = 'x-apple.systempreferences:com.apple.Software-Update-Settings.extension';
const PURPOSES: Record<Permission, string> = {
  accessibility: 'This lets Phone Harness tap and type in the iPhone Mirroring window.',
  screen: 'This lets Phone Harness see the iPhone Mirroring window. It takes pictures of no other window.',
};

/** Gives the id of the guide that the person chose. */
async function offerOtherWays(services: Services, stage: GuideStage, why: string, canUpdate = false) {
  const others = services
    .use(registry)
    .features.flatMap(({ guide }) => (guide ? [services.use(guide)] : []))
    .filter(({ id }) => id !== IPHONE_GUIDE);
  for (;;) {
    const { button } = await stage.ask({
      id: 'other-ways',
      title: 'Other ways to connect',
      body: `${why} These work here:`,
      illustration: 'computer',
      buttons: [
        ...others.map(({ id, title, summary }) => ({ id, label: title, detail: summary, style: 'choice' as const })),
        ...(canUpdate ? [{ id: 'update', label: 'Open Software Update', style: 'link' as const }] : []),
      ],
    });
    if (others.some(({ id }) => id === button)) return button;
    if (button === 'update') await services.shell.openExternal(SOFTWARE_UPDATE);
  }
}

function permissionStep(permission: Permission, system: System, canRelaunch: boolean, stuck: boolean): GuideStep {
  const [name, app] = [PERMISSION_NAMES[permission], system.responsibleApp.name];
  const reopen = canRelaunch
    ? 'If macOS offers to quit and reopen, agree. You will come back to this step.'
    : `If macOS offers to quit and reopen ${app}, agree, then start Phone Harness again. You will come back to this step.`;
  return {
    id: permission,
    title: `Allow ${name}`,
    body: PURPOSES[permission],
    illustration: 'mac-permission',
    instructions: [
      `Open System Settings at Privacy & Security, then ${name}.`,
      `Switch on ${app}. If it is not listed, add it with the + button.`,
      ...(permission === 'screen' ? [reopen] : []),
    ],
    problem: stuck
      ? `macOS still says no. If ${app} is switched on already, remove it from the list with the − button, then add it again.`
      : undefined,
    waitingFor: `Waiting for ${name}`,
    buttons: [
      { id: 'open', label: 'Open System Settings', style: 'primary' },
      canRelaunch && permission === 'screen'
        ? { id: 'relaunch', label: 'It is on: reopen Phone Harness', style: 'link' }
        : { id: 'stuck', label: 'It is on, but nothing happens', style: 'link' },
    ],
  };
}

async function grant(services: Services, stage: GuideStage, permission: Permission, system: System): Promise<void> {
  const { shell } = services;
  const window = services.use(mirror);
  let stuck = stage.resumeAt === permission;
  for (;;) {
    const { found, button } = await stage.watch(
      permissionStep(permission, system, shell.relaunch !== undefined, stuck),
      async () => (await window.system()).granted[permission],
    );
    if (found) return;
    if (button === 'relaunch') shell.relaunch?.();
    else if (button === 'stuck') stuck = true;
    else {
      await window.desktop.askFor(permission);
      await shell.openExternal(PANES[permission]);
    }
  }
}

function connectStep(sight: Sight, system: System): GuideStep {
  const { problem, step } = explain(sight, system);
  const closed = sight.state !== 'blocked';
  return {
    id: closed ? 'open-mirroring' : 'lock-iphone',
    title: closed ? 'Open iPhone Mirroring' : 'Let your iPhone connect',
    body: closed ? 'Phone Harness reaches your iPhone through this app, which is part of macOS.' : step,
    illustration: closed ? 'mirroring' : 'lock-iphone',
    instructions: [
      'Use an iPhone with iOS 18 or later, on the same Apple Account as this Mac.',
      'Switch on Wi-Fi, Bluetooth and Handoff on both.',
      'Lock the iPhone and put it near the Mac. The first time, follow the steps in the iPhone Mirroring window.',
    ],
    problem: closed ? undefined : problem,
    waitingFor: 'Waiting for your iPhone',
    buttons: [
      { id: 'connect', label: closed ? 'Open iPhone Mirroring' : 'Try again', style: 'primary' },
      { id: 'other-ways', label: 'It is not available for me', style: 'link' },
    ],
  };
}

export function iphoneGuide(services: Services): Guide {
  return {
    id: IPHONE_GUIDE,
    title: 'iPhone',
    summary: 'Through iPhone Mirroring on a Mac. Nothing is installed on the phone.',
    async run(stage) {
      const window = services.use(mirror);
      stage.show({
        id: 'checking',
        title: 'Checking this computer',
        body: 'An iPhone connects through iPhone Mirroring, which needs a Mac with macOS 15 or later.',
        illustration: 'computer',
        waitingFor: 'Checking',
      });
      for (let system = await window.system({ fresh: true }); ; system = await window.system()) {
        const why = unfit(system);
        if (why) return { switchTo: await offerOtherWays(services, stage, why, system.macOS !== null) };
        const permission = missingPermission(system);
        if (permission) {
          await grant(services, stage, permission, system);
          continue;
        }
        const sight = await window.look();
        // A look at a window that is only blank between two screens reads as ready, so it has to last.
        if (sight.state === 'ready' && (await staysReady(window, stage.signal))) return { phone: { platform: 'ios' } };
        if (sight.state === 'ready') continue;
        const step = connectStep(sight, system);
        const { button } = await stage.watch(step, async () => {
          const now = await window.look();
          return now.state === 'ready' || JSON.stringify(connectStep(now, system)) !== JSON.stringify(step);
        });
        if (button === 'other-ways') {
          const why = 'Apple does not offer iPhone Mirroring in every region or on every Mac.';
          return { switchTo: await offerOtherWays(services, stage, why) };
        }
        if (button !== 'connect') continue;
        stage.show({ ...step, id: 'connecting', problem: undefined, buttons: [], waitingFor: 'Connecting' });
        await connect(window, true, stage.signal);
      }
    },
  };
}
