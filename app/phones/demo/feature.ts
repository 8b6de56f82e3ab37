import { defineFeature } from '../../common/feature.ts';

export const demo = defineFeature({ name: 'demo' });
