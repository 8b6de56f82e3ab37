import { defineFeature } from '../../common/feature.ts';

export const cloud = defineFeature({ name: 'cloud' });
