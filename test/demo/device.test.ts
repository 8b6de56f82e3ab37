import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contactNames } from '../../app/phones/demo/apps/contacts.ts';
import { DemoDevice } from '../../app/phones/demo/device.ts';
import { demoPhone } from '../../app/phones/demo/phone.ts';
import { areaOf, centreOf } from '../../app/screen/model.ts';
import { labels, pointOf, touch } from './by-hand.ts';

const now = () => new Date(2026, 0, 5, 9, 41);

function opened(app, options = {}) {
  const device = new DemoDevice({ animationMs: 0, blink: false, now, ...options });
  device.launch(app);
  return device;
}

function composing(options = {}) {
  const device = opened('Messages', options);
  touch(device, 'Sam', 'Message');
  return device;
}

describe('apps', () => {
  test('first matches lead from Messages to a delivered message', () => {
    const device = composing();
    device.type('On my way');
    expect(labels(device)).not.toContain('Delivered');
    touch(device, 'Send');
    expect(device.state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
    expect(labels(device)).toContain('Delivered');
  });

  test('a note is deleted only once the dialog is confirmed', () => {
    const device = opened('Notes');
    touch(device, 'Groceries', 'Delete');
    expect(labels(device)).toEqual(['Delete this note?', 'This cannot be undone.', 'Cancel', 'Delete']);
    touch(device, 'Cancel');
    expect(device.state.notes).toHaveLength(3);
    touch(device, 'Delete');
    const { x, y } = centreOf(device.elements().at(-1).rect);
    device.tap(x, y);
    expect(device.state.notes.map(({ title }) => title)).toEqual(['Trip ideas', 'Books to read']);
  });

  test('the shop takes an order', () => {
    const device = opened('Shop');
    touch(device, 'Desk lamp', 'Add to cart', 'Checkout', 'Place order');
    expect(device.state).toMatchObject({ orders: [{ items: ['Desk lamp'], total: 34 }], cart: [] });
  });

  test('a switch changes the state and the tree', () => {
    const device = opened('Settings');
    touch(device, 'Connected devices', 'Bluetooth');
    expect(device.state.switches.Bluetooth).toBe(true);
    expect(device.elements().find(({ className }) => className.endsWith('Switch')).checked).toBe(true);
  });

  test('a password shows as dots and signs in with a code', () => {
    const device = opened('Account');
    touch(device, 'Email');
    device.type('me@example.com');
    device.key('tab');
    device.type('hunter2');
    expect(device.elements().find(({ focused }) => focused)).toMatchObject({ password: true, text: '•••••••' });
    device.key('enter');
    touch(device, 'Verification code');
    device.type('482913\n');
    expect(device.state.signedInAs).toBe('me@example.com');
  });

  test('the contact list loads its 500 rows in batches, and some rows read the same', () => {
    const device = opened('Contacts');
    const toEnd = () => device.scroll(540, 1200, 0, -1e6);
    toEnd();
    expect(labels(device)).toContain(contactNames[99]);
    for (let batch = 0; batch < 4; batch++) toEnd();
    expect(labels(device).at(-1)).toBe('Zoe Weber');
    expect([contactNames.length, new Set(contactNames).size]).toEqual([500, 496]);
  });

  test.each(['Photos', 'Sketch'])('%s has no text in its tree', (app) => {
    expect(labels(opened(app))).toEqual([]);
  });

  test('an app comes back as it was left unless it is started afresh', () => {
    const device = composing();
    device.key('home');
    device.launch('messages');
    expect(device.page).toBe('conversation');
    device.launch('messages', { fresh: true });
    expect(device.page).toBe('inbox');
    expect(() => device.launch('Fax')).toThrow(/no installed app matches 'Fax'.*Messages/);
  });

  test("the launcher's search opens its first result", () => {
    const device = opened('Notes');
    device.key('search');
    device.type('sett\n');
    expect(device.currentApp).toBe('com.android.settings');
  });
});

describe('touch', () => {
  const top = (device, name) => pointOf(device, name).y;

  test('a finger that rests before it lifts moves the list exactly as far as itself', () => {
    const device = opened('Contacts');
    const before = top(device, 'Aaron Ito');
    device.touch('down', 540, 1800, { at: 0 });
    device.touch('move', 540, 1200, { at: 50 });
    expect(device.fingersDown).toBe(1);
    device.touch('up', 540, 1200, { at: 300 });
    expect([before - top(device, 'Aaron Ito'), device.fingersDown]).toEqual([600, 0]);
  });

  test('a quick swipe flings on after the finger lifts', async () => {
    const device = opened('Contacts', { animationMs: 40 });
    device.swipe({ x: 540, y: 1800 }, { x: 540, y: 1200 }, 100);
    expect(labels(device)).toContain('Aaron Ito');
    await device.idle();
    expect(labels(device)).not.toContain('Aaron Ito');
    expect(device.log.at(-1)).toMatchObject({ type: 'swipe', fling: true });
  });

  test('a long press, a double tap and a pinch are told apart', () => {
    const device = opened('Notes');
    const note = pointOf(device, 'Groceries');
    device.swipe(note, note, 600);
    expect(labels(device)).toContain('Delete this note?');
    device.launch('Photos');
    for (const phase of ['down', 'up', 'down', 'up']) device.touch(phase, 540, 400, { at: 0 });
    expect(device.state.likedPhotos).toEqual([0]);
    device.launch('Sketch');
    device.touch('down', 440, 1000);
    device.touch('down', 640, 1000, { pointer: 1 });
    device.touch('move', 740, 1000, { pointer: 1 });
    device.touch('up', 340, 1000);
    device.touch('up', 740, 1000, { pointer: 1 });
    expect(device.state.sketch).toMatchObject({ zoom: expect.closeTo(2), strokes: [] });
  });

  test('an aborted gesture lifts the finger and presses nothing', async () => {
    const device = opened('Notes');
    const stop = new AbortController();
    const press = { type: 'longPress', ...pointOf(device, 'Groceries'), durationMs: 60_000 };
    const pressing = demoPhone(device, { id: 'demo' }).hands.longPress(press, stop.signal);
    expect(device.fingersDown).toBe(1);
    stop.abort(new Error('stopped'));
    await expect(pressing).rejects.toThrow('stopped');
    expect([device.fingersDown, device.page, device.log.at(-1).type]).toEqual([0, 'notes', 'launch']);
  });

  test('a locked phone shows no app until it is swiped open', () => {
    const device = opened('Notes');
    device.key('power');
    expect([device.awake, device.locked, device.currentApp]).toEqual([false, true, 'com.android.systemui']);
    device.key('wakeup');
    device.swipe({ x: 540, y: 2000 }, { x: 540, y: 800 }, 200);
    expect([device.locked, device.page]).toEqual([false, 'notes']);
  });

  test('any input leaves a tree that lies on the screen', () => {
    const point = fc.record({ x: fc.nat(1079), y: fc.nat(1079).map((y) => y * 2.2) });
    const inputs = fc.oneof(
      { weight: 6, arbitrary: point.map((at) => (device) => device.tap(at.x, at.y)) },
      fc.tuple(point, point, fc.nat(900)).map((swipe) => (device) => device.swipe(...swipe)),
      fc.string({ unit: 'binary' }).map((text) => (device) => device.type(text)),
      fc.constantFrom('back', 'enter', 'tab', 'recents', 'left', 'ctrl+a').map((key) => (device) => device.key(key)),
      fc.constantFrom('portrait', 'landscape_left').map((to) => (device) => device.rotate(to)),
    );
    const apps = fc.constantFrom(...new DemoDevice().apps.map(({ id }) => id));
    fc.assert(
      fc.property(apps, fc.array(inputs, { minLength: 20, maxLength: 40 }), (app, steps) => {
        const device = opened(app);
        for (const step of steps) step(device);
        for (const { rect } of device.elements()) {
          expect(rect.left >= 0 && rect.top >= 0 && rect.right <= device.width && rect.bottom <= device.height).toBe(
            true,
          );
        }
        expect(areaOf(device.tree().rect)).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('typing', () => {
  test("the keyboard's keys type, and are not in the tree", () => {
    const device = composing();
    for (const key of ['shift', 'H', 'i', 'x', 'backspace', 'symbols', '!']) {
      const { x, y } = centreOf(device.keyRect(key));
      device.tap(x, y);
    }
    expect(device.focusedText).toBe('Hi!');
    expect(device.elements().filter(({ rect }) => rect.top >= device.keyboard.top)).toEqual([]);
  });

  test('Back puts the keyboard away before it leaves the page', () => {
    const device = composing();
    device.key('back');
    expect([device.keyboard, device.page]).toEqual([null, 'conversation']);
    expect(composing({ keyboard: false }).keyboard).toBeNull();
  });

  test('the caret moves and erases by whole characters', () => {
    const device = composing();
    device.type('a👨‍👩‍👧é你');
    for (const key of ['left', 'left', 'backspace', 'b', 'forwarddelete']) device.key(key);
    expect(device.focusedText).toBe('ab你');
  });

  test('select all, cut and paste go through the clipboard', () => {
    const device = composing();
    device.type('twice');
    for (const key of ['cmd+a', 'cmd+x', 'paste', 'ctrl+v']) device.key(key);
    expect([device.focusedText, device.clipboard]).toEqual(['twicetwice', 'twice']);
    expect(device.key('constructor')).toBe(false);
  });
});

describe('pixels', () => {
  test('a picture is kept until the screen changes', async () => {
    const device = opened('Notes');
    const first = await device.render(0.25);
    expect([first.width, first.height, first.rgba().length]).toEqual([270, 600, 270 * 600 * 4]);
    expect((await first.png()).subarray(1, 4).toString()).toBe('PNG');
    expect(await device.render(0.25)).toBe(first);
    touch(device, 'Groceries');
    expect((await device.render(0.25)).rgba().equals(first.rgba())).toBe(false);
  });

  test('the clock changes the pixels and not the tree', async () => {
    let minute = 1;
    const device = opened('Home', { now: () => new Date(2026, 0, 5, 9, minute) });
    const [picture, tree, revision] = [await device.render(0.25), device.tree(), device.revision];
    minute++;
    expect((await device.render(0.25)).rgba().equals(picture.rgba())).toBe(false);
    expect([device.tree(), device.revision]).toEqual([tree, revision]);
  });

  test('the tree shows a new page while the pixels are still on their way', async () => {
    const [slow, instant] = [opened('Notes', { animationMs: 60_000 }), opened('Notes')];
    expect([slow.tree(), slow.busy]).toEqual([instant.tree(), true]);
    expect((await slow.render(0.25)).rgba().equals((await instant.render(0.25)).rgba())).toBe(false);
    slow.reset();
    expect([slow.busy, slow.page]).toEqual([false, 'home']);
  });
});
