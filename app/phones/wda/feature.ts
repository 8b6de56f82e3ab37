import { defineFeature } from '../../common/feature.ts';
import { wdaChecks } from './checks.ts';
import { wdaGuide } from './guide.ts';
import { urlSetting, wdaKind } from './kind.ts';

export const wda = defineFeature({
  name: 'wda',
  settings: [urlSetting],
  phones: wdaKind,
  guide: wdaGuide,
  checks: wdaChecks,
});
