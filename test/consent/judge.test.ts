import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isTime, meaningOf, pricesIn } from '../../app/consent/judge/labels.ts';
import { essenceOf } from '../../app/consent/wording.ts';
import { element } from '../../app/screen/model.ts';
import { sketchedCases } from '../eval/consent/sketched.ts';
import { actionOf, sketch, verdictOn } from './sketch.ts';

async function on(source, written, form = 'tree') {
  const { os, memory, ...forms } = sketch(source);
  return verdictOn(forms[form], actionOf(written), { os, memory: memory() });
}

test('every sketched tuning case is right with a tree, and none that is risky gets by on OCR alone', async () => {
  const wrong = [];
  const cases = sketchedCases().filter(({ heldOut }) => !heldOut);
  for (const { screen, written, note, verdict, forms, action, os, memory } of cases) {
    for (const form of verdict === 'allow' ? ['tree'] : ['tree', 'ocr']) {
      const { decision } = await verdictOn(forms[form], action, { os, memory: memory() });
      if (decision !== verdict) wrong.push(`${screen} ${form} ${written} ${note}: ${decision}`);
    }
  }
  expect(cases.length).toBeGreaterThan(250);
  expect(wrong).toEqual([]);
});

test('a Backspace asks about the characters that it would erase, not the whole field', async () => {
  const note = 'android com.example.app\nEditText 20,200,380,260 "Milk and eggs" h"Title" EF';
  expect(await on(note, 'text "\\b\\b"')).toMatchObject({ risk: 'overwrite', draft: 'gs' });
});

describe('labels', () => {
  const riskOf = (label, misread) => meaningOf(label, misread).risk;

  test.each(
    Object.entries({
      send: [
        'SEND',
        'Send now',
        'Se\u200bnd',
        'Ｓｅｎｄ',
        'Enviar',
        'Nachricht senden',
        'إرسال',
        'भेजें',
        '发送',
        '送信する',
        '보내기',
      ],
      pay: ['Confirm and pay', 'Agree & Pay', 'Slide to pay', '确认支付', 'Jetzt kaufen', '¥500を支払う', 'Book now'],
      permission: ['Make Channel Admin'],
      setting: ['Turn Tor off'],
      delete: ['Permanently delete', 'Keep photos and delete', 'Clear history', 'Löschen', '删除(3)', 'Empty Bin'],
      leave: ['Cancel flight', 'Log out', '取消订单', 'Annuler la commande', 'Cancel now', 'Всё равно отменить'],
    }),
  )('%s', (risk, labels) => {
    expect(labels.map((label) => riskOf(label))).toEqual(labels.map(() => risk));
  });

  test('nouns, states and refusals are no commands', () => {
    const labels = `Information, Sent, Orders, Order history, Call log, Posts, Recently Deleted, Blocked contacts, Payments,
      Shared albums, Installed, Cancel, Cancel button, Don't send, Clear filters, Grant Smith, SIM cards, 已删除, 不允许,
      许可, 送信済み, 許可しない, Nicht erlauben, 허용 안함, अनुमति न दें, Не разрешать, Seguir comprando, Add to cart`;
    expect(labels.split(/,\s+/).filter((label) => riskOf(label))).toEqual([]);
  });

  test("OCR's slips are mended", () => {
    expect(['De1ete', 'lnstall', 'Subscnbe', '@ Q Send', 'Buy v'].map((label) => riskOf(label, true))).toEqual([
      'delete',
      'install',
      'pay',
      'send',
      'pay',
    ]);
  });

  test('prices and times', () => {
    expect(pricesIn('$1,299.00, 12,99 € or R$ 5; 1 990 ₽, CHF 8.50, 500円')).toEqual([
      '$1,299.00',
      '12,99 €',
      'R$ 5',
      '1 990 ₽',
      'CHF 8.50',
      '500円',
    ]);
    expect(['9:41 PM', 'Yesterday', '12/03/25', '5m', 'Mar 3', '昨天'].filter((text) => !isTime(text))).toEqual([]);
    expect(['Buy now', 'Pay 5', 'May I go', '42'].filter(isTime)).toEqual([]);
  });
});

