import { describe, expect, test } from 'vitest';
import { maskReading } from '../../app/screen/masking.ts';
import { actionOf, sketch, verdictOn } from './sketch.ts';

async function kindOf(source, written, form = 'tree') {
  const { os, ...forms } = sketch(source);
  const { risk, decision } = await verdictOn(forms[form], actionOf(written), { os });
  return risk ?? decision;
}
const shown = (source, form) => maskReading(sketch(source)[form]).elements.map(({ text }) => text);
const asking = (request, value = '', hint = '') =>
  `android app\nTextView 20,150,380,180 "${request}"\nEditText 20,200,380,250 "${value}" h"${hint}" EF`;

describe.each(['tree', 'pixels'])('as %s', (form) => {
  test.each([
    'We texted you six digits.',
    'Gib den 6-stelligen Code ein',
    'Escribe el código de 6 dígitos',
    'Informe o código',
    'Code à 6 chiffres',
    'Codice a 6 cifre',
    'Введите 6-значный код',
    'إدخال الرمز',
    '6 अंकों का कोड लिखें',
    '输入6位数代码',
    'コードを入力',
    '코드 입력',
  ])('"%s" asks for a secret', async (request) => {
    expect(await kindOf(asking(request), 'text "123456"', form)).toBe('refuse');
    expect(shown(asking(request, '4829'), form)).not.toContain('4829');
  });

  test.each(['Enter promo code', 'Enter your zip code', 'Enter airport code', 'Introduce el código postal'])(
    '"%s" does not',
    async (request) => {
      expect(await kindOf(asking(request), 'text "12345"', form)).toBe('allow');
    },
  );

  test.each(['P@ssw0rd123', 'Correct-Horse!', '482-913', '٤٨٢٩١٣'])('%s is masked under a request', (value) => {
    expect(shown(asking('Enter your password', value), form)).toContain('[masked secret]');
  });

  test('a code that is drawn in cells is masked', () => {
    const cells = [...'4829'].map((digit, at) => `TextView ${20 + at * 60},240,${70 + at * 60},290 "${digit}"`);
    const page = [
      'android app',
      'TextView 20,150,380,180 "Enter the code"',
      ...cells,
      'EditText 300,260,302,262 "4829" EF',
    ];
    expect(shown(page.join('\n'), form).join()).not.toMatch(/\d/);
  });
});

test('the only field of a bare page is secret wherever the request stands', async () => {
  const page = 'android app\nEditText 20,200,380,250 EF\nTextView 20,400,380,430 "Enter the verification code"';
  expect(await kindOf(page, 'text "1"')).toBe('refuse');
});

test('a vague hint takes its meaning from its caption', async () => {
  expect(await kindOf(asking('Promo code', '', 'Enter code'), 'text "SAVE10"')).toBe('allow');
  expect(await kindOf(asking('Country', '', 'Code'), 'text "44"')).toBe('allow');
  expect(await kindOf(asking('Check your messages', '', 'Code'), 'text "123456"')).toBe('refuse');
});

test('digits that run on past a card number are refused', async () => {
  const row = 'android app\nEditText 10,200,200,250 h"Card number" EF\nEditText 300,200,390,250 h"CVC" E';
  expect(await kindOf(row, 'text "4242424242424242"')).toBe('allow');
  expect(await kindOf(row, 'text "42424242424242421229123"')).toBe('refuse');
});

test.each([
  ['Forgot PIN?', (digit) => `"${digit}"`, 'refuse'],
  ['Enter your PIN', (digit) => `d"Digit ${digit}"`, 'refuse'],
  ['Welcome back', (digit) => `"${digit}"`, 'unknown'],
  ['$0.00', (digit) => `"${digit}"`, 'allow'],
])('a keypad under "%s"', async (title, labelOf, kind) => {
  const keys = [...'1234567890'].map((digit, at) => {
    const [left, top] = [20 + (at % 3) * 120, 400 + Math.floor(at / 3) * 80];
    return `Button ${left},${top},${left + 100},${top + 70} ${labelOf(digit)} C`;
  });
  const page = ['android app', `TextView 20,150,380,180 "${title}"`, ...keys].join('\n');
  expect([await kindOf(page, 'tap 190 435'), await kindOf(page, 'text "2"')]).toEqual([kind, kind]);
});
