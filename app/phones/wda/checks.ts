import { HarnessError, isError } from '../../common/errors.ts';
import type { Check } from '../../common/feature.ts';
import type { Services } from '../../common/services.ts';
import type { Phone } from '../phone.ts';
import { WDA_GUIDE } from './guide.ts';
import { probing, wdaKind } from './kind.ts';

const fix = { label: 'Set up', guide: WDA_GUIDE };

async function firstPicture(phone: Phone, signal: AbortSignal): Promise<string> {
  await probing(signal, async (limited) => {
    for await (const _packet of phone.video?.(limited) ?? []) return;
    throw new Error('no picture');
  }).catch(() => {
    throw new HarnessError('PhoneError', 'no stream, so the live view shows slower stills');
  });
  return 'streaming';
}

export async function wdaChecks(services: Services, signal: AbortSignal): Promise<Check[]> {
  const checks: Check[] = [];
  async function check(name: string, failed: Omit<Check, 'name' | 'detail'>, prove: () => Promise<string>) {
    try {
      checks.push({ name, status: 'pass', detail: await prove() });
      return true;
    } catch (error) {
      if (!isError(error) || signal.aborted) throw error;
      checks.push({ name, detail: error.message, ...failed });
      return false;
    }
  }
  const open = () => services.use(wdaKind).open({}, signal);
  const restart = 'Restart WebDriverAgent on the iPhone.';
  const reached = await check('WebDriverAgent', { status: 'fail', fix }, async () => {
    const phone = await open();
    return probing(signal, (limited) => phone.detail(limited));
  });
  if (!reached) return checks;
  const phone = await open();
  await check('Screen', { status: 'warn' }, async () => {
    const { w, h } = await phone.ensure(signal);
    return `unlocked, ${w}x${h} points`;
  });
  await check('Capture', { status: 'fail', hint: restart }, async () => {
    const { width, height } = await phone.capture(signal);
    return `${width}x${height} pixels`;
  });
  await check(
    'Tree',
    { status: 'warn', hint: restart },
    async () => `${(await phone.tree?.(signal))?.elements.length} elements`,
  );
  const hint = "Forward the video port too. It is 1000 above WebDriverAgent's own, so 9100 beside 8100.";
  await check('Video', { status: 'warn', hint }, () => firstPicture(phone, signal));
  return checks;
}
