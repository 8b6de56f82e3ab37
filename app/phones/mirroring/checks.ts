import type { Permission, System } from '../../../native/desktop/desktop.ts';
import { dispatcher } from '../../calls/dispatcher.ts';
import { isError } from '../../common/errors.ts';
import type { Check } from '../../common/feature.ts';
import type { Services } from '../../common/services.ts';
import { lookOf } from '../../screen/look.ts';
import { centreOf } from '../../screen/model.ts';
import { phones } from '../phones.ts';
import { IPHONE_GUIDE } from './guide.ts';
import { OTHER_WAYS, unfit } from './kind.ts';
import { mirror } from './mirror.ts';
import { MIRRORED, mirroredPhone } from './phone.ts';
import { scroller } from './scrolling.ts';
import { explain, missingPermission, PERMISSION_NAMES, permissionStep } from './sight.ts';
import { vision } from './vision.ts';

const fix = { label: 'Set up', guide: IPHONE_GUIDE };
const TCC_SERVICES: Record<Permission, string> = { accessibility: 'Accessibility', screen: 'ScreenCapture' };
const REACTION_MS = 1500;
const TRY_FOREGROUND = 'If it fails again, run `phone-harness config set ios.background false`.';

const pass = (name: string, detail: string): Check => ({ name, status: 'pass', detail });

function permissionCheck(permission: Permission, system: System): Check {
  const [name, app] = [PERMISSION_NAMES[permission], system.responsibleApp];
  if (system.granted[permission]) return pass(name, `granted to ${app.name}`);
  const reset =
    app.bundleId &&
    ` If it is on already, run \`tccutil reset ${TCC_SERVICES[permission]} ${app.bundleId}\` and grant it again.`;
  const hint = `${permissionStep(permission, system)}${reset ?? ''}`;
  return { name, status: 'fail', detail: `not granted to ${app.name}`, hint, fix };
}

async function* readingChecks(services: Services, signal: AbortSignal): AsyncGenerator<Check> {
  const window = services.use(mirror);
  const frame = await window.capture();
  const { cells } = await lookOf(frame);
  if (cells.every((level) => level === cells[0])) {
    const hint = 'Go to the Home Screen, since protected video is captured black. Otherwise reopen Phone Harness.';
    yield { name: 'Capture', status: 'fail', detail: 'the picture is one flat colour', hint };
    return;
  }
  yield pass('Capture', `${frame.width}x${frame.height} pixels`);
  const byVision = await services.use(vision).read(await window.live());
  const { elements } = byVision ?? (await services.use(phones).screenOf(services.use(mirroredPhone)).read({ signal }));
  const detail = `${elements.length} labels, by ${byVision ? 'Apple Vision' : 'the built-in OCR'}`;
  yield elements.length > 0
    ? pass('Text', detail)
    : { name: 'Text', status: 'warn', detail, hint: 'Go to the Home Screen and check again.' };
}

/** Acts as any agent does, through the gate, and believes only what then changes on the screen. */
async function* inputChecks(services: Services, signal: AbortSignal): AsyncGenerator<Check> {
  const window = services.use(mirror);
  const screen = services.use(phones).screenOf(services.use(mirroredPhone));
  const session = services.use(dispatcher).session({
    agent: {
      identity: 'doctor',
      name: 'Phone Harness',
      via: 'cli',
      task: 'Check that input reaches the iPhone',
      step: '',
    },
    selector: { id: MIRRORED.id },
  });
  const call = (name: string, args = {}) => session.call(name, args, { signal });
  async function prove(name: string, effect: string, act: () => Promise<unknown>): Promise<Check> {
    await screen.settle({ signal, timeoutMs: REACTION_MS });
    const before = await window.glance();
    await act();
    if (await window.changeFrom(before, REACTION_MS, signal)) return pass(name, effect);
    const hint = `Quit and reopen iPhone Mirroring. ${TRY_FOREGROUND}`;
    return { name, status: 'fail', detail: 'the events were posted, but nothing changed on the screen', hint };
  }
  try {
    await call('home');
    const keys = await prove('Keys', 'Command-2 opened the App Switcher', () => call('app_switcher'));
    yield keys;
    if (keys.status === 'fail') return;
    await call('open_app', { name: 'Settings' });
    const scroll = (direction: string) =>
      prove('Scrolling', 'a list moved', () => call('scroll', { direction, amount: 0.2 }));
    let scrolled = await scroll('down');
    if (scrolled.status === 'fail') scrolled = await scroll('up');
    const hint = 'Leave Settings on its first page, run `phone-harness config unset ios.scroll`, and check again.';
    yield scrolled.status === 'pass' ? scrolled : { ...scrolled, hint };
    const row = (await screen.read({ signal })).elements.find(({ text }) => /\b(General|About)\b/.test(text));
    yield row
      ? await prove('Taps', `a tap opened ${row.text}`, () => call('tap', centreOf(row.rect)))
      : {
          name: 'Taps',
          status: 'warn',
          detail: 'not tried',
          hint: 'Go back to the first page of Settings and check again.',
        };
    await call('home');
  } catch (error) {
    if (!isError(error, 'ConsentDenied', 'PhoneBusy', 'ElementNotFoundError')) throw error;
    yield { name: 'Input', status: 'warn', detail: 'not tried to the end', hint: error.message };
  } finally {
    await session.close();
  }
}

async function* allChecks(services: Services, signal: AbortSignal, named: boolean): AsyncGenerator<Check> {
  const window = services.use(mirror);
  const system = await window.system({ fresh: true });
  const why = unfit(system);
  if (why) {
    yield { name: 'Mac', status: 'fail', detail: why, hint: OTHER_WAYS, fix };
    return;
  }
  yield pass('Mac', `macOS ${system.macOS}, with iPhone Mirroring`);
  yield permissionCheck('accessibility', system);
  yield permissionCheck('screen', system);
  if (missingPermission(system)) return;
  const sight = await window.look();
  if (sight.state !== 'ready') {
    const { problem, step } = explain(sight, system);
    yield { name: 'Window', status: 'warn', detail: problem, hint: step, fix };
    return;
  }
  const { w, h, onScreen } = sight.window;
  yield pass('Window', `${w}x${h} points${onScreen ? '' : ', hidden or on another Space'}`);
  yield* readingChecks(services, signal);
  const delivery = `in the ${await window.delivery()}`;
  yield system.backgroundProblem
    ? {
        name: 'Delivery',
        status: 'warn',
        detail: `${delivery}, with your pointer and keyboard`,
        hint: `Background input failed its self-test: ${system.backgroundProblem}.`,
      }
    : pass('Delivery', delivery);
  if (named) yield* inputChecks(services, signal);
  else if (!(await services.use(scroller).remembered())) {
    const hint = '`phone-harness doctor ios` tries keys, scrolling and taps in the Settings app.';
    yield { name: 'Input', status: 'warn', detail: 'not yet seen to work on this macOS', hint };
  }
}

export async function iosChecks(services: Services, signal: AbortSignal, named: boolean): Promise<Check[]> {
  const checks: Check[] = [];
  try {
    for await (const check of allChecks(services, signal, named)) checks.push(check);
  } catch (error) {
    if (!isError(error) || signal.aborted) throw error;
    checks.push({ name: 'iPhone Mirroring', status: 'fail', detail: error.message, fix });
  }
  return checks;
}
