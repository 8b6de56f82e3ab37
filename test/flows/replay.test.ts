import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { touch } from '../demo/by-hand.ts';
import { startTestHost } from '../support/host.ts';
import { CHANGES, mapViews, redesign } from './redesign.ts';
import { bench, TASKS } from './trial.ts';

let host: Awaited<ReturnType<typeof startTestHost>>;
const recorded = {};
let phones = 0;

const relabel = (labels) => (page) => mapViews(page, (view) => ({ ...view, text: labels[view.text] ?? view.text }));
const stopped = (pattern) => ({ name: 'ReplayError', message: expect.stringMatching(pattern) });
const tapped = (phone) => phone.taps().map(({ target }) => target);

async function freshPhone(restyle) {
  const phone = await bench(host, `phone-${++phones}`);
  phone.reset(restyle);
  return phone;
}

beforeAll(async () => {
  host = await startTestHost();
  host.owner.answerAll('once');
  await Promise.all(
    Object.keys(TASKS).map(async (task) =>
      Object.assign(recorded, { [task]: await (await freshPhone()).record(task) }),
    ),
  );
});
afterAll(() => host.close());

describe.concurrent('replay', () => {
  test.each(Object.keys(TASKS))('"%s" replays on an unchanged phone with nothing to heal', async (task) => {
    const phone = await freshPhone();
    expect(await phone.replay(recorded[task].path, { self_heal: false })).toMatchObject({ name: task, healed: [] });
    expect(phone.device.state).toEqual(recorded[task].ending.state);
  });

  test.each(CHANGES)('an order is placed on an app that is %s', async (change) => {
    const outcome = await (await freshPhone()).trial(recorded.order, redesign(7, change));
    expect(outcome).toMatchObject({ succeeded: true, wrong: [], error: undefined });
  });

  test('rewording is accepted only with self-heal, and is reported', async () => {
    const phone = await freshPhone(relabel({ Display: 'Display & brightness' }));
    const { path } = recorded['dark theme'];
    await expect(phone.replay(path, { self_heal: false, timeout: 0 })).rejects.toMatchObject({
      ...stopped(/step 2 of 3 \(Tap 'Display'\): 'Display' is not there.*'Display & brightness'.*--self-heal/),
      data: { step: 2, done: ['Open Settings'] },
    });
    expect((await phone.replay(path)).healed).toEqual(["Step 2: took 'Display & brightness' for 'Display'"]);
  });

  test('a second run starts the app afresh, and leaves a switch that is already right', async () => {
    const phone = await freshPhone();
    await phone.replay(recorded['dark theme'].path);
    expect((await phone.replay(recorded['dark theme'].path)).healed).toEqual([expect.stringMatching(/afresh/)]);
    expect(phone.device.state.switches['Dark theme']).toBe(true);
  });

  test('it waits for a page that is slow to come', async () => {
    let ready = false;
    const phone = await freshPhone((page) => mapViews(page, (view) => (view.id === 'note' && !ready ? {} : view)));
    const replaying = phone.replay(recorded['delete note'].path, { self_heal: false, timeout: 50 });
    await expect.poll(() => phone.device.page, { timeout: 30_000 }).toBe('notes');
    ready = true;
    phone.device.update(() => {});
    await replaying;
    expect(phone.device.state.notes).toHaveLength(2);
  });

  test("a row's own button is found by its row", async () => {
    const inCart = async (...items) => {
      const phone = await freshPhone();
      phone.device.update((state) => state.cart.push(...items));
      return phone;
    };
    const steps = [
      ['open_app', { name: 'Shop' }],
      ['tap_text', { query: 'Cart' }],
      ['tap_text', { query: 'Remove', index: 1 }],
    ];
    const { path } = await (await inCart('Speaker', 'Backpack')).record('remove', steps);
    const [reordered, without] = [await inCart('Backpack', 'Desk lamp', 'Speaker'), await inCart('Speaker')];
    await reordered.replay(path);
    await expect(without.replay(path)).rejects.toMatchObject(stopped(/'Remove' beside 'Backpack' is not there/));
    expect([reordered.device.state.cart, without.device.state.cart]).toEqual([['Desk lamp', 'Speaker'], ['Speaker']]);
  });

  test('scrolls, swipes and long presses replay', async () => {
    const at = { x: 540, y: 760 };
    const steps = [
      ['open_app', { name: 'Contacts' }],
      ['scroll', { amount: 0.5 }],
      ['scroll', { amount: 0.5 }],
      ['tap_text', { query: 'Bella Baker' }],
      ['open_app', { name: 'Messages' }],
      ['swipe', { direction: 'left', at }],
      ['long_press', at],
    ];
    const { path, ending } = await (await freshPhone()).record('gestures', steps);
    expect(ending.state.conversations.map(({ name }) => name)).not.toContain('Priya Nair');
    const phone = await freshPhone();
    phone.device.update((state) => state.conversations.reverse());
    await phone.replay(path, { self_heal: false });
    expect(phone.device.state.conversations).toEqual(ending.state.conversations.toReversed());
    expect([tapped(phone), phone.device.log.at(-1).target]).toEqual([['Bella Baker'], 'Mum']);
  });
});

