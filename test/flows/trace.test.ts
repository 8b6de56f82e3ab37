import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isError } from '../../app/common/errors.ts';
import { filledIn, withParameters } from '../../app/flows/parameters.ts';
import { secretEntry } from '../../app/flows/secret-entry.ts';
import { formatTrace, parseTrace } from '../../app/flows/trace.ts';
import { sameMeaning, stillDoes } from '../../app/flows/wording.ts';
import { element } from '../../app/screen/model.ts';

const traceWith = (steps) => ({ name: 'Café', recorded: '2026-01-05T09:41:00.000Z', by: '', parameters: [], steps });
const trace = traceWith([
  { do: 'open_app', app: 'com.example.notes' },
  { do: 'tap', target: { kind: 'button', label: 'New note' } },
]);
const text = formatTrace(trace);
const parse = (source) => parseTrace(Buffer.from(source), 'a.trace.jsonl');
const seeded = { seed: 1, numRuns: 300 };

describe('the file', () => {
  test.each(
    Object.entries({
      'as written': text,
      'with a BOM and CRLF': `\ufeff${text.replaceAll('\n', '\r\n')}`,
      'with blank lines and no last newline': `\n${text.replaceAll('\n', ' \n\n')}`.trimEnd(),
    }),
  )('is read %s', (_, source) => expect(parse(source)).toEqual(trace));

  test.each([
    ['', /is empty/],
    [text.slice(0, -9), /line 3, which is not one whole JSON object/],
    [text.split('\n').slice(0, 2).join('\n'), /should have 2 steps and has 1/],
    [text.replace('"version":1', '"version":2'), /newer Phone Harness/],
    [text.replace('"tap"', '"pat"'), /line 3: do/],
    [text.replace('"label"', '"lable"'), /line 3: target.*lable/],
    ['{"action":"tap"}', /header of a Phone Harness trace/],
    [Buffer.from(text, 'latin1'), /not UTF-8/],
    [Buffer.from(`\ufeff${text}`, 'utf16le'), /not UTF-8/],
  ])('names its damage: %#', (source, message) => {
    expect(() => parse(source)).toThrow(
      expect.objectContaining({ name: 'TraceError', message: expect.stringMatching(message) }),
    );
  });

  test('has a limit on its steps', () => {
    expect(parse(formatTrace(traceWith(Array(5000).fill({ do: 'home' })))).steps).toHaveLength(5000);
    expect(() => parse(formatTrace(traceWith(Array(5001).fill({ do: 'home' }))))).toThrow(/limit of 5000 steps/);
  });

  test('keeps any text', () => {
    const unit = fc.oneof(fc.string({ unit: 'binary', maxLength: 2 }), fc.constantFrom('\ufffd', '\u2028', '\r', '\0'));
    fc.assert(
      fc.property(fc.string({ unit }), (typed) => {
        const written = traceWith([{ do: 'type', text: typed }]);
        expect(parse(formatTrace(written))).toEqual(written);
      }),
      seeded,
    );
  });

  test('is read or refused with an error of ours, however it is mangled', () => {
    fc.assert(
      fc.property(fc.nat(text.length), fc.nat(12), fc.oneof(fc.string(), fc.json()), (at, cut, junk) => {
        try {
          expect(parse(text.slice(0, at) + junk + text.slice(at + cut)).steps).toHaveLength(2);
        } catch (error) {
          expect(isError(error, 'TraceError')).toBe(true);
        }
      }),
      seeded,
    );
  });
});

