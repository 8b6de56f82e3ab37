import type { TextBox } from '../desktop/desktop.ts';
import type { Ref } from './bindings.ts';
import { sdk } from './constants.ts';
import type { Scope } from './scope.ts';

/** Language and script, so that `zh-TW` meets `zh-Hant` and `de-CH` meets `de-DE`. */
function writing(tag: string): string {
  try {
    const { language, script } = new Intl.Locale(tag.replaceAll('_', '-')).maximize();
    return `${language}-${script}`;
  } catch {
    return tag;
  }
}

/** English goes last: in first place it turns other scripts into garbage. */
function chooseLanguages(wanted: string[], supported: string[]): string[] {
  const known = wanted.flatMap((tag) => supported.find((other) => writing(other) === writing(tag)) ?? []);
  return [...new Set([...known.filter((tag) => tag !== 'en-US'), 'en-US'])];
}

function arrayOf(s: Scope, items: (Ref | null)[]): Ref | null {
  const array = s.send(s.class('Foundation', 'NSMutableArray'), 'array');
  for (const item of items) s.send(array, 'addObject:', item);
  return array;
}

function textBox(s: Scope, observation: Ref): TextBox[] {
  const [best] = s.list(s.send(observation, 'topCandidates:', 1n));
  if (!best) return [];
  // Key-value coding boxes the float and the rectangle, which Intel and Apple Silicon each return in their own way.
  const boxed = (from: Ref, key: string) => s.send(from, 'valueForKey:', s.string(key));
  const box = Buffer.alloc(32);
  s.send(boxed(observation, 'boundingBox'), 'getValue:size:', box, BigInt(box.length));
  const [x = 0, y = 0, w = 0, h = 0] = [0, 8, 16, 24].map((offset) => box.readDoubleLE(offset));
  const rect = { left: x, top: 1 - y - h, right: x + w, bottom: 1 - y };
  return [{ text: s.text(s.send(best, 'string')), confidence: s.number(boxed(best, 'confidence')), rect }];
}

export function recognise(s: Scope, png: Uint8Array, languages: string[]): TextBox[] | null {
  const request = s.own(s.send(s.class('Vision', 'VNRecognizeTextRequest'), 'new'));
  if (!request) return null;
  s.send(request, 'setRecognitionLevel:', BigInt(sdk.VNRequestTextRecognitionLevelAccurate));
  const texts = (list: Ref | null) => s.list(list).map((item) => s.text(item));
  const wanted = languages.length > 0 ? languages : texts(s.own(s.c.CFLocaleCopyPreferredLanguages()));
  const chosen = chooseLanguages(wanted, texts(s.send(request, 'supportedRecognitionLanguagesAndReturnError:')));
  const tags = chosen.map((tag) => s.string(tag));
  s.send(request, 'setRecognitionLanguages:', arrayOf(s, tags));
  s.send(request, 'setAutomaticallyDetectsLanguage:', languages.length > 0 ? 0n : 1n);

  const image = s.own(s.c.CFDataCreate(null, png, png.length));
  const blank = s.send(s.class('Vision', 'VNImageRequestHandler'), 'alloc');
  const handler = s.own(s.send(blank, 'initWithData:options:', image, null));
  if (!s.sendFor(8, handler, 'performRequests:error:', arrayOf(s, [request]), null)) return null;
  return s.list(s.send(request, 'results')).flatMap((observation) => textBox(s, observation));
}
