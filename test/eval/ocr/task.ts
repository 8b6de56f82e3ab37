import { demoPhones } from '../../../app/phones/demo/kind.ts';
import { ocr } from '../../../app/screen/ocr/ocr.ts';
import { blind } from '../../demo/by-hand.ts';
import { startTestHost } from '../../support/host.ts';

const tap = (query) => ['tap_text', { query }];
const type = (text) => ['type_text', { text }];
const scroll = ['scroll', { amount: 0.4 }];
const STEPS = [
  ...[tap('Contacts'), scroll, scroll, scroll, tap('Search'), type('Sam'), type(' R'), tap('Sam Rivera'), ['home']],
  ...[tap('Messages'), tap('Sam'), ['tap', { x: 400, y: 2240 }], type('On my way'), type(', ten minutes'), tap('Send')],
  ...[['home'], tap('Settings'), scroll],
];

/** Each picture that OCR is given, as a PNG, while an agent looks after every step on a demo phone with no tree. */
export async function recordTask(): Promise<Buffer[]> {
  const host = await startTestHost();
  const phones = host.services.use(demoPhones);
  await phones.device('', { animationMs: 0, blink: false });
  blind(await phones.open({}));
  host.owner.answerAll('once');
  const eyes = host.services.use(ocr);
  const recognise = eyes.recognise.bind(eyes);
  const files = [];
  eyes.recognise = async (frame, ...rest) => {
    files.push(await frame.png());
    return recognise(frame, ...rest);
  };
  try {
    for (const [name, args] of STEPS) {
      await host.call(name, args);
      await host.call('screen');
    }
  } finally {
    await host.close();
  }
  return files;
}