describe('parameters', () => {
  test.each([
    [{ do: 'type', text: 'pay 4242 4242 4242 4242 now' }, { text: 'pay {{card}} now' }, true],
    [{ do: 'type', text: 'key sk_live_51Habc123def456ghi789' }, { text: 'key {{secret}}' }, true],
    [{ do: 'type', text: 'The wifi password is tulip\n' }, { text: '{{secret}}\n' }, true],
    [{ do: 'type', text: 'my code 482913' }, { text: 'my code {{secret}}' }, false],
    [{ do: 'open_url', url: 'https://example.com/?token=abc' }, { url: '{{secret}}' }, true],
    [{ do: 'open_url', url: 'https://me:pw@example.com/' }, { url: '{{secret}}' }, true],
    [{ do: 'shell', command: 'input text tulip' }, { command: '{{secret}}' }, true],
    [
      { do: 'tap', target: { label: 'Dein Bestätigungscode: 4829' } },
      { target: { label: 'Dein Bestätigungscode: {{secret}}' } },
      false,
    ],
    [{ do: 'back', page: { title: '+1 201 555 0100' } }, { page: { title: '{{phone}}' } }, true],
  ])('take the private value out of %j', (step, masked, stored) => {
    const { steps, values } = withParameters([step], []);
    expect([steps[0], Object.keys(values).length]).toEqual([{ ...step, ...masked }, stored ? 1 : 0]);
  });

  test('leave ordinary text alone', () => {
    const steps = [
      { do: 'type', text: 'Table for 4 at 19:30 on 2026-03-01' },
      { do: 'open_url', url: 'https://example.com/authors?page=2' },
    ];
    expect(withParameters(steps, [])).toEqual({ steps, parameters: [], values: {} });
  });

  test('give back the very text, even text that looks like a parameter', () => {
    const unit = fc.constantFrom(
      ' a@b.co ',
      ' xa@b.co ',
      '{{email}}',
      '{{',
      '}}',
      '{',
      ' ',
      '+1 201 555 0100',
      '$&',
      'email',
      '\n',
    );
    fc.assert(
      fc.property(fc.array(fc.string({ unit }), { maxLength: 4 }), fc.boolean(), (texts, unsure) => {
        const original = texts.map((typed) => ({ do: 'type', text: typed }));
        const { steps, values } = withParameters(original, unsure ? texts : []);
        expect(JSON.stringify(steps)).not.toContain('@b.co');
        expect(steps.map((step) => filledIn(step, values))).toEqual(original);
      }),
      seeded,
    );
  });
});

describe("the owner's input that is never recorded", () => {
  const screenOf = (labels, hasTree = true) => ({
    bounds: { x: 0, y: 0, w: 400, h: 800, id: 1 },
    hasTree,
    keyboard: null,
    elements: labels.map((text, row) =>
      element({
        text,
        source: hasTree ? 'tree' : 'pixels',
        rect: { left: 0, right: 400, top: row * 50, bottom: row * 50 + 50 },
      }),
    ),
  });
  const tapRow = (row) => ({ type: 'tap', x: 200, y: row * 50 + 25 });
  const typing = { type: 'text', text: 'a' };

  test('a digit on a keypad in any language, but not a word beside it or a calculator', () => {
    const keypad = screenOf(['Peruuta', ...'1234567890']);
    expect([secretEntry(tapRow(3), keypad), secretEntry(tapRow(0), keypad)]).toEqual([
      expect.stringMatching(/keypad/),
      undefined,
    ]);
    expect(secretEntry(tapRow(3), screenOf([...'1234567890=']))).toBeUndefined();
  });

  test('typing near a request for a password that only OCR can see, or on a screen that was not read', () => {
    expect(secretEntry(typing, screenOf(['Passwort'], false))).toMatch(/password/);
    expect(secretEntry(tapRow(12), screenOf(['Passwort'], false))).toMatch(/password/);
    expect(secretEntry(typing, undefined)).toMatch(/could not be read/);
    expect(secretEntry(typing, screenOf(['Notes'], false))).toBeUndefined();
  });
});

describe('wording', () => {
  test.each([
    ['Sign in', 'Log in', true],
    ['Inbox (3)', 'Inbox (12)', true],
    ['Wi‑Fi', 'WLAN', true],
    ['Sign in', 'Sign out', false],
    ['Save', 'Save and send', false],
    ['Delete', 'Delete all', false],
    ['Pay $5', 'Pay $50', false],
    ['Pay $5', 'Pay €5', false],
    ['Room 12', 'Room 21', false],
    ['👍', '👎', false],
    ['Vote 👍', 'Vote 👎', false],
  ])('"%s" and "%s" mean the same: %s', (a, b, same) => expect(sameMeaning(a, b)).toBe(same));

  test.each([
    ['Place order', 'Buy now', true],
    ['Checkout', 'Go to checkout', true],
    ['Follow', 'Following', false],
    ['Play', 'Pause', false],
    ['Save', "Don't save", false],
    ['Pay $5', 'Pay $50', false],
    ['Delete', 'Delete all', false],
    ['Reply', 'Reply all', false],
  ])('a button that went from "%s" to "%s" still does the same: %s', (a, b, same) =>
    expect(stillDoes(a, b)).toBe(same),
  );
});
