import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { activity } from '../../app/consent/activity.ts';
import { Recording } from '../../app/flows/recording.ts';
import { sentenceOf } from '../../app/flows/trace.ts';
import { sketch } from '../consent/sketch.ts';
import { hosts } from '../consent/support.ts';
import { touch } from '../demo/by-hand.ts';

const start = hosts();
const CARD = '5555555555554444';
const GROUPS = CARD.match(/..../g);

const screenOf = (...nodes) => sketch(['android a', ...nodes].join('\n')).tree;
const fieldNamed = (id) => `EditText 20,20,380,60 "" #${id} h"Number" EF`;
const keys = [...'0123456789'].map((digit) => `Button 20,${100 + digit * 50},380,${140 + digit * 50} "${digit}" C`);
const keypad = screenOf(...keys);
const keypadUnderField = screenOf(fieldNamed('number'), ...keys);

const press = (combo) => ({ type: 'key', combo });
const type = (text) => ({ type: 'text', text });
const shell = (command) => ({ type: 'shell', command });
const tapKey = (digit) => ({ type: 'tap', x: 200, y: 120 + digit * 50 });
const on = (reading, actions) => actions.map((action) => ({ action, reading }));
const inField = (actions, id = 'number') => on(screenOf(fieldNamed(id)), actions);

async function recorded(events) {
  const recording = new Recording();
  for (const event of events) recording.add({ agent: {}, ...event });
  const { trace, values } = await recording.trace({ name: '', by: '' });
  return { steps: trace.steps.map(sentenceOf), values };
}

test.each([
  ['key presses', inField([...CARD].map(press))],
  ['keys of the number pad', inField([...CARD].map((digit) => press(`numpad_${digit}`)))],
  ['presses and then text', inField([press('5'), type(CARD.slice(1))])],
  ['several texts', inField(GROUPS.map(type))],
  ['`input text`', inField(GROUPS.map((group) => shell(`input text ${group}`)))],
  ['`input keyevent`', inField([...CARD].map((digit) => shell(`input keyevent ${Number(digit) + 7}`)))],
  [
    'one line of key events',
    inField([shell(`input keyevent ${[...CARD].map((digit) => `KEYCODE_${digit}`).join(' ')}`)]),
  ],
  ['taps on keys under a field', on(keypadUnderField, [...CARD].map(tapKey))],
])('a card number entered by %s is one parameter', async (_how, events) => {
  expect(await recorded(events)).toEqual({ steps: ["Type '{{card}}'"], values: { card: CARD } });
});

test.each([
  ['corrected', [...'55556', 'backspace', ...CARD.slice(4)]],
  ['followed by its date', [...CARD, ...'1230']],
])('so is one that is %s', async (_how, combos) => {
  expect((await recorded(inField(combos.map(press)))).steps).toEqual(["Type '{{card}}'"]);
});

test('one spread over several fields is a parameter for each', async () => {
  const events = GROUPS.flatMap((group, box) => inField([type(group), press('tab')], `box${box}`));
  const { steps, values } = await recorded(events);
  expect(steps.join()).not.toMatch(/5555|4444/);
  expect(values).toEqual({ card: '5555', card_2: '5555', card_3: '5555', card_4: '4444' });
});

test.each([
  ['taps', tapKey],
  ['`input tap`', (digit) => shell(`input tap 200 ${tapKey(digit).y}`)],
])('one entered by %s on a keypad with no field is left to the owner', async (_how, action) => {
  expect(await recorded(on(keypad, [...CARD].map(action)))).toEqual({
    steps: ['Ask the owner: Enter the number on the keypad'],
    values: {},
  });
});

test('a short number keeps its steps', async () => {
  const { steps } = await recorded([...on(keypad, [...'25'].map(tapKey)), ...inField([...'30'].map(press))]);
  expect(steps).toEqual(["Tap '2'", "Tap '5'", 'Press 3', 'Press 0']);
});

test('a flow of pressed digits replays with another number', async () => {
  const { device, call } = await start();
  const openNote = () => touch(device, 'Notes', 'New note', 'Start writing');
  openNote();
  for (const combo of CARD) await call('press', { combo });
  const { path, parameters } = await call('save_flow', { name: 'Card' });
  expect([parameters, readFileSync(path, 'utf8').match(/"key"|5555/)]).toEqual([['card'], null]);
  device.reset();
  openNote();
  await call('replay', { flow: 'Card', parameters: ['card=4111111111111111'] });
  expect(device.focusedText).toBe('4111111111111111');
});

test('the log does not say which digit was tapped', async () => {
  const log = (await start()).services.use(activity);
  const logged = (summary) => log.record({ verdict: 'allow', summary }).summary;
  expect(['Tap "5" in Shop', 'Tap "5 JKL"', 'Press numpad_5', 'Tap "5 items"'].map(logged)).toEqual([
    'Tap a digit in Shop',
    'Tap a digit',
    'Press a digit',
    'Tap "5 items"',
  ]);
});
