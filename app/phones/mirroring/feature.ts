import { defineFeature } from '../../common/feature.ts';
import { iosChecks } from './checks.ts';
import { iphoneGuide } from './guide.ts';
import { mirroringKind } from './kind.ts';
import { iosSettings } from './settings.ts';

export const mirroring = defineFeature({
  name: 'ios',
  settings: Object.values(iosSettings),
  phones: mirroringKind,
  guide: iphoneGuide,
  checks: iosChecks,
});
