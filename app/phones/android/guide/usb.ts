import type { GuideStep } from '../../../common/guide.ts';
import type { Attached } from '../attached.ts';
import { notReady } from '../link.ts';
import { androidPhones } from '../phones.ts';
import { forgiving, type Outcome, type Walk } from './walk.ts';

const USE_WIFI = { id: 'wifi', label: 'Use Wi-Fi instead', style: 'link' } as const;
const HELP = { id: 'help', label: 'Nothing happens' } as const;

function plugIn({ brand }: Walk, stuck: boolean): GuideStep {
  const step = { illustration: 'usb-cable', waitingFor: 'Waiting for your phone' } as const;
  if (stuck) {
    return {
      ...step,
      id: 'usb-help',
      title: 'The phone has not shown up',
      body: 'One of these usually does it.',
      instructions: [
        'Try another cable. Many only charge.',
        'Plug straight into the computer, without a hub.',
        'Unlock the phone, tap its USB notification and choose File transfer.',
        ...(process.platform === 'win32' ? ['Install the USB driver from your phone maker’s website.'] : []),
      ],
      buttons: [USE_WIFI, { id: 'start', label: 'Start again', style: 'link' }],
    };
  }
  return {
    ...step,
    id: 'usb',
    title: 'Plug in your phone',
    body: 'This lets the computer see and tap your screen.',
    instructions: [
      `In Settings, open ${brand.options}.`,
      'Turn on USB debugging.',
      ...(brand.extra ? [brand.extra] : []),
      'Connect the phone to this computer with a cable.',
    ],
    buttons: [HELP, USE_WIFI],
  };
}

function allow(stuck: boolean): GuideStep {
  const again = [
    'Unlock the phone and look again.',
    'In Developer options, tap “Revoke USB debugging authorisations”.',
    'Unplug the cable and plug it in again.',
  ];
  return {
    id: stuck ? 'usb-allow-help' : 'usb-allow',
    title: stuck ? 'Bring the question back' : 'Tap Allow on your phone',
    body: 'Your phone asks whether to trust this computer.',
    illustration: 'allow-prompt',
    instructions: stuck ? again : ['Unlock the phone.', 'Tick “Always allow from this computer”.', 'Tap Allow.'],
    waitingFor: 'Waiting for you to tap Allow',
    buttons: stuck ? [USE_WIFI] : [{ ...HELP, label: 'I don’t see the question' }, USE_WIFI],
  };
}

function stepFor(walk: Walk, row: Attached | undefined, stuck: boolean): GuideStep {
  if (!row) return plugIn(walk, stuck);
  if (row.state.includes('authoriz')) return allow(stuck);
  return {
    id: 'usb-offline',
    title: 'The phone is not answering',
    body: 'It is plugged in, but the computer cannot talk to it yet.',
    illustration: 'usb-cable',
    problem: notReady(row.state, row.model || row.id).message,
    waitingFor: 'Waiting for your phone',
    buttons: [USE_WIFI],
  };
}

/** Follows the phone from unplugged, through its Allow prompt, to ready. */
export async function overUsb(walk: Walk): Promise<Outcome> {
  let row: Attached | undefined;
  let stuck = false;
  const changed = forgiving(async (signal) => {
    const rows = await walk.services.use(androidPhones).attached(signal);
    // A phone that has left the Wi-Fi stays listed as offline.
    const fresh = rows.filter(
      ({ id, transport, state }) => !walk.others.includes(id) && (transport === 'usb' || state !== 'offline'),
    );
    const next = fresh.find(({ state }) => state === 'device') ?? fresh[0];
    return next?.state === row?.state ? undefined : { next };
  });
  while (row?.state !== 'device') {
    const step: GuideStep = stepFor(walk, row, stuck);
    const { found, button } = await walk.stage.watch(step, changed);
    if (button === 'wifi' || button === 'start') return { go: button };
    stuck = button === 'help';
    if (found) row = found.next;
  }
  return { id: row.id };
}
