import { describe, expect, test, vi } from 'vitest';
import { HarnessError } from '../../app/common/errors.ts';
import { contains } from '../../app/screen/model.ts';
import { blind, pointOf, touch } from '../demo/by-hand.ts';
import { attachOwner } from '../support/owner.ts';
import { expectDenied, failure, hosts } from './support.ts';

const start = hosts();

describe('asking', () => {
  test('the prompt shows our reading of the screen, and the claims as claims', async () => {
    const { device, draft, owner, session } = await start();
    await draft();
    const agent = session({ name: 'Helper' });
    agent.claim({ task: 'Only reading', step: 'Open the menu' });
    const tapping = agent.call('tap', pointOf(device, 'Send'));
    const prompt = await owner.nextPrompt();
    expect(prompt).toMatchObject({
      kind: 'send',
      sentence: 'Tap “Send” in Messages (Sam Rivera), to send “On my way”.',
      draft: 'On my way',
      agent: { name: 'Helper', task: 'Only reading', step: 'Open the menu' },
      grant: 'Allow sending and posting in Messages for now',
      repeat: false,
    });
    expect(contains(prompt.picture.ring, pointOf(device, 'Send'))).toBe(true);
    expect([...prompt.picture.jpeg.slice(0, 2)]).toEqual([0xff, 0xd8]);
    expect(device.state.sent).toEqual([]);
    await owner.answer('once');
    await tapping;
    expect(device.state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
  });

  test('the same message again is flagged as a repeat, and a denial carries the note', async () => {
    const { device, draft, owner, tap, log } = await start();
    await draft();
    await Promise.all([tap('Send'), owner.answer('once')]);
    await draft();
    const [error, prompt] = await Promise.all([
      expectDenied(tap('Send'), 'denied'),
      owner.answer('deny', 'Sent already'),
    ]);
    expect(prompt.repeat).toBe(true);
    expect(error.message).toMatch(/^Did not tap "Send" in Messages\. .* Their note: Sent already$/);
    expect(device.state.sent).toHaveLength(1);
    expect((await log({ verdict: 'ask' })).map(({ answer }) => answer)).toEqual(['deny', 'once']);
  });

  test('paying shows the total, and neither it nor deleting offers a grant', async () => {
    const { device, owner, tap } = await start();
    touch(device, 'Shop', 'Headphones', 'Buy now');
    const [, paying] = await Promise.all([failure(tap('Place order')), owner.answer('deny')]);
    expect(paying).toMatchObject({
      kind: 'pay',
      price: '$89.00',
      sentence: 'Tap “Place order” in Shop (Review), for $89.00.',
    });
    device.launch('Notes');
    touch(device, 'Groceries');
    const [, deleting] = await Promise.all([failure(tap('Delete')), owner.answer('deny')]);
    expect([deleting.kind, paying.grant, deleting.grant]).toEqual(['delete', undefined, undefined]);
  });

  test('only the consent window or the page can answer', async () => {
    const { host, draft, owner, tap } = await start();
    await draft();
    const tapping = expectDenied(tap('Send'), 'denied');
    const { id } = await owner.nextPrompt();
    for (const role of ['main', 'popover']) {
      const answering = attachOwner(host, role).command('consent.answer', { id, choice: 'once' });
      await expect(answering).rejects.toThrow('Only the consent window');
    }
    await attachOwner(host, 'consent').answer('deny');
    await tapping;
  });

  test('a caller that goes away takes its prompt with it, and a late Allow does nothing', async () => {
    const { device, draft, owner, session, log } = await start();
    await draft();
    const agent = session();
    const tapping = failure(agent.call('tap', pointOf(device, 'Send')));
    const { id } = await owner.nextPrompt();
    await agent.close();
    expect((await tapping).name).toBe('Cancelled');
    expect(await owner.command('consent.answer', { id, choice: 'once' })).toBe(false);
    expect((await owner.topic('consent.prompts')).prompts).toEqual([]);
    expect((await log())[0].answer).toBe('withdrawn');
    expect(device.state.sent).toEqual([]);
  });

  test('so does a command that is killed', async () => {
    const { device, draft, owner, cli } = await start();
    await draft();
    const running = cli([], { stdin: '// task: send\nawait tapUi("Send")' });
    await owner.nextPrompt();
    running.child.kill('SIGKILL');
    await owner.topic('consent.prompts', ({ prompts }) => prompts.length === 0);
    expect(device.state.sent).toEqual([]);
  });

  test('a screen that cannot be read is asked about, with no picture if there is none', async () => {
    const { phone, owner, call } = await start();
    phone.tree = () => Promise.reject(new HarnessError('TreeUnavailable', 'No tree.'));
    phone.capture = () => Promise.reject(new HarnessError('PhoneError', 'Screenshots are forbidden.'));
    const [, prompt] = await Promise.all([call('tap', { x: 5, y: 900 }), owner.answer('once')]);
    expect(prompt).toMatchObject({ kind: 'unknown', sentence: 'Tap; the screen cannot be read.', picture: undefined });
  });

  test('navigating and launching read nothing, and scrolling reads a page once', async () => {
    const { phone, call } = await start();
    const tree = vi.spyOn(phone, 'tree');
    await call('send', { op: 'apps.launch', kw: { name: 'Contacts' } });
    expect(tree).not.toHaveBeenCalled();
    await call('scroll');
    tree.mockClear();
    await call('swipe', { direction: 'up' });
    await call('back');
    await call('home');
    expect(tree).not.toHaveBeenCalled();
  });
});

describe('looking again after an approval', () => {
  const changes = {
    draft: (device) => device.type(' to resign'),
    recipient(device) {
      device.launch('Messages', { fresh: true });
      touch(device, 'Priya', 'Message');
      device.type('On my way');
    },
    app: (device) => device.launch('Notes'),
    dialog: (device) => device.interrupt({ title: 'Low battery', body: '5% left', buttons: [{ text: 'OK' }] }),
  };
  test.each(Object.keys(changes))('another %s voids it', async (what) => {
    const { device, draft, owner, tap, log } = await start();
    await draft();
    const tapping = expectDenied(tap('Send'), 'screen-changed');
    await owner.nextPrompt();
    changes[what](device);
    await owner.answer('once');
    await tapping;
    expect(device.state.sent).toEqual([]);
    expect((await log())[0].answer).toBe('screen-changed');
  });

  test('another price voids it', async () => {
    const { device, owner, tap } = await start();
    touch(device, 'Shop', 'Headphones', 'Buy now');
    const tapping = expectDenied(tap('Place order'), 'screen-changed');
    await owner.nextPrompt();
    device.update((state) => state.cart.push('Speaker'));
    await owner.answer('once');
    await tapping;
    expect(device.state.orders).toEqual([]);
  });

  test('a phone locked meanwhile is refused', async () => {
    const { device, draft, owner, tap } = await start();
    await draft();
    const tapping = expectDenied(tap('Send'), 'refused');
    await owner.nextPrompt();
    device.lock();
    await owner.answer('once');
    expect((await tapping).message).toContain('locked');
  });

  test('a blinking caret on OCR alone does not', async () => {
    const { device, phone, draft, owner, tap } = await start({ device: { blink: true, keyboard: false } });
    blind(phone);
    owner.answerAll('once');
    for (const text of ['On my way', 'See you']) {
      await draft(text);
      await tap('Send');
    }
    expect(device.state.sent).toHaveLength(2);
  });

  test('a message that arrives meanwhile does not', async () => {
    const { device, draft, owner, tap } = await start();
    await draft();
    const tapping = tap('Send');
    await owner.nextPrompt();
    device.update((state) => state.conversations[0].messages.push({ mine: false, text: 'Hello?' }));
    await owner.answer('once');
    await tapping;
    expect(device.state.sent).toHaveLength(1);
  });
});

describe('standing grants', () => {
  async function granted() {
    const host = await start();
    await host.draft();
    await Promise.all([host.tap('Send'), host.owner.answer('grant')]);
    await host.draft('Again');
    return host;
  }

  test('one covers that kind in that app, by any route, for that agent alone', async () => {
    const { device, call, owner, tap, session, draft, log } = await granted();
    await call('press', { combo: 'enter' });
    expect(device.state.sent).toHaveLength(2);
    expect((await log())[0].answer).toBe('standing-grant');
    const asked = owner.answerAll('deny');
    await expectDenied(tap('Call'), 'denied');
    await draft();
    await expectDenied(session({ name: 'Test agent' }).call('tap', pointOf(device, 'Send')), 'denied');
    expect(asked.map(({ kind }) => kind).slice(0, 1)).toEqual(['call']);
  });

  test('it is listed, and revoking it brings the prompt back', async () => {
    const { owner, tap } = await granted();
    const { grants } = await owner.topic('consent.grants');
    expect(grants).toMatchObject([{ label: 'Sending and posting in Messages on Demo phone', agentName: 'Test agent' }]);
    await owner.command('consent.revoke', { id: grants[0].id });
    await Promise.all([expectDenied(tap('Send'), 'denied'), owner.answer('deny')]);
  });

  test('Stop ends it', async () => {
    const { owner } = await granted();
    await owner.command('consent.stop');
    expect((await owner.topic('consent.grants')).grants).toEqual([]);
  });
});

describe('secrets', () => {
  test('nothing goes into a password or code field, by text, key, paste or the keyboard', async () => {
    const { device, call } = await start();
    device.launch('Account');
    touch(device, 'Email');
    await call('type_text', { text: 'robin@example.com' });
    await expectDenied(call('type_text', { text: '\thunter2' }), 'refused');
    await call('set_clipboard', { text: 'hunter2' });
    for (const field of ['Password', 'Verification code']) {
      touch(device, field);
      const { left, top } = device.keyRect('h') ?? device.keyRect('1');
      await expectDenied(call('type_text', { text: 'hunter2' }), 'refused');
      await expectDenied(call('press', { combo: 'h' }), 'refused');
      await expectDenied(call('press', { combo: 'ctrl+v' }), 'refused');
      await expectDenied(call('tap', { x: left + 10, y: top + 10 }), 'refused');
      expect(device.focusedText).toBe('');
      device.type('482913');
      expect(JSON.stringify(await call('ui'))).not.toContain('482913');
      device.key('enter');
    }
  });

  test('a mask is never typed', async () => {
    const { call, draft } = await start();
    await draft();
    await expectDenied(call('type_text', { text: 'Write to [masked email]' }), 'refused');
    await expectDenied(call('set_clipboard', { text: '[masked card]' }), 'refused');
  });

  test('card numbers never reach the agent, and contacts do not if the owner says so', async () => {
    const { device, call, owner } = await start();
    device.clipboard = '4111 1111 1111 1111, lee@example.com, +44 7700 900123';
    owner.answerAll('once');
    expect(await call('get_clipboard')).toBe('[masked card], lee@example.com, +44 7700 900123');
    await owner.command('consent.setPolicy', { maskContacts: true });
    expect(await call('get_clipboard')).toBe('[masked card], [masked email], [masked phone]');
  });
});
