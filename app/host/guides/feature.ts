import { z } from 'zod';
import { defineFeature } from '../../common/feature.ts';
import { command } from '../../common/panel.ts';
import type { Services } from '../../common/services.ts';
import { guideRunner } from './runner.ts';

const answer = z.object({
  step: z.string(),
  button: z.string(),
  fields: z.record(z.string(), z.string().max(2000)).default({}),
});

function panel(services: Services) {
  const runner = services.use(guideRunner);
  return {
    topics: { 'guide.state': runner.topic },
    commands: {
      'guide.start': command(z.object({ guide: z.string() }), ({ guide }) => runner.start(guide)),
      'guide.answer': command(answer, ({ step, ...given }) => runner.answer(step, given)),
      'guide.leave': command(z.object({}), () => runner.leave()),
      /** Ends the first run without a guide. */
      'guide.skipWelcome': command(z.object({}), () => runner.welcome()),
    },
  };
}

export const guides = defineFeature({ name: 'guides', panel });
