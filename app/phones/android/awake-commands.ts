import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { isError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { type ChildController, childOf, sleep } from '../../common/time.ts';
import { refusal } from '../../consent/denial.ts';
import { holdOn, inOwnersHands, logged } from '../../consent/managing.ts';
import { gate } from '../../consent/services.ts';
import { settings } from '../../store/settings.ts';
import { androidPhones, type Opened } from './phones.ts';
import { mirrorSetting } from './settings.ts';

const WATCH_EVERY_MS = 3000;
const SLEEP = 'put an Android phone to sleep';

/** The phones that `android awake` is keeping awake, by id. */
export const vigils = (_: Services) => new Map<string, { label: string; life: ChildController }>();

/** These commands press keys that need no verdict, but the owner's Stop covers them all the same. */
function chosenPhone({ services, caller, signal }: CallContext): Promise<Opened> {
  services.use(gate).stopped.throwIfAborted();
  return services.use(androidPhones).select({ serial: caller.selector.serial }, signal);
}

/** Holds the phone awake until `life` aborts or the phone goes away, and says which. */
async function keepVigil(services: Services, { phone, link, awake }: Opened, life: ChildController): Promise<string> {
  const { id, label } = phone.info;
  services.use(vigils).set(id, { label, life });
  awake.hold('command', true);
  try {
    for (;;) {
      await sleep(WATCH_EVERY_MS, life.signal);
      await link.shell('true', life.signal);
    }
  } catch {
    return life.signal.aborted ? `${label} is no longer kept awake` : `${label} went away`;
  } finally {
    awake.hold('command', false);
    services.use(vigils).delete(id);
    life.detach();
  }
}

const awake = defineCall({
  name: 'android_awake',
  description: 'Keeps an Android phone awake until `android rest` or Ctrl-C, changing none of its settings.',
  args: z.object({
    bg: z.boolean().default(false).describe('return at once and keep going'),
    mirror: z.boolean().default(true).describe('bring up the live view'),
  }),
  result: z.string(),
  effect: 'manage',
  helper: false,
  cli: { verb: 'android awake', text: (line) => line },
  async run(context, { bg, mirror }) {
    const { services, caller, signal } = context;
    const opened = await logged(context, 'keep an Android phone awake', () => chosenPhone(context));
    const { id, label } = opened.phone.info;
    if (await opened.phone.locked(signal)) caller.notice(`${label} is locked, and stays awake once you unlock it.`);
    if (services.use(vigils).has(id)) return `${label} is already kept awake; \`phone-harness android rest\` ends that`;
    if (mirror && services.use(settings).get(mirrorSetting)) services.shell.showWindow?.();
    const vigil = keepVigil(
      services,
      opened,
      childOf(services.closing, services.use(gate).stopped, bg ? undefined : signal),
    );
    const started = `keeping ${label} awake; \`phone-harness android rest\` ends that`;
    if (bg) return started;
    caller.print(`${started}\n`);
    return vigil;
  },
});

const rest = defineCall({
  name: 'android_rest',
  description: 'Stops keeping Android phones awake, and puts the chosen one to sleep.',
  args: z.object({}),
  result: z.object({ ended: z.boolean(), asleep: z.boolean() }),
  effect: 'manage',
  helper: false,
  cli: {
    verb: 'android rest',
    text: ({ ended, asleep }) => `${ended ? 'no longer' : 'was not'} kept awake${asleep ? '; phone put to sleep' : ''}`,
  },
  async run(context) {
    const running = [...context.services.use(vigils).values()];
    for (const { life } of running) life.abort();
    try {
      await logged(context, SLEEP, async () => {
        const { phone, awake } = await chosenPhone(context);
        const hold = holdOn(context.services) ?? inOwnersHands(context.services, phone.info.id);
        if (hold) throw refusal(SLEEP, hold);
        await awake.putToSleep(context.signal);
      });
      return { ended: running.length > 0, asleep: true };
    } catch (error) {
      if (!isError(error) || context.signal.aborted) throw error;
      context.caller.notice(
        `${error.data.reason === 'refused' ? '' : 'Could not put the phone to sleep. '}${error.message}`,
      );
      return { ended: running.length > 0, asleep: false };
    }
  },
});

export const awakeCommands = [awake, rest];
