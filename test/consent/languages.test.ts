import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { meaningOf } from '../../app/consent/judge/labels.ts';
import { languages } from '../../app/consent/languages/lexicon.ts';
import { Phrases, wordsOf } from '../../app/consent/languages/words.ts';
import { actionOf, sketch, verdictOn } from './sketch.ts';

const sections = readFileSync(join(import.meta.dirname, 'languages.txt'), 'utf8')
  .split(/^== /m)
  .slice(1)
  .map((source) => source.trim().split(/\r?\n/))
  .map(([name, ...lines]) => ({ name, lines: lines.map((line) => line.split(': ')) }));

const button = (label) => `Button 120,480,280,528 "${label}" C`;
const row = (label) => `ListView 0,400,400,800 S\n  TextView 0,480,400,528 "${label}" C`;

async function riskOfTap(nodes) {
  const { tree } = sketch(`android com.example.app\nTextView 16,200,300,224 "Your library"\n${nodes}`);
  return (await verdictOn(tree, actionOf('tap 200 504'))).risk ?? 'none';
}

test.each(sections)('labels in $name', async ({ lines }) => {
  const wrong = [];
  for (const [expected, labels] of lines) {
    for (const label of labels.split(' | ')) {
      for (const form of expected === 'unknown' ? [button] : [button, row]) {
        const risk = await riskOfTap(form(label));
        if (risk !== expected) wrong.push(`${label} as a ${form.name}: ${risk}`);
      }
    }
  }
  expect(wrong).toEqual([]);
});

const entriesOf = (list = '') => list.split(',').map((entry) => entry.trim().replace(/[*!?]$/, ''));

test('no list has an empty entry, which would match any label', () => {
  const lists = languages.flatMap(Object.values).flatMap((one) => (typeof one === 'string' ? one : Object.values(one)));
  const entries = lists.filter((list) => typeof list === 'string').flatMap(entriesOf);
  expect(entries.filter((entry) => wordsOf(entry).length === 0)).toEqual([]);
});

test('no language takes the command of another for harmless', () => {
  const commands = languages.flatMap((language) => Object.values(language.commands).flatMap(entriesOf));
  const passed = commands.filter((command) => ['harmless', 'decline'].includes(meaningOf(command).is));
  // Alone, the word for cancelling says no.
  const cancels = 'cancel cancelar annuler annulla отменить إلغاء ألغ 取消 キャンセル 취소'.split(' ');
  expect(new Set(passed)).toEqual(new Set([...cancels, 'बंद करें']));
});

test('the longest phrase is found, in whatever order a list has them', () => {
  const phrases = ['close', 'close my', 'close my account', 'closet'];
  fc.assert(
    fc.property(fc.shuffledSubarray(phrases, { minLength: phrases.length }), (list) => {
      expect(new Phrases().add(list.join(), true).at(wordsOf('Close my account now')).words).toHaveLength(3);
    }),
    { seed: 1 },
  );
});
