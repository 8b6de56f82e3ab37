import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { HarnessError, isError } from '../../common/errors.ts';
import { download } from '../../common/http-body.ts';
import { replaceFile } from '../../common/replace-file.ts';
import type { Services } from '../../common/services.ts';
import { managed } from '../../consent/managing.ts';
import { approvedSetting } from '../../consent/services.ts';
import { defineSetting } from '../../store/settings.ts';
import { BUNDLED, DATA_VERSION, installedLanguages } from '../ocr/languages.ts';
import { ocr } from '../ocr/ocr.ts';

export const languageSource = defineSetting({
  key: 'ocr.source',
  description: 'Where further OCR languages are downloaded from.',
  default: 'https://cdn.jsdelivr.net/npm/@tesseract.js-data',
  guarded: true,
  stakes: 'False language data could make Phone Harness misread a screen.',
});

const MAX_BYTES = 64 * 1024 * 1024;
/** A file of Tesseract's starts with the count of its parts. */
const MAX_PARTS = 64;

const args = z.object({
  language: z
    .string()
    .regex(/^[a-z]{3}(_[a-z]{3,4}){0,2}$/, "expected a code of Tesseract's, such as heb, tha or srp_latn"),
});
const result = z.object({ languages: z.array(z.string()) });
const text = ({ languages }: z.output<typeof result>) => `OCR reads: ${languages.join(', ')}`;
const listing = (services: Services) => ({
  languages: [...new Set([...BUNDLED, ...installedLanguages(services).others])],
});
const fileOf = (services: Services, language: string) =>
  join(installedLanguages(services).folder, `${language}.traineddata`);

async function fetchLanguage({ signal, caller }: CallContext, url: string, language: string): Promise<Buffer> {
  const unusable = (cause: string) =>
    new HarnessError('TransferError', `Could not add '${language}': ${cause}. Check the code and ocr.source.`);
  let reported = '';
  const packed = await download(language, url, signal, (received, total) => {
    const progress = total
      ? `${Math.min(10, Math.floor((10 * received) / total)) * 10}%`
      : `${Math.floor(received / 1e6)} MB`;
    if (progress !== reported) caller.notice(`Downloading ${language}: ${progress}`);
    reported = progress;
  }).catch((error) => {
    throw isError(error, 'TransferError') && error.data.status === 404 ? unusable('there is no such language') : error;
  });
  const data = await promisify(gunzip)(packed, { maxOutputLength: MAX_BYTES }).catch(() => undefined);
  if (!data || data.length < 4 || data.readUInt32LE(0) > MAX_PARTS)
    throw unusable('it is not language data of at most 64 MB');
  return data;
}

export const listLanguages = defineCall({
  name: 'ocr_languages',
  description: 'Lists the languages that OCR reads.',
  args: z.object({}),
  result,
  effect: 'manage',
  helper: false,
  cli: { verb: 'ocr list', text },
  run: async ({ services }) => listing(services),
});

export const addLanguage = defineCall({
  name: 'ocr_add_language',
  description: 'Downloads another language for OCR, such as tha, heb or vie.',
  args,
  result,
  effect: 'manage',
  helper: false,
  cli: { verb: 'ocr add', positional: ['language'], text },
  async run(context, { language }) {
    const { services, signal } = context;
    if (listing(services).languages.includes(language)) return listing(services);
    await managed(context, `add the OCR language ${language}`, async () => {
      const source = await approvedSetting(services, languageSource, signal);
      const url = `${source.replace(/\/$/, '')}/${language}/${DATA_VERSION}/${language}.traineddata.gz`;
      replaceFile(fileOf(services, language), await fetchLanguage(context, url, language));
    });
    await services.use(ocr).close();
    return listing(services);
  },
});

export const removeLanguage = defineCall({
  name: 'ocr_remove_language',
  description: 'Removes a language that was added. Each one makes OCR slower.',
  args,
  result,
  effect: 'manage',
  helper: false,
  cli: { verb: 'ocr remove', positional: ['language'], text },
  async run(context, { language }) {
    const { services } = context;
    if (!installedLanguages(services).others.includes(language)) {
      throw new HarnessError(
        'BadArgument',
        `'${language}' was not added. \`phone-harness ocr list\` shows what was; the bundled languages always stay.`,
      );
    }
    await managed(context, `remove the OCR language ${language}`, async () => {
      await services.use(ocr).close();
      await rm(fileOf(services, language));
    });
    return listing(services);
  },
});
