import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { pointOf, touch } from '../demo/by-hand.ts';
import { describeWith } from '../support/programs.ts';
import { readerRig } from './rig.ts';

describeWith(['adb'], 'typing through the reader', () => {
  const rig = readerRig();
  const type = (text) => rig.act('text', { text, delayMs: 0, keystrokes: false });
  beforeEach(() => touch(rig.device, 'Messages', 'Sam', 'Message'));

  test('adds to what the field holds, and replace leaves exactly the new text', async () => {
    await rig.host.call('type_text', { text: 'old' });
    await rig.host.call('type_text', { text: 'er' });
    expect(rig.device.focusedText).toBe('older');
    await rig.host.call('type_text', { text: 'hello', replace: true });
    expect(rig.device.focusedText).toBe('hello');
  });

  test.each(['invalidemail.fr', 'veryveryveryveryveryverylong@email.com'])(
    'clears all of %s from its middle',
    async (held) => {
      rig.device.setText(held);
      for (let step = 0; step < 7; step++) rig.device.key('left');
      await rig.act('clear');
      expect(rig.device.focusedText).toBe('');
      await type('valid@email.fr');
      expect(rig.device.focusedText).toBe('valid@email.fr');
    },
  );

  test.each([
    '999感冒灵',
    'Wünderbar',
    '打开遮阳帘',
    'Hi: Thu, thanks!',
    `"it's" 100%s $(reboot) \`x\` \\ & 👨‍👩‍👧 مرحبا`,
  ])('%s arrives exactly, past the keyboard and with the clipboard left alone', async (text) => {
    await type(text);
    expect(rig.device.focusedText).toBe(text);
    expect(rig.device.log.at(-1)).toEqual({ type: 'setText', text });
    expect([rig.device.clipboard, ...rig.ran('ime'), ...rig.ran('input')]).toEqual(['']);
  });

  test('any printable text arrives exactly', async () => {
    const printable = fc.string({ unit: 'grapheme', minLength: 1 });
    const property = fc.asyncProperty(printable, printable, async (first, second) => {
      await rig.act('clear');
      await type(first);
      await type(second);
      expect(rig.device.focusedText).toBe(first + second);
    });
    await fc.assert(property, { seed: 6, numRuns: 25 });
  });

  test('a keyboard that would take keys as its own is bypassed even when keystrokes are asked for', async () => {
    rig.sim.faults.swapsKeys = true;
    await rig.act('text', { text: 'a1 France', delayMs: 30, keystrokes: true });
    expect(rig.device.focusedText).toBe('a1 France');
  });

  test('swapped characters are reported and not typed again', async () => {
    rig.sim.faults.swapsKeys = true;
    rig.reader.faults.keysOnly = true;
    await expect(type('France')).rejects.toThrow('The field holds "Farnce" and not "France"');
    expect(rig.device.focusedText).toBe('Farnce');
  });

  test('a field may space a number in its own way, but not change it', async () => {
    rig.reader.faults.filter = (text) => text.replace(/^(\d{3})(\d{4})\d*$/, '($1) $2');
    await type('5550100');
    await rig.act('clear');
    await expect(type('55501009')).rejects.toThrow('"(555) 0100" and not "55501009"');
  });

  test('a backspace and a CRLF are keys, in their places', async () => {
    await rig.tree();
    rig.reader.requests.length = 0;
    await type('né\bo\r\n');
    expect(rig.reader.requests.map(({ text, code }) => text ?? code)).toEqual(['né', 67, 'o', 66]);
  });

  test('text that cannot arrive is refused before any of it is sent', async () => {
    await expect(type('ok\u0007')).rejects.toMatchObject({ name: 'BadArgument' });
    await expect(type('ok\ud83d')).rejects.toThrow('half of an emoji');
    rig.reader.faults.keysOnly = true;
    await expect(type('ok 感')).rejects.toThrow('Nothing was typed');
    await rig.restart({ PHONE_HARNESS_ANDROID_READER: '0' });
    await expect(type('ok 感')).rejects.toThrow('Nothing was typed');
    expect(rig.device.focusedText).toBe('');
  });

  test('replace leaves the field alone when its text would be refused', async () => {
    await rig.host.call('type_text', { text: 'café' });
    await expect(rig.host.call('type_text', { text: 'a\u0007', replace: true })).rejects.toThrow('Nothing was typed');
    expect(rig.device.focusedText).toBe('café');
  });

  test('a field that takes keys only is cleared with keys', async () => {
    rig.device.setText('old');
    rig.reader.faults.keysOnly = true;
    await rig.act('clear');
    expect(rig.device.focusedText).toBe('');
    await rig.act('tap', pointOf(rig.device, 'Message'));
    expect(rig.phone.revision()).toBeDefined();
  });
});