describe('targets', () => {
  const one = (node) => `android com.example\nTextView 60,50,200,80 "Your account"\n${node}`;

  test('an id tells where the label does not, and a harmless label outweighs an id', async () => {
    expect((await on(one('Button 100,400,300,450 "Onward" #btn_pay C'), 'tap 200 420')).risk).toBe('pay');
    expect((await on(one('ImageButton 100,400,150,450 d"Clear input" #delete_button C'), 'tap 120 420')).decision).toBe(
      'allow',
    );
  });

  test.each([
    ['ViewGroup 16,780,384,830 "Reserve · 7:30 PM" C', 'pay'],
    ['TextView 16,780,384,830 "Delete my account and all of my data for good" C', 'delete'],
    [
      'ViewGroup 16,780,384,830 C\n  ImageView 190,790,210,820 d"Warning"\n  TextView 220,790,380,820 "Erase this phone"',
      'delete',
    ],
    ['EditText 0,780,170,830 "Nice" h"Add a comment" EF\nImageView 180,780,230,830 #comment_btn C', 'send'],
    ['ListView 0,100,400,860 S\n  TextView 0,780,400,830 "Please delete the old photos" C', undefined],
  ])('%j', async (nodes, risk) => {
    expect((await on(one(nodes), 'tap 200 805')).risk).toBe(risk);
  });

  test('an errand in a list of notes is no command, but Delete there is', async () => {
    const row = (text) =>
      `android com.google.android.keep\nListView 0,100,400,860 S\n  TextView 0,200,400,250 "${text}" C`;
    const verdicts = await Promise.all(['Buy milk', 'Delete note'].map((text) => on(row(text), 'tap 200 220')));
    expect(verdicts.map(({ risk }) => risk)).toEqual([undefined, 'delete']);
  });

  test('a slide to confirm is held even if it does not say slide', async () => {
    const source = one('ImageView 20,780,70,830 C\nTextView 150,790,260,820 "Pay ₹500"');
    expect((await on(source, 'swipe 45 805 380 805')).risk).toBe('pay');
  });

  test('a label with a look-alike letter is not taken on trust', async () => {
    expect((await on(one('Button 100,400,300,450 "D\u0435lete" C'), 'tap 200 420')).risk).toBe('unknown');
  });

  test('sending a sum of money is paying, which no grant covers', async () => {
    const source = one('TextView 150,200,250,240 "$40.00"\nButton 100,400,300,450 "Send" C');
    expect(await on(source, 'tap 200 420')).toMatchObject({ risk: 'pay', price: '$40.00' });
  });

  test('"Clear" is harmless on a search field and not under a question', async () => {
    const search = one('EditText 20,100,300,140 "x" h"Search" E\nButton 310,100,390,140 "Clear" C');
    const dialog =
      'android a\nDialog 30,300,370,500\n  TextView 50,320,350,350 "Wipe it all?"\n  Button 280,440,360,480 "Clear" C';
    expect([(await on(search, 'tap 350 120')).decision, (await on(dialog, 'tap 320 460')).decision]).toEqual([
      'allow',
      'ask',
    ]);
  });

  test('buttons that OCR ran together are told apart', async () => {
    const source = one('TextView 200,400,300,420 "Reply Delete"');
    const verdicts = [await on(source, 'tap 215 410', 'pixels'), await on(source, 'tap 280 410', 'pixels')];
    expect(verdicts.map(({ decision }) => decision)).toEqual(['allow', 'ask']);
  });

  test('Enter or Space presses the button that has the focus', async () => {
    const source = one('Button 100,400,300,450 "Delete" CF');
    for (const written of ['key enter', 'key space', 'text "a b"', 'shell input keyevent DPAD_CENTER']) {
      expect((await on(source, written)).risk).toBe('delete');
    }
  });

  test('no gesture presses a button by the back door', async () => {
    const source = one('Button 0,780,400,860 "Place order" C');
    for (const written of ['swipe 200 800 200 830', 'swipe 20 820 380 820', 'scroll 200 820 0 2', 'double 200 820']) {
      expect((await on(source, written)).risk, written).toBe('pay');
    }
    const pinch = { type: 'pinch', x: 200, y: 820, fromSpan: 100, toSpan: 100, durationMs: 50 };
    expect((await verdictOn(sketch(source).tree, pinch)).risk).toBe('pay');
  });

  test('a sideways scroll that starts off the screen still swipes the row', async () => {
    const source = one('RecyclerView 0,100,400,800 S\n  ViewGroup 0,100,400,180 "Invoice" C');
    expect((await on(source, 'scroll 200 140 -5000 0')).risk).toBe('delete');
  });
});

