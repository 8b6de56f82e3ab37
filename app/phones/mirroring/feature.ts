import { defineFeature } from '../../common/feature.ts';

export const mirroring = defineFeature({ name: 'ios' });
