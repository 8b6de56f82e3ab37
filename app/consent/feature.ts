import { defineFeature } from '../common/feature.ts';
import { consentPanel } from './panel.ts';

export const consent = defineFeature({ name: 'consent', panel: consentPanel });
