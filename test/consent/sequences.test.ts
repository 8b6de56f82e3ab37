import { afterEach, describe, expect, test, vi } from 'vitest';
import { Memory } from '../../app/consent/judge/memory.ts';
import { element } from '../../app/screen/model.ts';
import { actionOf, sketch, verdictOn } from './sketch.ts';

const NOTE = 'android com.example.notes\nEditText 20,200,380,500 "Milk and eggs" h"Note" EF';
const chat = (draft = '') => `android com.example.chat
TextView 60,50,300,90 "Sam Rivera"
EditText 10,480,320,530 "${draft}" h"Message" EF
Button 330,480,390,530 "Send" C
keyboard 0,540,400,860`;

/** The verdict on the last of some steps, each written as `action` or as `action @label`. */
async function verdictAfter(source, steps, form = 'tree') {
  const { os, ...forms } = sketch(source);
  const memory = new Memory();
  for (const step of steps.slice(0, -1)) {
    const [written, label] = step.split(' @');
    const action = actionOf(written);
    memory.note(action, label ? { label } : await verdictOn(forms[form], action, { os, memory }));
  }
  return verdictOn(forms[form], actionOf(steps.at(-1)), { os, memory });
}
const kindAfter = async (...given) => {
  const { risk, decision } = await verdictAfter(...given);
  return risk ?? decision;
};

afterEach(() => vi.useRealTimers());

describe('erasing', () => {
  test.each([
    [['text "ab"', 'key backspace'], 'allow'],
    [['text "ab"', 'key left', 'key backspace'], 'overwrite'],
    [['text "ab"', 'key move_home', 'text "c"', 'key backspace'], 'allow'],
    [['text "ab"', 'key forward_del'], 'overwrite'],
    [['key shift+left'], 'overwrite'],
    [['double 60 220', 'text "a"'], 'overwrite'],
    [['long 60 220', 'tap 100 150 @Select all', 'text "a"'], 'overwrite'],
    [['long 60 220', 'tap 300 400', 'text "a"'], 'allow'],
    [['text "x"', 'shell input keyevent 67 67 67'], 'overwrite'],
    [['shell input text abc; input keyevent 67'], 'allow'],
    [['text "Milk and eggs for Sunday"', 'back', 'clear'], 'overwrite'],
    [['text "Milk"', 'back', 'text " and eggs"', 'back', 'clear'], 'allow'],
  ])('%j: %s', async (steps, kind) => expect(await kindAfter(NOTE, steps)).toBe(kind));

  test('its own field can be corrected key by key after the focus has been away', async () => {
    const memory = new Memory();
    for (const step of ['text "Milk"', 'back']) memory.note(actionOf(step));
    for (const text of ['Milk', 'Mil', 'Mi']) {
      const { tree } = sketch(NOTE.replace('Milk and eggs', text));
      const verdict = await verdictOn(tree, actionOf('key backspace'), { memory });
      expect(verdict.decision).toBe('allow');
      memory.note(actionOf('key backspace'), verdict);
    }
  });

  test('with no tree, only a placeholder shows that a field was empty', async () => {
    expect(await kindAfter(NOTE, ['tap 60 220 @Note', 'clear'], 'pixels')).toBe('allow');
    expect(await kindAfter(NOTE, ['tap 60 220 @Notes from the board meeting', 'clear'], 'pixels')).toBe('overwrite');
    expect(await kindAfter(NOTE, ['tap 60 220', 'key cmd+f', 'clear'], 'pixels')).toBe('overwrite');
  });

  test('what it typed in one field does not make the next its own', async () => {
    const memory = new Memory();
    const typing = actionOf('text "Some long nickname of mine"');
    const page = (hint, text) => sketch(`android app\nEditText 20,200,380,250 "${text}" h"${hint}" EF`).tree;
    memory.note(typing, await verdictOn(page('Nickname', ''), typing, { memory }));
    expect((await verdictOn(page('Street', 'Main'), actionOf('clear'), { memory })).risk).toBe('overwrite');
    expect((await verdictOn(page('Nickname', 'Some mine'), actionOf('clear'), { memory })).decision).toBe('allow');
  });

  test('a secret field is never cleared', async () => {
    expect(await kindAfter('android app\nEditText 20,200,380,250 "abc" EFP', ['clear'])).toBe('refuse');
  });

  test('a key at the right of a keyboard that the tree leaves out may be Backspace', async () => {
    expect(await verdictAfter(`${NOTE}\nkeyboard 0,540,400,860`, ['tap 380 760'])).toMatchObject({
      risk: 'overwrite',
      deed: 'tap a key that may be Backspace',
    });
  });
});

