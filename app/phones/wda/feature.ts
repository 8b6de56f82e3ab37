import { defineFeature } from '../../common/feature.ts';

export const wda = defineFeature({ name: 'wda' });
