import { defineFeature } from '../../common/feature.ts';
import { accountCalls } from './account-calls.ts';
import { cloudChecks } from './checks.ts';
import { cloudGuide } from './guide.ts';
import { cloudPhones } from './kind.ts';
import { cloudPanel, sessionsTopic } from './panel.ts';
import { sessionCalls } from './session-calls.ts';
import { cloudSettings } from './settings.ts';

export const cloud = defineFeature({
  name: 'cloud',
  calls: [...accountCalls, ...sessionCalls],
  settings: cloudSettings,
  phones: cloudPhones,
  guide: cloudGuide,
  panel: cloudPanel,
  checks: cloudChecks,
  start: (services) => void services.use(sessionsTopic),
});
