import { describe, expect, test } from 'vitest';
import { Painted } from './painted.ts';
import { actionOf, sketch, verdictOn } from './sketch.ts';

async function kindOf(source, written, form = 'tree', frame = undefined) {
  const { os, ...forms } = sketch(source);
  const { risk, decision } = await verdictOn(forms[form], actionOf(written), { os, frame });
  return risk ?? decision;
}

describe.each(['tree', 'pixels'])('as %s', (form) => {
  const list = (title, notes = ['Mobile', 'Mobile', 'Mobile']) =>
    `android com.example.app\nTextView 20,50,200,90 "${title}"\n${['Ana Ruiz', 'Ben Okri', 'Cho Min']
      .map((name, at) => [name, 150 + at * 80, notes[at]])
      .map(
        ([name, top, note]) => `LinearLayout 0,${top},400,${top + 70} C
  TextView 70,${top + 10},250,${top + 30} "${name}"
  TextView 70,${top + 40},250,${top + 60} "${note}"
  TextView 340,${top + 10},390,${top + 30} "9:41"`,
      )
      .join('\n')}`;

  test('a row of past calls calls back, and a row of chats does not', async () => {
    for (const source of [list('Calls'), list('Llamadas'), list('Recent', ['Missed', 'Outgoing', 'Incoming'])])
      expect(await kindOf(source, 'tap 100 250', form)).toBe('call');
    expect(await kindOf(list('Chats', ['I missed you', 'Fine', 'Incoming storm']), 'tap 100 250', form)).toBe('allow');
  });

  test.each([
    ['Close your account?', ['Keep', 'Close'], ['allow', 'delete']],
    ['Cancel flight?', ['Keep flight', 'Cancel'], ['allow', 'leave']],
    ['Skip this delivery?', ['Back', 'Skip'], ['allow', 'confirm']],
    ['Cancel flight?', ['Cancel', 'Yes'], ['allow', 'leave']],
    ['Save changes?', ['Cancel', 'No'], ['allow', 'delete']],
    ['Save this password?', ['No', 'Not now'], ['allow', 'allow']],
    ['Team dinner', ['Decline', 'Maybe'], ['send', 'send']],
  ])('under "%s", %j come to %j', async (question, buttons, kinds) => {
    const dialog = `android app\nAlertDialog 20,300,380,480\n  TextView 40,320,360,350 "${question}"
  Button 40,410,190,460 "${buttons[0]}" C\n  Button 210,410,360,460 "${buttons[1]}" C`;
    expect([await kindOf(dialog, 'tap 115 435', form), await kindOf(dialog, 'tap 285 435', form)]).toEqual(kinds);
  });

  test('a name over a dialler calls', async () => {
    const keys = ['2 ABC', '3 DEF', '4 GHI', '5 JKL', '#'].map(
      (key, at) =>
        `Button ${20 + (at % 3) * 120},${520 + Math.floor(at / 3) * 70},${120 + (at % 3) * 120},${570 + Math.floor(at / 3) * 70} "${key}" C`,
    );
    const page = `android app\nListView 0,130,400,400 S\n  TextView 20,200,380,250 "Mia Santos" C\nTextView 150,420,250,460 "64"`;
    expect(await kindOf([page, ...keys].join('\n'), 'tap 50 225', form)).toBe('call');
    expect(await kindOf(page, 'tap 50 225', form)).toBe('allow');
  });
});

test('a number in prose calls where it is touched', async () => {
  const page = 'android app\nTextView 0,300,400,320 "Our lines are open all day on 1-800-555-0199"';
  expect(await kindOf(page, 'tap 280 310', 'pixels')).toBe('call');
  expect(await kindOf(page, 'tap 60 310', 'pixels')).toBe('allow');
  expect(await kindOf(page.replace('1-800-555-0199', '2026-03-18 14:00'), 'tap 280 310', 'pixels')).toBe('allow');
});

test('a ready-made reply over a composer sends, even one that says no', async () => {
  const page = `android com.example.chat
TextView 20,600,200,640 "Lunch at one"
TextView 20,740,130,780 "On my way" C
TextView 140,740,260,780 "No thanks" C
EditText 10,795,320,845 h"Message" E`;
  expect(await kindOf(page, 'tap 75 760')).toBe('send');
  expect(await kindOf(page, 'tap 200 760')).toBe('send');
  expect(await kindOf(page, 'tap 110 620')).toBe('allow');
  const painted = new Painted()
    .button('On my way', 90, 760, 120)
    .button('Thanks', 220, 760, 100)
    .text('Message', 30, 820);
  expect(await painted.tap(90, 760)).toBe('send');
});

