import { z } from 'zod';
import { defineCall } from '../../calls/call.ts';
import { dispatcher } from '../../calls/dispatcher.ts';
import { isError } from '../../common/errors.ts';
import { sleep } from '../../common/time.ts';
import { presence } from '../presence.ts';

const TASK = 'Tell Sam I am on my way';
/** Slow enough for a person to follow. */
const PACE_MS = 900;

const STEPS: [step: string, call: string, args: object][] = [
  ['Go to the home screen', 'home', {}],
  ['Open Messages', 'open_app', { name: 'Messages', fresh: true }],
  ['Open the chat with Sam', 'tap_text', { query: 'Sam' }],
  ['Tap the message field', 'tap_ui', { query: 'Message' }],
  ['Type "On my way"', 'type_text', { text: 'On my way' }],
  ['Tap Send, which needs your approval', 'tap_ui', { query: 'Send', exact: true }],
  ['Check that it was delivered', 'wait_for_text', { query: 'Delivered' }],
];

export const sampleTask = defineCall({
  name: 'demo',
  description: 'Plays a sample task on the demo phone.',
  args: z.object({}),
  result: z.object({ sent: z.boolean(), outcome: z.string() }),
  effect: 'manage',
  helper: false,
  cli: { verb: 'demo', text: ({ outcome }) => outcome },
  async run({ services, caller, signal }) {
    const agent = { ...caller.agent, name: 'Sample agent', task: TASK };
    const session = services.use(dispatcher).session({ agent, selector: { platform: 'demo' }, notice: caller.notice });
    caller.notice(`Sample task on the demo phone: ${TASK}`);
    try {
      for (const [index, [step, call, args]] of STEPS.entries()) {
        session.claim({ step });
        caller.notice(`  ${index + 1}. ${step}`);
        await session.call(call, args, { signal });
        if (services.use(presence).attached()) await sleep(PACE_MS, signal);
      }
      return { sent: true, outcome: 'You approved it, and the message was delivered.' };
    } catch (error) {
      if (!isError(error, 'ConsentDenied')) throw error;
      const outcome =
        error.data.reason === 'nobody-attached'
          ? 'Nobody was watching to approve it, so nothing was sent. Open the app, by its link or with `phone-harness open`, and play the sample there.'
          : `Nothing was sent. ${error.message}`;
      return { sent: false, outcome };
    } finally {
      await session.close();
    }
  },
});
