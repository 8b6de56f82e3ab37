import { defineFeature } from '../common/feature.ts';

export const flows = defineFeature({ name: 'flows' });
