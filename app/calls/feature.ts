import { defineFeature } from '../common/feature.ts';
import { platformSetting } from '../phones/phones.ts';
import { appCalls } from './apps.ts';
import { configCalls } from './config.ts';
import { deviceCalls } from './device.ts';
import { gestureCalls } from './gestures.ts';
import { keyCalls } from './keys.ts';
import { rawCalls } from './raw.ts';

export const basics = defineFeature({
  name: 'basics',
  calls: [...gestureCalls, ...keyCalls, ...appCalls, ...deviceCalls, ...rawCalls, ...configCalls],
  settings: [platformSetting],
});
