import { basics } from '../calls/feature.ts';
import { consent } from '../consent/feature.ts';
import { flows } from '../flows/feature.ts';
import { mcp } from '../mcp/feature.ts';
import { android } from '../phones/android/feature.ts';
import { cloud } from '../phones/cloud/feature.ts';
import { demo } from '../phones/demo/feature.ts';
import { mirroring } from '../phones/mirroring/feature.ts';
import { wda } from '../phones/wda/feature.ts';
import { screen } from '../screen/feature.ts';
import { setup } from '../setup/feature.ts';
import { guides } from './guides/feature.ts';
import { health } from './health/feature.ts';
import { live } from './live/feature.ts';

/** Every part of the product. A new kind of phone, or a new group of calls, is one more entry here. */
export const features = [
  basics,
  health,
  screen,
  mcp,
  consent,
  mirroring,
  android,
  wda,
  cloud,
  demo,
  flows,
  setup,
  live,
  guides,
] as const;
