import { defineFeature } from '../common/feature.ts';
import { flowCalls } from './calls.ts';
import { flowsPanel } from './panel.ts';
import { recorder } from './recorder.ts';

export const flows = defineFeature({
  name: 'flows',
  calls: flowCalls,
  panel: flowsPanel,
  start: (services) => void services.use(recorder),
});
