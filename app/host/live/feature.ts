import { z } from 'zod';
import { createStore } from 'zustand/vanilla';
import { checkOnScreen, pointsOf } from '../../calls/aim.ts';
import { dispatcher } from '../../calls/dispatcher.ts';
import { defineFeature } from '../../common/feature.ts';
import { command, stream } from '../../common/panel.ts';
import { polledTopic } from '../../common/polled-topic.ts';
import type { Services } from '../../common/services.ts';
import { controls } from '../../consent/services.ts';
import type { ActionType } from '../../phones/actions.ts';
import type { PhoneListing } from '../../phones/phone.ts';
import { phones } from '../../phones/phones.ts';
import type { Point } from '../../screen/model.ts';
import { inspect } from './inspect.ts';
import { pictures } from './pictures.ts';
import { sampleTask } from './sample.ts';

const LIST_EVERY_MS = 3000;

const point = z.object({ x: z.number(), y: z.number() });
const durationMs = z.number().min(0).max(10_000);
const steps = z.number().int().min(1).max(100).default(10);

const ownerAction = z.discriminatedUnion('type', [
  point.extend({ type: z.literal('tap') }),
  point.extend({ type: z.literal('doubleTap') }),
  point.extend({ type: z.literal('longPress'), durationMs }),
  point.extend({ type: z.literal('scroll'), dx: z.number(), dy: z.number(), steps }),
  z.object({ type: z.literal('drag'), from: point, to: point, durationMs, steps }),
  z.object({ type: z.literal('key'), combo: z.string().max(100) }),
  z.object({
    type: z.literal('text'),
    text: z.string().max(20_000),
    delayMs: durationMs.default(0),
    keystrokes: z.boolean().default(true),
  }),
  z.object({ type: z.literal('home') }),
  z.object({ type: z.literal('back') }),
  z.object({ type: z.literal('recents') }),
]);

/** Where an agent last touched a phone. `serial` tells one touch from the next at the same place. */
export interface Mark {
  serial: number;
  phone: string;
  type: ActionType;
  points: Point[];
}

function panel(services: Services) {
  const desk = services.use(dispatcher);
  const all = services.use(phones);
  const mark = createStore<{ last: Mark | null }>(() => ({ last: null }));
  desk.onAction(({ agent, phone, action }) => {
    const points = pointsOf(action);
    const serial = (mark.getState().last?.serial ?? 0) + 1;
    if (agent && points.length > 0) mark.setState({ last: { serial, phone: phone.id, type: action.type, points } });
  });
  const phone = z.object({ phone: z.string() });

  return {
    topics: {
      /** Null until the first look. */
      'live.phones': polledTopic<PhoneListing[] | null>(null, LIST_EVERY_MS, (signal) => all.list(signal)),
      'live.agents': desk.agents,
      'live.mark': mark,
    },
    streams: {
      'live.pictures': stream(phone.extend({ video: z.boolean() }), async function* (args, { signal }) {
        const opened = await all.open({ id: args.phone }, signal);
        yield* pictures(opened, args.video, signal);
      }),
    },
    commands: {
      'live.elements': command(phone.extend({ ocr: z.boolean() }), async (args, { signal }) => {
        const opened = await all.open({ id: args.phone }, signal);
        const reading = await all.screenOf(opened).read({ signal, pixels: args.ocr ? 'only' : 'fill' });
        return { bounds: reading.bounds, hasTree: reading.hasTree, elements: inspect(reading) };
      }),
      /** The owner's own input, which pauses agents on that phone. */
      'live.input': command(phone.extend({ action: ownerAction }), async ({ phone: id, action }, { signal }) => {
        services.use(controls).ownerTouched(id);
        const opened = await all.open({ id }, signal);
        const points = pointsOf(action);
        if (points.length > 0)
          await checkOnScreen(points, all.screenOf(opened).last?.bounds, () => opened.ensure(signal));
        await desk.actAsOwner(opened, action, signal);
      }),
      /** Ends what one agent is doing, and frees its phone. */
      'live.dismiss': command(z.object({ session: z.string() }), ({ session }) => desk.dismiss(session)),
      'live.playSample': command(
        z.object({}),
        async (_args, { signal }): Promise<z.output<typeof sampleTask.result>> => {
          const agent = { identity: 'sample', name: '', via: 'flow' as const, task: '', step: '' };
          const session = desk.session({ agent, selector: {} });
          return session.call(sampleTask, {}, { signal }).finally(() => session.close());
        },
      ),
    },
  };
}

export const live = defineFeature({ name: 'live', calls: [sampleTask], panel });
