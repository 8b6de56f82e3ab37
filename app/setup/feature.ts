import { defineFeature } from '../common/feature.ts';

export const setup = defineFeature({ name: 'setup' });
