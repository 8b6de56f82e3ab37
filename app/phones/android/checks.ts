import { isError } from '../../common/errors.ts';
import type { Check } from '../../common/feature.ts';
import type { Services } from '../../common/services.ts';
import type { Phone } from '../phone.ts';
import { androidPhones } from './phones.ts';
import { adbServer, findAdb } from './program.ts';
import { readerChecks } from './reader/checks.ts';
import { remembered } from './remembered.ts';

const SET_UP = { label: 'Set up an Android phone', guide: 'android' };

/** A line that passes with what `probe` says, or has the given status with the reason that it failed. */
async function check(name: string, onFailure: Pick<Check, 'status' | 'fix'>, probe: () => Promise<string>) {
  try {
    return { name, status: 'pass', detail: await probe() } satisfies Check;
  } catch (error) {
    if (!isError(error) || error.name === 'Cancelled') throw error;
    const [detail = '', ...advice] = error.message.split(/(?<=\.) (?=[A-Z])/);
    return { name, ...onFailure, detail, ...(advice.length > 0 && { hint: advice.join(' ') }) } satisfies Check;
  }
}

function rememberedCheck(services: Services): Check {
  const store = services.use(remembered);
  const names = store.all().map(({ name, primary }) => (primary ? `${name} (primary)` : name));
  const { damage } = store.file;
  const line = { name: 'Remembered phones', detail: names.join(', ') || 'none yet' };
  return damage ? { ...line, status: 'warn', hint: damage } : { ...line, status: 'pass' };
}

async function screenChecks(phone: Phone, signal: AbortSignal): Promise<Check[]> {
  const screen = await check('Screen', { status: 'fail' }, async () => {
    const { bounds } = await phone.capture(signal);
    return `${bounds.w}x${bounds.h}, and screenshots work`;
  });
  const tree = await check('Screen elements', { status: 'warn' }, async () => {
    return `${(await phone.tree?.(signal))?.elements.length} read`;
  });
  return [screen, tree];
}

export async function androidChecks(services: Services, signal: AbortSignal): Promise<Check[]> {
  const phones = services.use(androidPhones);
  const adb = await check('adb', { status: 'fail', fix: SET_UP }, async () => {
    await phones.attached(signal);
    return `the server at ${services.use(adbServer).name} answers; program: ${(await findAdb(services)) ?? 'none here'}`;
  });
  if (adb.status !== 'pass') return [adb, rememberedCheck(services)];
  let phone: Phone | undefined;
  const connected = await check('Android phone', { status: 'fail', fix: SET_UP }, async () => {
    const opened = await phones.select({}, signal);
    phone = opened.phone;
    return `${phone.info.label}, Android ${(await phone.health?.(signal))?.osVersion}, as ${opened.link.serial}`;
  });
  const screen = phone ? await screenChecks(phone, signal) : [];
  return [adb, connected, ...screen, ...readerChecks(services), rememberedCheck(services)];
}
