import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entriesNamed, parseDuration, rowsOf } from '../../app/phones/cloud/catalogue.ts';
import { secureUrl, withoutSecrets } from '../../app/phones/cloud/http.ts';

const saved = { platform: 'android', kind: 'emulator', label: 'Desk phone', id: 'p1', state: 'running' };
const temporary = { platform: 'android', kind: 'emulator', label: 'Temporary phone', temporary: true };
const iphone = { platform: 'ios', kind: 'device', label: 'p1', id: 'd1', state: 'running' };
const catalogue = [saved, temporary, iphone];

test('durations are seconds, minutes or bare minutes, within the cap', () => {
  expect(['90s', '15m', ' 15MIN ', '15', '1s', '30'].map((text) => parseDuration(text, 30))).toEqual([
    90, 900, 900, 900, 1, 1800,
  ]);
  for (const text of ['', '0', '1.5', '-5', '1h', '31', '1801s', '1e3', '9'.repeat(40)]) {
    expect(() => parseDuration(text, 30), text).toThrow(/length/);
  }
});

test('any text is a duration within the cap, or a plain error', () => {
  const nearly = fc
    .tuple(fc.integer({ min: -5, max: 4000 }), fc.constantFrom('', 's', 'm', 'x'))
    .map((parts) => parts.join(''));
  const property = fc.property(fc.oneof(fc.string(), nearly), (text) => {
    try {
      const seconds = parseDuration(text, 30);
      return Number.isInteger(seconds) && seconds >= 1 && seconds <= 1800;
    } catch (error) {
      return error.name === 'BadArgument';
    }
  });
  fc.assert(property, { seed: 9 });
});

test('a name is matched whole: by id, then label, then platform', () => {
  const matches = ['P1', ' desk PHONE', 'ios', 'android', 'Desk'].map((name) => entriesNamed(catalogue, name));
  expect(matches).toEqual([[saved], [saved], [iphone], [saved, temporary], []]);
});

test('sessions line up with their phones, and a doubtful one is listed apart', () => {
  const session = (id, fields) => ({ id, state: 'ready', platform: 'android', kind: 'emulator', ...fields });
  const ios = { platform: 'ios', kind: 'device', device: 'iPhone', profile: 'iphone-9' };
  const sessions = [session('a', { phone: 'Android emulator' }), session('b', ios), session('c', { profile: 'p1' })];
  const summary = (rows) =>
    rows.map((row) => `${row.session?.id}${row.targeted ? '*' : ''}${row.unmatched ? '?' : ''}`);
  expect(summary(rowsOf(catalogue, sessions, 'b'))).toEqual(['c', 'a', 'b*']);
  expect(summary(rowsOf(catalogue, [...sessions, session('d', ios)]))).toEqual(['c', 'a', 'undefined', 'b?', 'd?']);
});

test('secrets go only to https, or to this computer', () => {
  for (const url of ['https://a.example/x', 'http://127.0.0.1:9', 'http://localhost'])
    expect(secureUrl(url, 'It')).toBe(url);
  for (const url of ['http://a.example', 'http://127.0.0.1.a.example', 'file:///etc', 'https://u:p@a.example', '']) {
    expect(() => secureUrl(url, 'It'), url).toThrow('not an https address');
  }
});

test("a service's words lose their links, keys and tokens", () => {
  expect(withoutSecrets('no https://h.example/c/abc?sig=1 for pck_123 or tok\x1b', 'tok')).toBe(
    'no https://h.example… for … or …\ufffd',
  );
});