describe.concurrent('it stops rather than guess', () => {
  test.each(['Sam Rivers', 'Sam Rivera Jr', 'Sam', 'Sam Rivera & Priya', 'Sam Riveras'])(
    '%s is not Sam Rivera',
    async (name) => {
      const phone = await freshPhone(relabel({ 'Sam Rivera': name }));
      await expect(phone.replay(recorded.message.path)).rejects.toMatchObject(stopped(/'Sam Rivera' is not there/));
      expect(tapped(phone)).toEqual([]);
    },
  );

  test.each(['Remove from cart', 'Added', 'Sold out', 'In cart', 'Notify me'])(
    '"%s" is not "Add to cart"',
    async (label) => {
      const phone = await freshPhone(relabel({ 'Add to cart': label }));
      await expect(phone.replay(recorded.order.path)).rejects.toMatchObject(stopped(/'Add to cart' is not there/));
      expect(tapped(phone)).toEqual(['Backpack']);
    },
  );

  test('two rows of one name are not chosen between', async () => {
    const phone = await freshPhone(relabel({ Mum: 'Sam Rivera' }));
    await expect(phone.replay(recorded.message.path)).rejects.toMatchObject(stopped(/2 controls fit 'Sam Rivera'/));
  });

  test('a dialog that asks something else is not answered', async () => {
    const phone = await freshPhone(relabel({ 'Delete this note?': 'Delete all notes?' }));
    await expect(phone.replay(recorded['delete note'].path)).rejects.toMatchObject(stopped(/Delete all notes/));
    expect(phone.device.state.notes).toHaveLength(3);
  });

  test('a new question with no way to put it off is left to the person', async () => {
    const phone = await freshPhone();
    const question = { title: 'New terms', body: 'Do you agree?', buttons: [{ text: 'Cancel' }, { text: 'OK' }] };
    phone.device.on('input', ({ target }) => target === 'Backpack' && phone.device.interrupt(question));
    await expect(phone.replay(recorded.order.path)).rejects.toMatchObject(stopped(/New terms/));
    expect(tapped(phone)).toEqual(['Backpack']);
  });

  test("a flow that began in one person's conversation does not write in another's", async () => {
    const [sams, priyas] = [await freshPhone(), await freshPhone()];
    touch(sams.device, 'Messages', 'Sam');
    touch(priyas.device, 'Messages', 'Priya');
    const { path } = await sams.record('reply', TASKS.message.slice(2));
    await expect(priyas.replay(path)).rejects.toMatchObject(stopped(/the page 'Sam Rivera'/));
    expect(priyas.device.state.sent).toEqual([]);
  });

  test('a draft that was already there is not sent along', async () => {
    const phone = await freshPhone();
    phone.device.on('input', ({ target }) => target === 'Message' && phone.device.setText('private draft '));
    await expect(phone.replay(recorded.message.path)).rejects.toMatchObject(stopped(/already holds text/));
    expect(phone.device.state.sent).toEqual([]);
  });
});

test('the gate applies, whatever a trace says', async () => {
  const alone = await startTestHost();
  try {
    const { path } = recorded.message;
    const phone = await bench(alone, 'alone');
    const denial = { name: 'ConsentDenied', data: { reason: 'nobody-attached', step: 5 } };
    await expect(phone.replay(path)).rejects.toMatchObject(denial);
    expect(phone.device.state.sent).toEqual([]);
  } finally {
    await alone.close();
  }
});

test('when one of two like controls has gone, the other is not taken for it', async () => {
  const showing = (ids) => (page) =>
    page.id === 'workspace' ? { children: ids.map((id) => ({ id, text: 'Home', h: 60, onTap() {} })) } : page;
  for (const ids of [
    ['tab', 'tab'],
    ['channel_tab', 'app_tab'],
  ]) {
    const { path } = await (await freshPhone(showing(ids))).record('twin', [['tap_text', { query: 'Home', index: 1 }]]);
    const [same, changed] = [await freshPhone(showing(ids)), await freshPhone(showing(ids.slice(0, 1)))];
    await same.replay(path);
    await expect(changed.replay(path, { timeout: 0 })).rejects.toMatchObject({ name: 'ReplayError' });
    expect([same.taps().map(({ y }) => y), changed.taps()]).toEqual([[378], []]);
  }
});
