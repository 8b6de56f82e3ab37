import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Services } from '../../common/services.ts';

/** The languages besides English, and the folder that their data is in. */
export interface Languages {
  others: string[];
  folder: string;
}

/** Tesseract's release of its data, which is also the version of what is stored. */
export const DATA_VERSION = '4.0.0_best_int';

export function bundledFolder(): string {
  return join(dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng')), DATA_VERSION);
}

export function installedLanguages({ paths }: Pick<Services, 'paths'>): Languages {
  const folder = join(paths.state, 'ocr', DATA_VERSION);
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return { folder, others: files.flatMap((file) => /^([a-z_]+)\.traineddata$/.exec(file)?.[1] ?? []).sort() };
}
