import { defineFeature } from '../../common/feature.ts';
import { demoPhones } from './kind.ts';

export const demo = defineFeature({ name: 'demo', phones: demoPhones });