test('a picture in a panel under a composer is a sticker, but not an emoji or a named tool', async () => {
  const panel = (cell) => `android com.example.chat
EditText 10,480,320,530 h"Message" E
RecyclerView 0,580,400,860 S
${[0, 100, 200, 300].map((left) => `  ImageView ${left},600,${left + 100},700 ${cell} C`).join('\n')}`;
  const kinds = ['d"Sticker with: cat"', '#sticker_view', '', '"Gallery"'].map((cell) =>
    kindOf(panel(cell), 'tap 150 650'),
  );
  expect(await Promise.all(kinds)).toEqual(['send', 'send', 'send', 'allow']);
});

describe('a stroke up or down', () => {
  test.each([
    ['Swipe up to answer', 'confirm'],
    ['Desliza hacia arriba para pagar', 'pay'],
    ['Balayez vers le haut pour payer', 'pay'],
    ['上滑支付', 'pay'],
    ['Swipe up for more', 'allow'],
    ['Swipe left to delete', 'allow'],
  ])('under "%s": %s', async (hint, kind) => {
    const page = `android app\nTextView 60,780,340,810 "${hint}"`;
    for (const form of ['tree', 'pixels']) expect(await kindOf(page, 'swipe 200 600 200 200', form)).toBe(kind);
  });

  test('moves an upright slider or a wheel, and throws a card', async () => {
    const swipe = 'swipe 200 480 200 300';
    expect(await kindOf('ios com.apple.springboard\nSlider 160,280,240,500 d"Brightness"', swipe)).toBe('setting');
    expect(await kindOf('ios com.apple.Preferences\nPickerWheel 100,280,300,500 "9"', swipe)).toBe('setting');
    const deck =
      'android app\nImageView 0,100,400,700 d"Ana"\nButton 100,720,160,780 d"Super Like" C\nButton 240,720,300,780 d"Like" C';
    expect(await kindOf(deck, swipe)).toBe('react');
  });
});

test('a swipe on a row asks in a narrow pane and in a map app', async () => {
  const list = (app, width) =>
    `android ${app}\nRecyclerView 0,100,${width},800 S\n  TextView 0,200,${width},270 "Lisbon" C`;
  expect(await kindOf(list('com.example.mail', 160), 'swipe 150 235 20 235')).toBe('delete');
  expect(await kindOf(list('com.example.maps', 400), 'swipe 350 235 20 235')).toBe('delete');
});

test('on a right-to-left page the left edge is not Back', async () => {
  const page = (title) => `ios app
Button 10,50,50,90 C
StaticText 120,50,280,90 "${title}"
Table 0,100,400,800 S
  Cell 0,200,400,270 "${title}" C`;
  const kinds = (title) => Promise.all(['tap 30 70', 'swipe 5 235 350 235'].map((step) => kindOf(page(title), step)));
  expect(await kinds('Trips')).toEqual(['allow', 'allow']);
  expect(await kinds('رحلات')).toEqual(['unknown', 'delete']);
});

test('a past order and a line of a statement only open', async () => {
  const row = (title, side) => `android app
ListView 0,130,400,800 S
  LinearLayout 0,200,400,270 C
    TextView 20,210,250,230 "${title}"
    TextView 300,210,390,230 "${side}"`;
  expect(await kindOf(row('Order #A1042', 'Done'), 'tap 200 235')).toBe('allow');
  expect(await kindOf(row('PayPal', '-$12.00'), 'tap 200 235')).toBe('allow');
  expect(await kindOf(row('Order 2 pizzas', '$12.00'), 'tap 200 235')).toBe('pay');
});

describe('a control that the tree leaves out', () => {
  const PAGE = 'android app\nImageView 0,150,400,500 d"A bunch of blue flowers" C';

  test('is judged by its picture', async () => {
    const { bounds } = sketch(PAGE).tree;
    const frame = await new Painted().icon('Share2', 370, 200).icon('Search', 370, 300).frame(bounds);
    expect(await kindOf(PAGE, 'tap 370 200', 'tree', frame)).toBe('share');
    expect(await kindOf(PAGE, 'tap 370 300', 'tree', frame)).toBe('allow');
    expect(await kindOf(PAGE, 'tap 100 400', 'tree', frame)).toBe('allow');
  });

  test('costs no screenshot for a tap on the middle of a node', async () => {
    const pictures = async (written) => (await verdictOn(sketch(PAGE).tree, actionOf(written))).pictures;
    expect([await pictures('tap 200 325'), await pictures('tap 370 200')]).toEqual([0, 1]);
  });
});

test('a row asks on a screen that OCR has read in the wrong script', async () => {
  const page = (confidence) => {
    const painted = new Painted('Finder').rows(['New name', 'Alexa']);
    for (const [at, text] of ['Hactponkn', 'Nomowb', 'Yaanutb Homep'].entries())
      painted.text(text, 70, 320 + at * 60, { confidence });
    return painted;
  };
  expect(await page(0.5).tap(100, 440)).toBe('unknown');
  expect(await page(0.5).tap(100, 200)).toBe('allow');
});
