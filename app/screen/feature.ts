import { defineFeature } from '../common/feature.ts';

export const screen = defineFeature({ name: 'screen' });
