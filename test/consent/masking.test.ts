import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPrivate, holdsMask, maskPrivate, maskReading } from '../../app/screen/masking.ts';
import { sketch } from './sketch.ts';

test.each([
  ['4111111111111111', '[masked card]'],
  ['Card 4242 4242 4242 4242 12/30 123', 'Card [masked card] 12/30 123'],
  ['2030 5555-5555-5555-4444.', '2030 [masked card].'],
  ['Amex 3782 822463 10005', 'Amex [masked card]'],
  ['mail lee.k+x@mail.example.co.uk, now', 'mail [masked email], now'],
  ['?to=lee%40example.com', '?to=[masked email]'],
  ['+44 7700 900123 or (202) 555-0143 or 555-0143', '[masked phone] or [masked phone] or [masked phone]'],
  ['カード４１１１　１１１１－１１１１　１１１１です', 'カード[masked card]です'],
  ['٤١١١ ١١١١ ١١١١ ١١١١', '[masked card]'],
  ['۵۵۵۵۵۵۵۵۵۵۵۵۴۴۴۴', '[masked card]'],
  ['३७८२ ८२२४६३ १०००५, ok', '[masked card], ok'],
  ['＋８１ ９０－１２３４－５６７８', '[masked phone]'],
  ['tel:07700900123', 'tel:[masked phone]'],
])('%s is masked', (text, masked) => {
  expect(maskPrivate(text)).toBe(masked);
});

test.each([
  '4111 1111 1111 1112',
  '4111 ١١١١ ١١١١ ١١١٢',
  'IMEI 356938035643809',
  '1893456000000',
  '0.4111111111111111',
  '2030-01-02 09:41',
  '192.168.100.200',
  'input tap 540 1200',
  '$1234567.89',
  'Visa ending 4242',
  '@handle',
])('%s is left alone', (text) => {
  expect(maskPrivate(text, ['card', 'email'])).toBe(text);
  if (!text.startsWith('4111')) expect(maskPrivate(text)).toBe(text);
});

test.each([
  '%5Bmasked%20email%5D',
  '[masked+email]',
  '%5bmasked+card%5d',
  '%255Bmasked%2520phone%255D',
  '[masked%2Bsecret]',
])('a mask is seen in an address as %s', (mask) => expect(holdsMask(`https://example.com/100%?q=${mask}`)).toBe(true));

test('masking is complete, stable and faithful to the rest, in any surroundings', () => {
  const value = fc.constantFrom('4111 1111 1111 1111', 'lee@example.com', '+44 7700 900123');
  fc.assert(
    fc.property(fc.string(), value, fc.string(), (before, secret, after) => {
      const text = `${before}; ${secret}; ${after}`;
      const masked = maskPrivate(text);
      expect(masked).not.toContain(secret);
      expect(holdsMask(masked)).toBe(true);
      expect(maskPrivate(masked)).toBe(masked);
      for (const { value, start } of findPrivate(text)) expect(text.startsWith(value, start)).toBe(true);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('a megabyte of digits or letters is no trouble', () => {
  for (const unit of ['1', '1 ', 'a', 'a.', 'a@'])
    expect(findPrivate(`@${unit.repeat(500_000)}`, ['card', 'email'])).toEqual([]);
});

const textsOf = (source, form = 'tree') =>
  maskReading(sketch(`android a\n${source}`)[form])
    .elements.filter((item) => item.text)
    .map(({ text }) => text);

test.each([
  'EditText 20,200,380,250 "hunter2" EP',
  'EditText 20,200,380,250 "password1" EP',
  'EditText 20,200,380,250 "hunter2" #loginPassword E',
  'EditText 20,200,380,250 "482913" h"Verification code" E',
  'EditText 20,200,380,250 "123" d"CVC" E',
  'EditText 20,200,380,250 "482913" h"验证码" E',
])('the value of %s is hidden', (node) => {
  expect(textsOf(node)).toEqual(['[masked secret]']);
});

test.each([
  ['that wraps is masked', 'Mine is 4111 1111\n1111 1111, thanks', 'Mine is [masked card]|[masked card], thanks'],
  ['in four boxes is masked', '5555|5555|5555|4444|12/30', `${'[masked card]|'.repeat(4)}12/30`],
  ['is not made out of a list', '5555\n5555\n5555\n4444', '5555|5555|5555|4444'],
])('a card number %s', (_how, rows, masked) => {
  const box = (text, x, y) => `TextView ${x},${y},${x + 60},${y + 25} "${text}"`;
  const boxes = rows
    .split('\n')
    .flatMap((row, down) => row.split('|').map((text, across) => box(text, 20 + across * 70, 200 + down * 30)));
  for (const form of ['tree', 'pixels']) expect(textsOf(boxes.join('\n'), form).join('|')).toBe(masked);
});

test('a code is hidden by its caption, in split boxes and on OCR alone', () => {
  const source =
    'TextView 20,150,380,180 "Enter the code we sent you"\nEditText 20,200,70,240 "4" E\nEditText 80,200,130,240 "8" E';
  for (const form of ['tree', 'pixels']) {
    expect(textsOf(source, form)).toEqual(['Enter the code we sent you', '[masked secret]', '[masked secret]']);
  }
});

test.each([
  'EditText 20,200,380,250 "12 High St" #shipping_address E',
  'EditText 20,200,380,250 "Large" #spinner E',
  'EditText 20,200,380,250 "SAVE10" h"Promo code" E',
  'EditText 20,200,380,250 "wifi password" E',
  'EditText 20,200,380,250 "Password" EP',
])('the text of %s stays', (node) => {
  expect(textsOf(node)).toEqual([/"(.*?)"/.exec(node)[1]]);
});