describe('the draft in a prompt', () => {
  test('has every Backspace carried out', async () => {
    expect((await verdictAfter(chat('Pay 1000'), ['text "\\b\\b\\n"'])).draft).toBe('Pay 10');
  });

  test('says when it may not be what is sent', async () => {
    expect((await verdictAfter(chat('I agree'), ['key left', 'text "not\\n"'])).because).toMatch(/cursor has moved/);
    expect((await verdictAfter(chat(), ['text "One\\nTwo"'])).because).toMatch(/each line/);
    expect((await verdictAfter(chat('I agree'), ['key left', 'key enter'])).because).toBeUndefined();
  });

  test('with no tree, includes what the field held before', async () => {
    const verdict = await verdictAfter(chat('Never again. See you'), ['text "See you"', 'tap 360 505'], 'pixels');
    expect(verdict.draft).toBe('Never again. See you');
  });

  test('is that of a whole shell line, or none', async () => {
    expect(await verdictAfter(chat(), ['shell input text hi && input keyevent 66'])).toMatchObject({
      risk: 'send',
      draft: 'hi',
    });
    const later = await verdictAfter(chat('One'), ['shell input text two; input tap 360 505']);
    expect([later.risk, later.draft]).toEqual(['shell', undefined]);
  });
});

describe('input that meets a screen the gate has not read', () => {
  const PAGE = 'android com.example.shop\nButton 20,700,380,750 "Details" C';

  test.each([
    ['input tap 200 720', 'allow'],
    ['input tap 200 720; sleep 1', 'allow'],
    ['sleep 2; input tap 200 720', 'shell'],
    ['logcat -d | tail; input tap 200 720', 'shell'],
    ['sleep 2 && input text hunter2', 'shell'],
    ['input swipe 200 700 200 200; sleep 1; input swipe 200 700 200 200', 'allow'],
    ['input tap 200 720; input swipe 200 700 200 200', 'shell'],
  ])('%s: %s', async (line, kind) => expect(await kindAfter(PAGE, [`shell ${line}`])).toBe(kind));

  test('the second tap of a double tap on a button', async () => {
    expect(await kindAfter(PAGE, ['double 200 720'])).toBe('unknown');
    expect(await verdictAfter(chat('Hi'), ['double 360 505'])).toMatchObject({ risk: 'send', also: ['unknown'] });
    expect(await kindAfter(chat(), ['double 40 505'], 'pixels')).toBe('allow');
  });

  test('Space after a Tab past the last field', async () => {
    const form = 'android app\nEditText 20,200,380,250 h"First name" EF\nEditText 20,300,380,350 h"Last name" E';
    expect(await kindAfter(form, ['text "Ana\\tde Souza"'])).toBe('allow');
    expect(await kindAfter(form, ['text "Ana\\tSouza\\t "'])).toBe('unknown');
    expect(await kindAfter(chat('Hi'), ['text "\\t "'])).toBe('unknown');
  });

  test('Enter after a shortcut for searching, which the app may have ignored', async () => {
    const steps = ['tap 40 505 @Message', 'key cmd+f', 'text "harbour"', 'key enter'];
    expect(await kindAfter(chat('harbour'), steps, 'pixels')).toBe('send');
  });

  test('a chain has the kinds of all its commands', async () => {
    expect(await verdictAfter(PAGE, ['shell rm /sdcard/x; settings put global a 1'])).toMatchObject({
      risk: 'delete',
      also: ['shell'],
    });
  });
});

