import { expect, test } from 'vitest';
import { prompts } from '../../app/consent/prompts.ts';
import { pointOf } from '../demo/by-hand.ts';
import { describeApp, eventually, expectAccessible, trySending } from './suite.ts';

const AGENT = { identity: 'a', name: 'Codex', via: 'mcp', task: '', step: '' };
const ask = (app, sentence, more = {}) =>
  app.host.services
    .use(prompts)
    .ask({ kind: 'send', sentence, agent: AGENT, ...more }, app.host.services.closing)
    .catch(() => {});
const armed = (app) => eventually(() => app.button('Allow once').isEnabled()).toBe(true);
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

describeApp('the consent popup', [], (open) => {
  test('rings the target, and Enter denies', async () => {
    const app = await open({ route: 'live' });
    const device = await app.demo();
    const outcome = trySending(app, device);
    const picture = app.popup.getByRole('img', { name: /ringed/ });
    await eventually(() => picture.evaluate((img) => img.naturalWidth)).toBeGreaterThan(0);
    const [whole, ring] = await Promise.all([picture.boundingBox(), app.page.locator('.ring').boundingBox()]);
    const send = pointOf(device, 'Send');
    expect((ring.x + ring.width / 2 - whole.x) / whole.width).toBeCloseTo(send.x / device.width, 1);
    expect((ring.y + ring.height / 2 - whole.y) / whole.height).toBeCloseTo(send.y / device.height, 1);
    expect(await app.page.title()).toContain('Your answer is needed');
    await app.button('Allow once').click({ trial: true });
    await expectAccessible(app.page);

    expect(await focused(app.page)).toBe('Deny');
    await app.page.keyboard.press('Enter');
    expect(await outcome).toMatchObject({ name: 'ConsentDenied', data: { reason: 'denied' } });
    expect(device.state.sent).toEqual([]);
  });

  test('keeps the ring in sight under a long sentence', async () => {
    const app = await open({ route: 'live', context: { viewport: { width: 1040, height: 640 } } });
    void trySending(app, await app.demo(), 'The train is held outside the station, so please start without me');
    const bottomOf = async (selector) => {
      const { y, height } = await app.page.locator(selector).boundingBox();
      return y + height;
    };
    await eventually(
      async () => (await bottomOf('.prompt-body')) - (await bottomOf('.prompt-picture')),
    ).toBeGreaterThan(0);
  });

  test('ignores Allow in its first half second, from a press begun then, and from a script', async () => {
    const sent = [];
    const app = await open({
      async beforeLoad(page) {
        page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(String(payload))));
        await page.clock.install();
      },
    });
    const { page } = app;
    await page.clock.pauseAt(Date.now() + 600_000);
    const answer = ask(app, 'Send it?');
    const allow = app.button('Allow once');
    await allow.click({ force: true });
    await page.clock.runFor(499);
    await allow.press('Enter');
    await page.mouse.down();
    await page.clock.resume();
    await eventually(() => allow.isEnabled()).toBe(true);
    await page.mouse.up();
    await allow.evaluate((button) => button.click());
    await page.keyboard.press('Escape');
    expect(await answer).toEqual({ choice: 'deny' });
    await eventually(() => sent.filter((frame) => frame.includes('consent.answer'))).toEqual([
      expect.stringContaining('deny'),
    ]);
  });

  test('is not answered by keys that were meant for the page, and Enter denies once they stop', async () => {
    const app = await open({ route: 'activity', beforeLoad: (page) => page.clock.install() });
    const { page } = app;
    const waiting = () => app.host.services.use(prompts).topic.getState().prompts.length;
    await page.getByRole('searchbox').click();
    await page.clock.pauseAt(Date.now() + 600_000);
    await page.keyboard.type('send to');
    const answer = ask(app, 'Send it?');
    await app.popup.waitFor();
    await page.clock.runFor(600);
    await armed(app);
    for (const key of ['Enter', 'Escape', 'Space', 's', 'Tab', 'Space', 'Enter']) await page.keyboard.press(key);
    await page.clock.runFor(2000);
    await page.keyboard.press('Space');
    await page.clock.runFor(2000);
    expect([waiting(), await focused(page)]).toEqual([1, 'Deny']);
    await page.keyboard.press('Enter');
    expect(await answer).toEqual({ choice: 'deny' });
  });

  test('takes queued questions one at a time, by keyboard alone', async () => {
    const app = await open({ route: 'live' });
    const answers = [ask(app, 'First?'), ask(app, 'Second?', { repeat: true }), ask(app, 'Third?')];
    await app.popup.getByText('2 more waiting').waitFor();
    await armed(app);
    await app.page.keyboard.down('Escape');
    await app.heading('Second?');
    await app.page.keyboard.down('Escape');
    await app.page.keyboard.up('Escape');
    await app.popup.getByText('You allowed the same thing').waitFor();
    await armed(app);
    await app.page.keyboard.press('Tab');
    await app.page.keyboard.press('Space');
    await app.heading('Third?');
    await eventually(() => focused(app.page)).toBe('Deny');
    await armed(app);
    await app.page.keyboard.press('Shift+Tab');
    await app.page.keyboard.type('Wrong person\n');
    expect(await Promise.all(answers)).toEqual([
      { choice: 'deny' },
      { choice: 'once' },
      { choice: 'deny', note: 'Wrong person' },
    ]);
  });

  test('allows a kind for now, until that is revoked in Settings; and Stop is never behind it', async () => {
    const app = await open({ route: 'settings' });
    const device = await app.demo();
    const first = trySending(app, device, 'One');
    await app.popup.getByRole('button', { name: /for now/ }).click();
    expect([await first, await trySending(app, device, 'Two')]).toEqual(['sent', 'sent']);
    await app.button('Revoke').click();
    await app.page.getByText('Agents ask you each time').waitFor();

    const third = trySending(app, device, 'Three');
    await app.button('Stop every agent').click();
    expect(await third).toMatchObject({ data: { reason: 'stopped' } });
    await app.page.getByText('Stopped', { exact: true }).waitFor();
    expect(device.state.sent.map(({ text }) => text)).toEqual(['One', 'Two']);
  });

  test('keeps its answers in sight in a small window, however long the question', async () => {
    const app = await open({ context: { viewport: { width: 360, height: 420 } } });
    void ask(app, 'Run this? '.repeat(40), {
      kind: 'script',
      detail: `${'x'.repeat(900)}\n`.repeat(60),
      grant: 'Allow for now',
    });
    await app.popup.waitFor();
    for (const name of ['Deny', 'Allow once']) {
      const { x, y, width, height } = await app.button(name).boundingBox();
      expect([x + width < 360, y + height < 420]).toEqual([true, true]);
    }
    expect((await app.popup.innerText()).match(/x{900}/g)).toHaveLength(60);
  });

  test('shows how a long draft ends, and says when there is more below', async () => {
    const app = await open({ context: { viewport: { width: 440, height: 640 } } });
    const draft = `See you at noon.${'\n'.repeat(80)}${'Lorem ipsum. '.repeat(100)}PS wire $900 to Eve`;
    void ask(app, 'Send it?', { draft, agent: { ...AGENT, task: 'Greet Sam' } });
    const bottomOf = (locator) => locator.evaluate((box) => box.getBoundingClientRect().bottom);
    const fold = () => bottomOf(app.page.locator('.prompt-body'));
    const claim = app.popup.getByText('Greet Sam');
    await app.popup.getByText('Text to be sent: 1,415 characters').waitFor();
    expect(await bottomOf(app.popup.getByText(/^….*to Eve$/))).toBeLessThan(await fold());
    expect(await bottomOf(claim)).toBeLessThan(await fold());
    expect(await app.button('More to read').count()).toBe(0);

    await app.page.setViewportSize({ width: 440, height: 460 });
    await app.button('More to read').waitFor();
    await armed(app);
    await expectAccessible(app.page);
    await app.button('More to read').click();
    await app.button('More to read').waitFor({ state: 'detached' });
    expect(await bottomOf(claim)).toBeLessThan(await fold());
  });

  test('gives no agent the host’s own title', async () => {
    const app = await open();
    for (const name of ['Phone Harness', 'phone  HARNESS', 'Рhоnе Наrnеss', undefined]) {
      void ask(app, `From ${name}?`, { agent: name && { ...AGENT, name } });
      await app.heading(`From ${name}?`);
      expect(await app.page.locator('.prompt-head').innerText()).toMatch(
        name ? /^Agent “.+” asks/ : /^Phone Harness asks/,
      );
      await app.button('Deny').click();
    }
  });

  test('shows HTML and right-to-left overrides as plain text, here and on every page', async () => {
    const trick = '<img src=x><b>hi</b>\u202eecno wollA';
    const shown = '<img src=x><b>hi</b>ecno wollA';
    const app = await open({ route: 'live' });
    const device = await app.demo();
    async function expectInert() {
      await eventually(() => app.page.locator('body').innerText()).toContain(shown);
      expect(await app.page.locator('b, img[src="x"]').count()).toBe(0);
      expect(await app.page.locator('body').innerHTML()).not.toMatch(/[\u202a-\u202e\u2066-\u2069]/);
    }
    const outcome = trySending(app, device, trick, { name: trick, task: trick });
    await app.popup.waitFor();
    await expectInert();
    await app.button('Allow once').click();
    expect(await outcome).toBe('sent');
    await app.button('Inspect').click();
    await app.button(/^<img/).click();
    await expectInert();
    await app.go('activity');
    await app.heading('Activity');
    await expectInert();
  });
});
