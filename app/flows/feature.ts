import { defineFeature } from '../common/feature.ts';
import { flowCalls } from './calls.ts';
import { crawl } from './crawl/call.ts';
import { flowsPanel } from './panel.ts';
import { recorder } from './recorder.ts';

export const flows = defineFeature({
  name: 'flows',
  calls: [...flowCalls, crawl],
  panel: flowsPanel,
  start: (services) => void services.use(recorder),
});
