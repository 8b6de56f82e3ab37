import { z } from 'zod';
import { defineCall } from '../../calls/call.ts';
import { unsupported } from '../../calls/ops.ts';
import { boxOf, boxShape, withText } from '../shapes.ts';
import { exact, query } from './reading.ts';

const seconds = (byDefault: number) => z.number().min(0).max(86_400).default(byDefault);
const interval = (byDefault: number) => seconds(byDefault).describe('Not needed: the wait wakes on each change.');

export const waitForText = defineCall({
  name: 'wait_for_text',
  description: 'Waits for a label that contains `query` and gives its box, or nothing after `timeout` seconds.',
  args: z.object({ query, timeout: seconds(10), exact, interval: interval(0.5) }),
  result: boxShape.nullable(),
  effect: 'read',
  async run({ phone, signal }, args) {
    const { screen } = await phone();
    const timeoutMs = args.timeout * 1000;
    const found = await screen.until((reading) => withText(reading, args.query, args.exact)[0], { signal, timeoutMs });
    return found ? boxOf(found) : null;
  },
});

export const waitForApp = defineCall({
  name: 'wait_for_app',
  description: 'Waits for the app with this id to be in front. False after `timeout` seconds.',
  args: z.object({ app_id: z.string(), timeout: seconds(10), interval: interval(0.3) }),
  result: z.boolean(),
  effect: 'read',
  async run({ phone, signal }, args) {
    const { eyes, screen } = await phone();
    if (!eyes.currentApp) throw unsupported(eyes, 'apps.current');
    const inFront = async () => (await eyes.currentApp?.(signal)) === args.app_id;
    return (await screen.poll(inFront, { signal, timeoutMs: args.timeout * 1000 })) ?? false;
  },
});

export const waitStable = defineCall({
  name: 'wait_stable',
  description:
    'Waits for the screen to come to rest, ignoring the clock, a caret and video. False after `timeout` seconds.',
  args: z.object({
    timeout: seconds(6),
    interval: seconds(0.5),
    settle: z
      .int()
      .default(2)
      .describe('1 returns at once. Each step above 2 asks for `interval` more seconds of rest.'),
  }),
  result: z.boolean(),
  effect: 'read',
  async run({ phone, signal }, { timeout, interval, settle }) {
    const { screen } = await phone();
    return settle < 2 || screen.settle({ signal, timeoutMs: timeout * 1000, quietMs: (settle - 2) * interval * 1000 });
  },
});