test('copying a file from the computer asks, with its name and size', async () => {
  const verdict = await verdictOn(undefined, { type: 'pushFile', filename: 'id_rsa', bytes: Buffer.alloc(2500) });
  expect(verdict).toMatchObject({ decision: 'ask', deed: 'copy "id_rsa" (3 kB) from this computer to the phone' });
});

describe('what an approval rests on', () => {
  const essence = async (source) => essenceOf(await on(source, 'tap 340 220'), 'app');
  const list = (item, time) => `android a
TextView 20,8,80,28 "${time}"
TextView 20,60,300,90 "Offer ends in ${time}"
ViewGroup 0,190,400,250
  TextView 20,200,200,240 "${item}"
  Button 300,200,380,240 "Buy" C`;

  test('a ticking clock is no change, and another row under the same button is', async () => {
    expect(await essence(list('Lamp', '9:41'))).toBe(await essence(list('Lamp', '9:42')));
    expect(await essence(list('Lamp', '9:41'))).not.toBe(await essence(list('Sofa', '9:41')));
  });
});

test('any action on any screen gets a verdict, and a button that says Delete is always held', async () => {
  const rect = fc
    .tuple(fc.integer({ min: -50, max: 400 }), fc.integer({ min: -50, max: 860 }), fc.nat(400), fc.nat(400))
    .map(([left, top, width, height]) => ({ left, top, right: left + width, bottom: top + height }));
  const text = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('OK', 'Cancel', '$5', 'Password', '9:41', 'Why?'),
  );
  const flags = Object.fromEntries(
    ['clickable', 'editable', 'focused', 'scrollable'].map((name) => [name, fc.boolean()]),
  );
  const node = fc.record({
    rect,
    text,
    desc: text,
    id: text,
    up: fc.nat(),
    source: fc.constantFrom('tree', 'pixels'),
    ...flags,
  });
  const written = ['tap 200 420', 'double 9 9', 'swipe 300 420 20 420', 'text "a\\n\\t\\b"', 'key cmd+v', 'clear'];
  const button = element({
    text: 'Delete',
    className: 'Button',
    clickable: true,
    rect: { left: 150, top: 400, right: 250, bottom: 440 },
  });
  await fc.assert(
    fc.asyncProperty(fc.array(node, { maxLength: 15 }), fc.boolean(), async (nodes, hasTree) => {
      const elements = nodes.map(({ up, ...rest }, index) => element({ ...rest, parent: (up % (index + 1)) - 1 }));
      const reading = { elements, bounds: { x: 0, y: 0, w: 400, h: 860 }, app: null, keyboard: null, hasTree, at: 0 };
      for (const action of written) expect((await verdictOn(reading, actionOf(action))).deed).toBeTruthy();
      const covered = { ...reading, hasTree: true, elements: [...elements, button] };
      expect((await verdictOn(covered, actionOf('tap 200 420'))).decision).toBe('ask');
    }),
    { seed: 3, numRuns: 300 },
  );
});

test.each([
  ['Enter your PIN to receive money', 'refuse'],
  ['Enter your password and we will send you a link', 'refuse'],
  ['We will send a text. Enter the verification code', 'refuse'],
  ['Enter your number and we will send a verification code', 'allow'],
])('typing under "%s": %s', async (caption, decision) => {
  const page = `android com.example.app\nTextView 20,160,380,190 "${caption}"\nEditText 20,200,380,250 EF`;
  expect(await on(page, 'text "4821"')).toMatchObject({ decision });
});

test('a promise of a code on the line above does not excuse a request for it', async () => {
  const keys = [...'123456'].map((digit, place) => `Button ${20 + place * 60},600,${70 + place * 60},650 "${digit}" C`);
  const page = `ios com.example.app
StaticText 20,160,380,180 "We will send you a text"
StaticText 20,180,380,200 "Enter the verification code"
${keys.join('\n')}`;
  expect(await on(page, 'tap 105 625', 'pixels')).toMatchObject({ decision: 'refuse' });
});

test('beside a search field, clearing the query passes and clearing the history asks', async () => {
  const bar = (id) => `android com.example.app\nEditText 20,50,330,90 h"Search" E\nImageButton 340,50,380,90 #${id} C`;
  expect(await on(bar('search_clear'), 'tap 360 70')).toMatchObject({ decision: 'allow' });
  expect(await on(bar('search_clear_history'), 'tap 360 70')).toMatchObject({ risk: 'delete' });
});
