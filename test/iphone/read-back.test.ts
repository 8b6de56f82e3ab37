import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canReadBack, readBack } from '../../app/phones/mirroring/read-back.ts';

const CHAT = ['9:41', 'Sam Rivera', 'Are you close?'];
const LONG = 'Dear Sam, the train is held outside the station and they cannot say for how long, so start without me';
const outcome = (text, shown, { had = ['Message'], earlier } = {}) =>
  readBack({ text, earlier, before: [...CHAT, ...had], after: [...CHAT, ...shown] });

test.each([
  ['misread, with a caret', 'I will be in Room 10', ['l wiII be in Roorn 1O|']],
  ['without its accents', 'Déjà là, café?', ['Deja la, cafe?']],
  ['formatted by the field', '4155550123', ['(415) 555-0123']],
  ['in capitals', 'sw1a 1aa', ['SW1A 1AA']],
  ['scrolled to its end', LONG, ['w long, so start without me']],
  ['cut short', LONG, ['Dear Sam, t…']],
  ['the same as a message above it', 'Are you close?', ['Are you close?']],
  ['after the text before', 'see you soon', ['On my way see you so0n'], { had: ['On my way'], earlier: 'On my way' }],
])('a paste is found %s', (_how, text, shown, more) => {
  expect(outcome(text, shown, more)).toBe('same');
});

test.each([
  ['dots', 'hunter22', ['••••••••', 'Weak password']],
  ['a masked card number', '4111111111111111', ['[masked card]', 'Visa']],
  ['a card for a link', 'https://youtu.be/x1', ['A day at the harbour']],
  ['nothing legible', 'On my way', ['~ @']],
  ['only an old line read another way', 'On my way', ['Messagc']],
])('nothing is concluded from %s', (_what, text, shown) => {
  expect(outcome(text, shown)).toBe('unclear');
});

test.each([
  ['other words', 'On my way', ['Door code for the office']],
  ['other digits', 'On my way', ['837 291']],
  ['other words after a draft', 'see you soon', ['On my way Door code for the office'], { had: ['On my way'] }],
  ['other words while the text stands above', 'Are you close?', ['Door code']],
  ['the text before', 'Pay 150 euros', ['Pay 750 euros'], { earlier: 'Pay 750 euros' }],
])('a paste is wrong with %s', (_what, text, shown, more) => {
  expect(outcome(text, shown, more)).toBe('other');
});

test('what OCR may not read is not looked for', () => {
  expect(['ok!', '👍👍👍👍', '打开遮阳帘', 'Hi Иван', 'Café 👍'].filter(canReadBack)).toEqual(['Café 👍']);
});

test('text that arrives is never called wrong, however it wraps and whatever else comes', () => {
  const lines = fc.array(fc.lorem(), { maxLength: 6 });
  const text = fc.lorem({ maxCount: 60 }).filter(canReadBack);
  fc.assert(
    fc.property(text, fc.lorem(), lines, fc.integer({ min: 8, max: 40 }), (pasted, earlier, others, width) => {
      const wrapped = pasted.match(new RegExp(`.{1,${width}}`, 'g'));
      expect(outcome(pasted, [...others, ...wrapped], { earlier })).toBe('same');
    }),
    { seed: 1 },
  );
});
