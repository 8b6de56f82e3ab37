import { defineFeature } from '../../common/feature.ts';

export const android = defineFeature({ name: 'android' });