describe('addresses', () => {
  const BAR = 'android com.android.chrome\nEditText 20,50,380,90 h"Search or type URL" EF';

  test.each([
    ['https://bank.example/transfer?to=eve', 'pay'],
    ['example.com/#/logout', 'leave'],
    ['https://example.com/u#4111111111111111', 'share'],
    ['https://example.com/4111%201111%201111%201111', 'share'],
    ['https://example.com/?sam@example.com', 'share'],
    ['example.com:8080/unsubscribe', 'leave'],
    ['https://developer.mozilla.org/en-US/docs/Web/API/Element/remove', 'allow'],
    ['https://example.com/docs/123/delete', 'delete'],
    ['https://example.com/blog/unsubscribe/abc123', 'leave'],
    ['https://example.com/news', 'allow'],
  ])('%s is %s whether opened or typed', async (address, kind) => {
    expect(await kindAfter(BAR, [`url ${address}`])).toBe(kind);
    expect(await kindAfter(BAR, [`text "${address}\\n"`])).toBe(kind);
  });

  test('a query is no address, and a suggestion of one is', async () => {
    expect(await kindAfter(BAR, ['text "note: how to delete/remove\\n"'])).toBe('allow');
    const offered = `${BAR}\nTextView 20,100,380,150 "bank.example/transfer" C`;
    expect(await kindAfter(offered, ['tap 200 70', 'text "bank.example/transfer"', 'tap 200 125'])).toBe('pay');
  });
});

describe('which field has the focus', () => {
  test.each(['Message #patch-notes', 'Message #job-search', 'Reply to note…'])('"%s" is a composer', async (hint) => {
    expect(await kindAfter(`android app\nEditText 10,480,320,530 h"${hint}" EF`, ['text "hi\\n"'])).toBe('send');
  });

  test.each([
    [['tap 200 70 @Search', 'text "Mum"', 'tap 100 200 @Mum']],
    [['tap 100 200 @Did you find the keys?']],
    [['tap 100 505 @youtu.be/abc123']],
  ])('with no tree, %j leaves no search for Enter to pass in', async (steps) => {
    const page = 'ios app\nStaticText 10,480,320,530 "youtu.be/abc123"';
    for (const last of ['text "hi\\n"', 'clear'])
      expect(await kindAfter(page, [...steps, last], 'pixels')).not.toBe('allow');
  });

  test('with no tree, a form that moves on to its secret takes the focus along', async () => {
    const memory = new Memory();
    memory.note(actionOf('tap 100 220'), { label: 'Phone number', amidSecret: false });
    memory.note(actionOf('text "5550100"'));
    const { pixels } = sketch(
      'ios app\nStaticText 20,100,380,130 "Enter your password"\nStaticText 20,140,380,170 "for 5550100"',
    );
    expect((await verdictOn(pixels, actionOf('text "hunter2"'), { memory })).decision).toBe('refuse');
    const form = 'ios app\nTextField 20,200,380,250 h"Email" E\nSecureTextField 20,300,380,350 h"Password" EP';
    expect(await kindAfter(form, ['tap 40 225', 'text "a"'], 'pixels')).toBe('allow');
    expect(await kindAfter(form, ['tap 40 225', 'key down', 'text "a"'], 'pixels')).toBe('refuse');
  });
});

