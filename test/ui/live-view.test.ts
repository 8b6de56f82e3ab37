import { expect, onTestFinished, test, vi } from 'vitest';
import { controls } from '../../app/consent/services.ts';
import { phones } from '../../app/phones/phones.ts';
import { labels, pointOf, touch } from '../demo/by-hand.ts';
import { describeApp, eventually, expectAccessible, onPage } from './suite.ts';

const shapeOf = async (page) => {
  const { width, height } = await page.locator('.handset').boundingBox();
  return width / height;
};

async function openLive(open, options) {
  const app = await open({ route: 'live', ...options });
  const screen = app.page.getByRole('textbox', { name: 'Phone screen' });
  await screen.waitFor();
  const device = await app.demo();
  const at = (label) => onPage(app.page, device, pointOf(device, label));
  return { ...app, device, screen, at };
}

describeApp('the live view', [], (open) => {
  test('passes clicks, typing, the wheel and drags to the phone, and pauses agents meanwhile', async () => {
    const { page, device, at, button, host } = await openLive(open);
    await page.mouse.click(...(await at('Messages')));
    await eventually(() => labels(device)).toContain('Sam Rivera');
    await page.getByText('You have the phone.').waitFor();
    expect((await host.owner.topic('consent.controls')).touched).toEqual(['demo']);

    touch(device, 'Sam', 'Message');
    await page.keyboard.type('Hi Samm');
    await page.keyboard.press('Backspace');
    await page.keyboard.insertText(' 你好 🎉');
    await eventually(() => device.focusedText).toBe('Hi Sam 你好 🎉');

    await button('Home').click();
    await eventually(() => device.page).toBe('home');
    device.launch('Contacts');
    const [x, y] = await onPage(page, device, { x: 540, y: 1600 });
    const top = labels(device);
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, 300);
    await eventually(() => device.log.at(-1)).toMatchObject({
      type: 'scroll',
      dx: 0,
      dy: expect.toSatisfy((dy) => dy < 0),
    });
    expect(labels(device)).not.toEqual(top);
    await page.mouse.down();
    await page.mouse.move(x, y - 250, { steps: 4 });
    await page.mouse.up();
    await eventually(() => device.log.at(-1).type).toBe('swipe');
    expect(device.log.at(-1).to.y).toBeLessThan(1000);
  });

  test('fits a turned phone and a small window, and clicks still land', async () => {
    const { page, device, at } = await openLive(open, { context: { viewport: { width: 560, height: 480 } } });
    expect(await shapeOf(page)).toBeCloseTo(1080 / 2400, 1);
    device.launch('Messages');
    device.rotate('landscape_left');
    await eventually(() => shapeOf(page)).toBeCloseTo(2400 / 1080, 1);
    await page.mouse.click(...(await at('Sam')));
    await eventually(() => device.page).toBe('conversation');
    expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  });

  test('outlines the tree and what OCR reads, each on its own switch', async () => {
    const { page, device, button, at } = await openLive(open);
    device.launch('Settings');
    const covers = async (source) => {
      const [x, y] = await at('Accessibility');
      const boxes = await page
        .locator(`.box.${source}`)
        .evaluateAll((all) => all.map((box) => box.getBoundingClientRect().toJSON()));
      return boxes.some(({ left, top, bottom }) => left < x && top < y && y < bottom && bottom - top < 40);
    };
    await button('Controls').click();
    await eventually(() => covers('tree')).toBe(true);
    await button('Controls').click();
    await button('Text').click();
    await eventually(() => covers('pixels')).toBe(true);
    expect(await page.locator('.box.tree').count()).toBe(0);
  });

  test('inspects by hover and by search, and the copied call taps that element', async () => {
    const { page, device, button, at, host } = await openLive(open);
    await button('Inspect').click();
    await button(/^Notes/).waitFor();
    await page.mouse.click(...(await at('Notes')));
    await page.getByRole('region', { name: 'Element' }).getByText('Notes', { exact: true }).waitFor();
    expect(device.log).toEqual([]);

    await page.getByRole('searchbox').fill('conta');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.mouse.move(0, 0);
    await button('Copy the TypeScript call').click();
    await page.getByText('Copied').waitFor();
    await expectAccessible(page);
    const call = await page.evaluate(() => navigator.clipboard.readText());
    expect(await host.cli([], { stdin: `//\n${call}` })).toMatchObject({ code: 0 });
    expect(device.currentApp).toBe(device.findApp('Contacts').id);
  });

  test('shows the agent, its task and step, its tap, its steps, and who waits', async () => {
    const { page, device, at, host, button } = await openLive(open);
    const first = host.session({ name: 'Claude Code' });
    first.claim({ task: 'Read my notes', step: 'Open Notes' });
    const target = await at('Notes');
    await first.call('tap', pointOf(device, 'Notes'));
    await page.locator('.finger').waitFor();
    const finger = await page.locator('.finger').boundingBox();
    expect(Math.hypot(finger.x + finger.width / 2 - target[0], finger.y + finger.height / 2 - target[1])).toBeLessThan(
      2,
    );

    const second = host.session({ name: 'Codex' }).call('home', {});
    const agents = page.getByRole('region', { name: 'Agents on this phone' });
    await eventually(() => agents.innerText()).toMatch(/Claude Code.*Read my notes.*Open Notes.*Codex is waiting/s);
    await eventually(() => page.getByRole('region', { name: /^Steps/ }).innerText()).toMatch(/Notes.*Open Notes/s);
    await expectAccessible(page);

    await button('End Claude Code’s turn').click();
    await second;
    expect(device.page).toBe('home');
  });

  test('follows an agent to its phone until the person picks one', async () => {
    const { page, host, demo } = await openLive(open);
    await demo('tablet', { size: { width: 1600, height: 1200, density: 2 } });
    const switcher = page.getByRole('combobox', { name: 'Phone' });
    await host.session({ selector: { id: 'demo:tablet' } }).call('home', {});
    await eventually(() => switcher.inputValue()).toBe('demo:tablet');
    await page.getByRole('textbox', { name: 'Phone screen' }).waitFor();
    expect(await shapeOf(page)).toBeCloseTo(4 / 3, 1);
    await switcher.selectOption('demo');
    await page.getByText('No agent is at work').waitFor();
  });

  test('stays on a phone that the person is using when an agent starts on another', async () => {
    const { page, host, button } = await openLive(open);
    await button('Home').click();
    await page.getByText('You have the phone.').waitFor();
    const touching = setInterval(() => host.services.use(controls).ownerTouched('demo'), 1000);
    onTestFinished(() => clearInterval(touching));
    await host.session({ selector: { id: 'demo:other' } }).call('home', {});
    await page.getByText('Agent at work', { exact: true }).waitFor();
    await button('Inspect').click();
    expect(await page.getByRole('combobox', { name: 'Phone' }).inputValue()).toBe('demo');
  });

  test('hands the phone over for a password, and gives it back on Done', async () => {
    const { page, device, host, go, button, heading, at, screen } = await openLive(open);
    device.launch('Account');
    await go('settings');
    const asked = host.session({ name: 'Claude Code' }).call('ask_human', { reason: 'Please sign in' });
    await heading('Agent “Claude Code” needs your help');
    await screen.waitFor();
    await page.mouse.click(...(await at('Password')));
    await page.keyboard.type('hunter2');
    await eventually(() => device.focusedText).toBe('hunter2');
    expect(await screen.inputValue()).toBe('');
    await expectAccessible(page);
    await page.getByLabel('Note to the agent').fill('Signed in');
    await button('Done').click();
    expect(JSON.stringify(await asked)).toContain('Signed in');
  });

  test('captures nothing while hidden or on another page', async () => {
    const { page, host, device, go, heading, button } = await openLive(open);
    const phone = await host.services.use(phones).open({ id: 'demo' }, AbortSignal.timeout(45_000));
    const capture = vi.spyOn(phone, 'capture');
    const setVisibility = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'visibilityState', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    // A watched phone is captured on each change, so these would all be caught.
    async function capturesDuringChanges() {
      await button('Pause').click();
      await button('Resume').waitFor();
      capture.mockClear();
      device.launch('Notes');
      await button('Resume').click();
      device.key('home');
      await button('Pause').waitFor();
      return capture.mock.calls.length;
    }
    await setVisibility('hidden');
    expect(await capturesDuringChanges()).toBe(0);
    await setVisibility('visible');
    await eventually(capturesDuringChanges).toBeGreaterThan(0);
    await go('activity');
    await heading('Activity');
    expect(await capturesDuringChanges()).toBe(0);
  });
});
