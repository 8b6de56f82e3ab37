import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { z } from 'zod';
import { type CallContext, defineCall } from '../../calls/call.ts';
import { HarnessError, messageOf } from '../../common/errors.ts';
import { replaceFile } from '../../common/replace-file.ts';
import type { Services } from '../../common/services.ts';
import { approvedSetting } from '../../consent/services.ts';
import { defineSetting } from '../../store/settings.ts';
import { BUNDLED, DATA_VERSION, installedLanguages } from '../ocr/languages.ts';
import { ocr } from '../ocr/ocr.ts';

export const languageSource = defineSetting({
  key: 'ocr.source',
  description: 'Where further OCR languages are downloaded from.',
  default: 'https://cdn.jsdelivr.net/npm/@tesseract.js-data',
  guarded: true,
});

const MAX_BYTES = 64 * 1024 * 1024;
/** A file of Tesseract's starts with the count of its parts. */
const MAX_PARTS = 64;

const args = z.object({
  language: z
    .string()
    .regex(/^[a-z]{3}(_[a-z]{3,4}){0,2}$/, "expected a code of Tesseract's, such as deu, tha or srp_latn"),
});
const result = z.object({ languages: z.array(z.string()) });
const text = ({ languages }: z.output<typeof result>) => `OCR reads: ${languages.join(', ')}`;
const listing = (services: Services) => ({
  languages: [...new Set([...BUNDLED, ...installedLanguages(services).others])],
});
const fileOf = (services: Services, language: string) =>
  join(installedLanguages(services).folder, `${language}.traineddata`);

async function download({ signal, caller }: CallContext, url: string, language: string): Promise<Buffer> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw new Error(response.status === 404 ? 'there is no such language' : `the server answered ${response.status}`);
  }
  const total = Number(response.headers.get('content-length'));
  const chunks: Uint8Array[] = [];
  let [received, reported] = [0, ''];
  for await (const chunk of response.body) {
    received += chunk.length;
    if (received > MAX_BYTES) throw new Error('it is over 64 MB');
    chunks.push(chunk);
    const progress = total
      ? `${Math.min(10, Math.floor((10 * received) / total)) * 10}%`
      : `${Math.floor(received / 1e6)} MB`;
    if (progress !== reported) caller.notice(`Downloading ${language}: ${progress}`);
    reported = progress;
  }
  const data = await promisify(gunzip)(Buffer.concat(chunks), { maxOutputLength: MAX_BYTES });
  if (data.length < 4 || data.readUInt32LE(0) > MAX_PARTS) throw new Error('it is not language data');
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
  description: 'Downloads another language for OCR, such as deu, jpn or chi_sim.',
  args,
  result,
  effect: 'manage',
  helper: false,
  cli: { verb: 'ocr add', positional: ['language'], text },
  async run(context, { language }) {
    const { services, signal } = context;
    if (listing(services).languages.includes(language)) return listing(services);
    const source = await approvedSetting(services, languageSource, signal);
    const url = `${source.replace(/\/$/, '')}/${language}/${DATA_VERSION}/${language}.traineddata.gz`;
    const data = await download(context, url, language).catch((error) => {
      signal.throwIfAborted();
      const message = `Could not download '${language}': ${messageOf(error)}. Check the code and the connection, then try again.`;
      throw new HarnessError('TransferError', message);
    });
    replaceFile(fileOf(services, language), data);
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
  async run({ services }, { language }) {
    if (!installedLanguages(services).others.includes(language)) {
      throw new HarnessError(
        'BadArgument',
        `'${language}' was not added. \`phone-harness ocr list\` shows what was; the bundled languages always stay.`,
      );
    }
    await services.use(ocr).close();
    await rm(fileOf(services, language));
    return listing(services);
  },
});
