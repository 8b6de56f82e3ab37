import { defineFeature } from '../../common/feature.ts';
import { androidChecks } from './checks.ts';
import { androidCommands } from './commands.ts';
import { androidGuide } from './guide/guide.ts';
import { androidPanel } from './panel.ts';
import { androidPhones } from './phones.ts';
import { readerSettings } from './reader/checks.ts';
import { adbSetting, mirrorSetting, pokeSetting } from './settings.ts';

export const android = defineFeature({
  name: 'android',
  calls: androidCommands,
  settings: [adbSetting, pokeSetting, mirrorSetting, ...readerSettings],
  phones: androidPhones,
  guide: androidGuide,
  panel: androidPanel,
  checks: androidChecks,
});
