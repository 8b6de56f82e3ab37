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

/**
 * The models that are bundled for other scripts, each with the letters that it is there for. The Kyrgyz alphabet is the
 * Russian one and three letters more.
 */
export const SCRIPTS = {
  chi_sim: /\p{sc=Han}/gu,
  chi_tra: /\p{sc=Han}/gu,
  jpn: /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]/gu,
  kor: /\p{sc=Hang}/gu,
  kir: /\p{sc=Cyrl}/gu,
  ukr: /\p{sc=Cyrl}/gu,
  ara: /\p{sc=Arab}/gu,
  hin: /\p{sc=Deva}/gu,
};
export type Script = keyof typeof SCRIPTS;
/** The models that are bundled for their accents. */
export const ACCENTED = ['deu', 'fra', 'spa', 'por', 'tur'] as const;
export type Accented = (typeof ACCENTED)[number];
export type Model = 'eng' | Script | Accented;
export const BUNDLED = ['eng', ...Object.keys(SCRIPTS), ...ACCENTED];

export function bundledFolder(model: Model = 'eng'): string {
  return join(dirname(createRequire(import.meta.url).resolve(`@tesseract.js-data/${model}`)), DATA_VERSION);
}

export function installedLanguages({ paths }: Pick<Services, 'paths'>): Languages {
  const folder = join(paths.state, 'ocr', DATA_VERSION);
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return { folder, others: files.flatMap((file) => /^([a-z_]+)\.traineddata$/.exec(file)?.[1] ?? []).sort() };
}
