import { defineFeature } from '../common/feature.ts';

export const consent = defineFeature({ name: 'consent' });
