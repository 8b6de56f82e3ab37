import { randomBytes } from 'node:crypto';
import { isError } from '../../../common/errors.ts';
import type { GuideStep } from '../../../common/guide.ts';
import { sightings } from '../discovery.ts';
import { adbServer } from '../program.ts';
import { connect, hostOf, pair, pairingOffer, parseAddress, parseCode, patience } from '../wireless.ts';
import { renewAdb } from './get-adb.ts';
import { forgiving, type Outcome, problemOf, type Walk } from './walk.ts';

const USE_CABLE = { id: 'usb', label: 'Use a cable instead', style: 'link' } as const;
const ADDRESS_FIELD = { id: 'address', label: 'IP address & Port', placeholder: '192.168.1.20:37099' } as const;
const PAIRING: GuideStep = {
  id: 'wifi-pairing',
  title: 'Pairing',
  body: 'Keep the phone as it is.',
  illustration: 'wireless-debugging',
  waitingFor: 'Talking to your phone',
};

/** What the person chose on a step: a way out, or where and with what to pair. */
type Choice = 'usb' | 'switch' | { secret: string; address(): Promise<string> };

function firstSteps({ brand }: Walk): string[] {
  return [
    `In Settings, open ${brand.options}.`,
    ...(brand.extra ? [brand.extra] : []),
    'Tap Wireless debugging and turn it on.',
  ];
}

async function byQr(walk: Walk, problem: string | undefined): Promise<Choice> {
  const name = `phone-harness-${randomBytes(5).toString('hex')}`;
  const secret = randomBytes(12).toString('hex');
  const scanned = forgiving(async (signal) =>
    (await sightings(walk.services, signal)).find((seen) => seen.kind === 'pairing' && seen.name === name),
  );
  const step: GuideStep = {
    id: 'wifi-qr',
    title: 'Scan this with your phone',
    body: 'The phone needs Android 11 or later, and the same Wi-Fi as this computer.',
    instructions: [...firstSteps(walk), 'Tap “Pair device with QR code” and point the phone here.'],
    qr: `WIFI:T:ADB;S:${name};P:${secret};;`,
    problem,
    waitingFor: 'Waiting for the scan',
    buttons: [{ id: 'switch', label: 'Type a code instead' }, USE_CABLE],
  };
  const { found, button } = await walk.stage.watch(step, scanned);
  if (found) return { secret, address: async () => found.address };
  return button === 'usb' ? button : 'switch';
}

/** `typed` keeps what the person entered, so that a slip does not cost them the rest. */
async function byCode(walk: Walk, problem: string | undefined, typed: Record<string, string>): Promise<Choice> {
  const { services, stage } = walk;
  const { button, fields } = await stage.ask({
    id: 'wifi-code',
    title: 'Type the code from your phone',
    body: 'The address is only needed on networks that hide phones, as many offices and hotels do.',
    illustration: 'pairing-code',
    instructions: [...firstSteps(walk), 'Tap “Pair device with pairing code” and leave it open.'],
    problem,
    fields: [
      { id: 'code', label: 'Wi-Fi pairing code', kind: 'digits', placeholder: '123456', value: typed.code },
      { ...ADDRESS_FIELD, label: `${ADDRESS_FIELD.label} (optional)`, value: typed.address },
    ],
    buttons: [
      { id: 'pair', label: 'Pair', style: 'primary' },
      { id: 'switch', label: 'Scan a QR code instead', style: 'link' },
      USE_CABLE,
    ],
  });
  if (button === 'usb' || button === 'switch') return button;
  Object.assign(typed, fields);
  const { code = '', address = '' } = fields;
  return {
    secret: parseCode(code),
    address: async () =>
      address.trim() ? parseAddress(address) : pairingOffer(services, services.use(patience).connectMs, stage.signal),
  };
}

/** For a phone that is paired but does not announce the port to connect to. */
async function byAddress(walk: Walk, pairedAt: string): Promise<Outcome> {
  const { services, stage } = walk;
  let value = `${hostOf(pairedAt)}:`;
  let problem: string | undefined;
  for (;;) {
    const { button, fields } = await stage.ask({
      id: 'wifi-address',
      title: 'Paired. One more number',
      body: 'Type the address on the Wireless debugging screen itself. Its port is not the one used for pairing.',
      illustration: 'address',
      problem,
      fields: [{ ...ADDRESS_FIELD, value }],
      buttons: [
        { id: 'connect', label: 'Connect', style: 'primary' },
        { id: 'wifi', label: 'Pair again', style: 'link' },
        USE_CABLE,
      ],
    });
    if (button === 'usb' || button === 'wifi') return { go: button };
    value = fields.address ?? '';
    try {
      const id = parseAddress(value);
      stage.show({ ...PAIRING, title: 'Connecting' });
      await connect(services.use(adbServer), id, stage.signal);
      return { id };
    } catch (error) {
      problem = problemOf(error, walk);
    }
  }
}

export async function overWifi(walk: Walk): Promise<Outcome> {
  const typed = {};
  let scanning = true;
  let problem: string | undefined;
  for (;;) {
    try {
      const choice: Choice = await (scanning ? byQr(walk, problem) : byCode(walk, problem, typed));
      problem = undefined;
      if (choice === 'usb') return { go: choice };
      if (choice === 'switch') {
        scanning = !scanning;
        continue;
      }
      walk.stage.show(PAIRING);
      const address = await choice.address();
      const id = await pair(walk.services, address, choice.secret, walk.stage.signal);
      return id ? { id } : await byAddress(walk, address);
    } catch (error) {
      // With no adb there is nothing to try again, and looking for the scan would fail at once.
      if (isError(error, 'SetupError', 'ConsentDenied') && !error.data.too_old) throw error;
      if (!isError(error) || !error.data.too_old) problem = problemOf(error, walk);
      else if (!(await renewAdb(walk))) return { go: 'usb' };
    }
  }
}
