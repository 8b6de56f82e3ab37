import { defineFeature } from '../../common/feature.ts';
import { androidPhones } from './phones.ts';
import { adbSetting, mirrorSetting, pokeSetting } from './settings.ts';

export const android = defineFeature({
  name: 'android',
  settings: [adbSetting, pokeSetting, mirrorSetting],
  phones: androidPhones,
});