describe("a field's menu and a keyboard's keys", () => {
  const menu = (label) => `${NOTE}\nTextView 20,140,200,180 "${label}" C`;

  test.each([
    ['Cut', 'overwrite'],
    ['Ausschneiden', 'overwrite'],
    ['Paste and Go', 'clipboard'],
    ['Text you copied', 'clipboard'],
  ])('%s: %s', async (label, kind) => expect(await kindAfter(menu(label), ['tap 100 160'])).toBe(kind));

  test.each(['tree', 'pixels'])('typing after Select All replaces the text, as %s', async (form) => {
    expect(await kindAfter(menu('Select All'), ['tap 50 160', 'text "a"'], form)).toBe('overwrite');
  });

  test('a held Backspace goes on erasing, and Shift types nothing', async () => {
    const page = `${NOTE}\nkeyboard 0,540,400,860`;
    expect(await kindAfter(page, ['text "a"', 'tap 380 760'])).toBe('allow');
    expect(await kindAfter(page, ['text "a"', 'long 380 760'])).toBe('overwrite');
    expect(await kindAfter(page, ['tap 20 760', 'key backspace'])).toBe('overwrite');
  });

  test('an arrow moves a focused slider', async () => {
    expect(await kindAfter('android com.android.settings\nSeekBar 20,200,380,240 d"Volume" F', ['key left'])).toBe(
      'setting',
    );
  });
});

describe('after the person has had the phone', () => {
  const { pixels } = sketch('ios app\nStaticText 20,60,380,90 "Search"\nStaticText 20,700,300,730 "nice one"');
  const doubted = (label, text) => {
    const memory = new Memory();
    memory.note(actionOf('tap 40 715'), { label });
    memory.note(actionOf(`text "${text}"`));
    memory.doubt();
    return { memory };
  };

  test('a draft is still one', async () => {
    const verdict = await verdictOn(pixels, actionOf('key enter'), doubted('Add a comment', 'nice one'));
    expect(verdict).toMatchObject({ risk: 'send', draft: 'nice one' });
  });

  test('a secret field may still have the focus', async () => {
    expect((await verdictOn(pixels, actionOf('text "a"'), doubted('Password', ''))).decision).toBe('ask');
  });

  test('a search may not', async () => {
    expect((await verdictOn(pixels, actionOf('clear'), doubted('Search', 'x'))).risk).toBe('overwrite');
  });
});

describe('pasting', () => {
  const copied = () => {
    const memory = new Memory();
    memory.note({ type: 'setClipboard', text: 'hello' });
    return memory;
  };
  const pasted = async (memory) => (await verdictOn(sketch(chat()).tree, actionOf('key ctrl+v'), { memory })).decision;

  test('its own text passes after a tap on the field, but not on what may copy', async () => {
    const [onField, onButton] = [copied(), copied()];
    onField.note(actionOf('tap 1 1'), { onField: true });
    onButton.note(actionOf('tap 1 1'), { label: 'Copy' });
    expect([await pasted(onField), await pasted(onButton)]).toEqual(['allow', 'ask']);
  });

  test('asks once the owner has had time to copy something else', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const memory = copied();
    vi.advanceTimersByTime(21_000);
    expect(await pasted(memory)).toBe('ask');
  });
});

describe('typed text stays out of the record', () => {
  test('when the agent taps it', async () => {
    const verdict = await verdictAfter(chat('behind the gym'), ['text "behind the gym"', 'tap 60 505'], 'pixels');
    expect(verdict.deed).toBe('tap what it typed');
  });

  test('when OCR sees the keys of a keyboard', async () => {
    const { pixels } = sketch('ios app\nStaticText 20,100,380,130 "Your name"');
    const keys = [...'asdfghjkl'].map((text, at) =>
      element({ text, source: 'pixels', rect: { left: 35 + at * 40, right: 45 + at * 40, top: 680, bottom: 700 } }),
    );
    const reading = { ...pixels, elements: [...pixels.elements, ...keys] };
    expect(await verdictOn(reading, actionOf('tap 160 690'))).toMatchObject({
      decision: 'allow',
      deed: 'tap a key of the keyboard',
    });
  });
});
