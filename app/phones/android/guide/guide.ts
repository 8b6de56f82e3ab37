import type { Guide } from '../../../common/guide.ts';
import type { Services } from '../../../common/services.ts';
import type { Phone } from '../../phone.ts';
import { androidPhones } from '../phones.ts';
import { remembered } from '../remembered.ts';
import { BRANDS } from './brands.ts';
import { getAdb } from './get-adb.ts';
import { overUsb } from './usb.ts';
import type { Outcome, Walk } from './walk.ts';
import { overWifi } from './wifi.ts';

const BACK = { id: 'back', label: 'Back', style: 'link' } as const;

/** Offers the phones that are connected already, if there are any. */
async function alreadyThere(walk: Walk): Promise<Outcome> {
  const rows = await walk.services.use(androidPhones).attached(walk.stage.signal);
  const ready = rows.filter(({ state }) => state === 'device');
  if (rows.some(({ state }) => state === 'unauthorized') && ready.length === 0) return { go: 'usb' };
  if (ready.length === 0) return { go: 'start' };
  const { button } = await walk.stage.ask({
    id: 'found',
    title: ready.length === 1 ? 'A phone is already connected' : 'Some phones are already connected',
    body: 'Choose the one that your agent should use.',
    illustration: 'usb-cable',
    buttons: [
      ...ready.map(({ id, model, transport }, index) => ({
        id: `phone-${index}`,
        label: model || id,
        detail: transport === 'usb' ? 'By cable' : 'Over Wi-Fi',
        style: 'choice' as const,
      })),
      { id: 'another', label: 'Set up a different phone', style: 'link' },
    ],
  });
  const chosen = ready.find((_, index) => button === `phone-${index}`);
  walk.others = ready.map(({ id }) => id);
  return chosen ? { id: chosen.id } : { go: 'start' };
}

async function prepare(walk: Walk): Promise<Outcome> {
  const { stage } = walk;
  const brand = await stage.ask({
    id: 'brand',
    title: 'Which phone do you have?',
    body: 'The steps differ a little from brand to brand.',
    buttons: BRANDS.map(({ id, label }) => ({ id, label, style: 'choice' })),
  });
  walk.brand = BRANDS.find(({ id }) => id === brand.button) ?? walk.brand;
  const [path, line] = walk.brand.unlock;
  const options = await stage.ask({
    id: 'developer-options',
    title: 'Turn on Developer options',
    body: 'Android keeps the switch that we need in a hidden menu. You can turn it off again at any time.',
    illustration: 'about-phone',
    instructions: [
      `In Settings, open ${path}.`,
      `Tap ${line} seven times.`,
      'Enter your PIN if it asks. The phone says that you are now a developer.',
    ],
    buttons: [{ id: 'next', label: 'Done', style: 'primary' }, BACK],
  });
  if (options.button === BACK.id) return { go: 'start' };
  const { button } = await stage.ask({
    id: 'how',
    title: 'How do you want to connect?',
    body: 'You can add the other way later.',
    illustration: 'developer-options',
    buttons: [
      { id: 'usb', label: 'With a cable', detail: 'The quickest, and works everywhere', style: 'choice' },
      { id: 'wifi', label: 'Over Wi-Fi', detail: 'Needs Android 11 or later', style: 'choice' },
      BACK,
    ],
  });
  return { go: button === 'usb' || button === 'wifi' ? button : 'start' };
}

/** False if the phone went away, or the person gave up on it. */
async function unlocked({ stage }: Walk, phone: Phone): Promise<boolean> {
  const settled = async (signal: AbortSignal) => {
    const state = await phone.state(signal);
    return state !== 'locked' && state;
  };
  const step = {
    id: 'unlock',
    title: 'Unlock your phone',
    body: 'Phone Harness never enters your PIN, and does nothing on a locked phone.',
    illustration: 'unlock',
    waitingFor: 'Waiting for you to unlock it',
  } as const;
  const buttons = [{ ...BACK, label: 'Use a different phone' }];
  const state = (await settled(stage.signal)) || (await stage.watch({ ...step, buttons }, settled)).found;
  return state === 'ready';
}

const PATHS = { start: prepare, usb: overUsb, wifi: overWifi };

export function androidGuide(services: Services): Guide {
  return {
    id: 'android',
    title: 'Android phone',
    summary: 'With a cable or over Wi-Fi. Nothing is installed on the phone.',
    async run(stage) {
      const walk: Walk = { services, stage, brand: BRANDS[4], others: [] };
      const phones = services.use(androidPhones);
      await getAdb(walk);
      for (let outcome = await alreadyThere(walk); ; outcome = await alreadyThere(walk)) {
        while ('go' in outcome) outcome = await PATHS[outcome.go](walk);
        const phone = await phones.open({ serial: outcome.id }, stage.signal);
        if (!(await unlocked(walk, phone))) continue;
        const { name } = await phones.adopt(outcome.id, undefined, stage.signal);
        // Otherwise agents would go on getting the phone that this one was set up to replace.
        if (services.use(remembered).primary) services.use(remembered).use(name);
        return { phone: { id: phone.info.id } };
      }
    },
  };
}
