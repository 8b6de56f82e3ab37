import { defineFeature } from '../common/feature.ts';
import { addLanguage, languageSource, listLanguages, removeLanguage } from './calls/languages.ts';
import { scrollCollect, scrollScreen, scrollUntil } from './calls/lists.ts';
import { imagePoint, screenInfo, screenshot, tapImagePoint } from './calls/pictures.ts';
import { findNodes, findText, ocrPixels, screenText, ui } from './calls/reading.ts';
import { tapIcon, tapNode, tapText, tapUi } from './calls/tapping.ts';
import { waitForApp, waitForText, waitStable } from './calls/waiting.ts';

export const screen = defineFeature({
  name: 'screen',
  calls: [
    ...[screenText, ocrPixels, findText, ui, findNodes],
    ...[screenshot, screenInfo, imagePoint, tapImagePoint],
    ...[tapText, tapUi, tapNode, tapIcon],
    ...[waitForText, waitForApp, waitStable],
    ...[scrollScreen, scrollUntil, scrollCollect],
    ...[listLanguages, addLanguage, removeLanguage],
  ],
  settings: [languageSource],
});
