import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { activity } from '../../app/consent/activity.ts';
import { pointOf, touch } from '../demo/by-hand.ts';
import { describeApp, eventually, expectAccessible, onPage, trySending } from './suite.ts';

const PAGES = {
  activity: 'No activity yet',
  flows: 'No flows yet',
  agents: 'Any other agent',
  'settings/approvals': 'When to ask you',
  'settings/phones': 'What cannot be enforced on a mirrored iPhone',
  'settings/privacy': 'What is kept',
  'settings/cloud': 'Your account',
  'settings/general': 'Phone Harness',
  'settings/advanced': 'All settings',
  health: 'Working',
};

describeApp('the app’s pages', [], (open) => {
  test('are accessible in light and dark, and fit the smallest window', async () => {
    const { page, go } = await open({ route: 'live', context: { viewport: { width: 560, height: 480 } } });
    for (const [route, name] of Object.entries(PAGES)) {
      await go(route);
      await page.getByRole('heading', { name, level: 2 }).waitFor();
      await expectAccessible(page);
      expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth), route).toBe(0);
    }
  });

  test('the sample task plays from the welcome screen, by keyboard alone', async () => {
    const { page, button, popup, demo } = await open();
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    expect(await focused()).toBe('Welcome to Phone Harness');
    while (!(await focused()).startsWith('Watch a sample')) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await popup.waitFor();
    await eventually(() => button('Allow once').isEnabled()).toBe(true);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.getByText('the message was delivered').waitFor();
    expect((await demo()).state.sent).toHaveLength(1);
  });

  test('activity follows the log, searches it, pages through it and is cleared', async () => {
    const { page, host, button, go, heading } = await open({ route: 'activity' });
    const log = host.services.use(activity);
    log.record({ verdict: 'refuse', summary: 'Type a password', remark: 'It is a password field.' });
    for (let row = 1; row <= 100; row++) log.record({ verdict: 'allow', summary: `Tap row ${row}` });
    const titles = () => page.locator('.entry .row-title').allInnerTexts();
    await eventually(titles).toHaveLength(100);
    await button('Older').click();
    await eventually(titles).toEqual(['Type a password']);
    await page.getByRole('searchbox').fill('row 42');
    await eventually(titles).toEqual(['Tap row 42']);
    await button('Refused').click();
    await heading('Nothing found');

    await go('settings/privacy');
    await button('Clear…').click();
    await button('Clear').click();
    await page.getByText('The activity log is empty').waitFor();
    await go('activity');
    await heading('No activity yet');
  });

  test('settings change what agents may do', async () => {
    const { page, host, button, go } = await open({ route: 'settings' });
    const opening = () => host.call('open_app', { name: 'Notes' }).catch((error) => error.name);
    await page.getByLabel('App to block').fill('Notes');
    await page.keyboard.press('Enter');
    await button('Unblock Notes').waitFor();
    expect(await opening()).toBe('ConsentDenied');
    await button('Unblock Notes').click();
    await eventually(opening).not.toBe('ConsentDenied');
    await page.getByRole('radio', { name: /^Watch only/ }).click();
    await eventually(opening).toBe('ConsentDenied');

    await go('settings/privacy');
    await page.getByRole('switch').click();
    await page.getByLabel('Keep pictures').selectOption('Never');
    await host.owner.topic('consent.policy', ({ maskContacts, thumbnailDays }) => maskContacts && thumbnailDays === 0);

    await go('settings/advanced');
    const field = page.getByLabel('android.poke_every');
    await field.fill('soon');
    await field.press('Enter');
    await button('Dismiss').click();
    await field.fill('40');
    await field.press('Enter');
    await page.getByText('Saved', { exact: true }).waitFor();
    expect(await host.owner.command('settings.list')).toContainEqual(
      expect.objectContaining({ key: 'android.poke_every', value: 40 }),
    );
  });

  test('a guarded setting that an agent wrote shows as not in effect until it is approved', async () => {
    const { page, host, button, go } = await open({ route: 'settings/cloud' });
    await page.getByText('You are not signed in').waitFor();
    await host.call('config_set', { key: 'mcp.python', value: 'true' });
    await go('settings/advanced');
    await page.getByText('Not in effect.').waitFor();
    await button('Approve').click();
    await page.getByRole('switch', { name: 'mcp.python', checked: true }).waitFor();
    await host.call('require_mcp_python');
  });

  test('a lasting approval is not called once, and can be revoked', async () => {
    const { page, host, button } = await open({ route: 'settings/approvals' });
    await host.call('config_set', { key: 'mcp.python', value: 'true' });
    const asking = host.call('require_mcp_python');
    await eventually(() => button('Allow from now on').isEnabled()).toBe(true);
    await button('Allow from now on').click();
    await asking;
    await button('Revoke mcp.python').click();
    await page.getByText('mcp.python is on').waitFor({ state: 'detached' });
  });

  test('health leads to connecting an agent, which keeps its other settings and can be undone', async () => {
    const { page, host, button } = await open({ route: 'health' });
    const file = join(host.home, '.cursor', 'mcp.json');
    mkdirSync(join(file, '..'));
    writeFileSync(file, '{"mcpServers":{"other":{"command":"x"}}}');
    const servers = () => Object.keys(JSON.parse(readFileSync(file, 'utf8')).mcpServers);
    await page.locator('.row', { hasText: 'No agent is connected' }).getByRole('button').click();
    await button('Connect Cursor').click();
    await button('Undo Cursor').waitFor();
    expect(servers().sort()).toEqual(['other', 'phone-harness']);
    await button('Undo Cursor').click();
    await button('Connect Cursor').waitFor();
    expect(servers()).toEqual(['other']);
  });

  test('a flow is recorded in the live view, run with one click, copied and deleted', async () => {
    const { page, button, demo, go, heading } = await open({ route: 'flows' });
    const device = await demo();
    await button('Record a flow').click();
    await page.getByRole('textbox', { name: 'Phone screen' }).waitFor();
    for (const [index, label] of ['Notes', 'Groceries'].entries()) {
      await page.mouse.click(...(await onPage(page, device, pointOf(device, label))));
      await page.getByText(`Recording: ${index + 1} step`).waitFor();
    }
    const reached = device.page;
    await button('Save…').click();
    await page.getByLabel('Name').fill('Shopping list');
    await page.keyboard.press('Enter');
    await heading('Saved');

    device.reset();
    await button('Run').click();
    await page.getByText('ran to its end').waitFor();
    expect(device.page).toBe(reached);

    await go('flows');
    await button('Details').click();
    await expectAccessible(page);
    await button('Copy as Python').click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toContain('Groceries');
    await button('Delete…').click();
    await button('Delete').click();
    await heading('No flows yet');
  });

  test('a flow that typed a code asks for it when it is run', async () => {
    const { page, host, button, demo } = await open({ route: 'flows' });
    const device = await demo();
    const input = (action) => host.owner.command('live.input', { phone: 'demo', action });
    function openChat() {
      device.reset();
      touch(device, 'Messages', 'Sam');
    }
    openChat();
    await host.owner.command('flows.record', { phone: 'demo' });
    await input({ type: 'tap', ...pointOf(device, 'Message') });
    await input({ type: 'text', text: 'The door code 4821' });
    await host.owner.command('flows.save', { name: 'Door' });
    await button('Details').click();
    expect(await page.locator('main').innerText()).not.toContain('4821');

    openChat();
    await button('Run').click();
    await page.getByRole('dialog').locator('input[type=password]').fill('7777');
    await page.keyboard.press('Enter');
    await eventually(() => device.focusedText).toBe('The door code 7777');
  });

  test('an agent’s task is saved as a flow, whose risky step still asks', async () => {
    const app = await open({ route: 'flows' });
    const device = await app.demo();
    const outcome = trySending(app, device);
    await app.button('Allow once').click();
    await outcome;
    await app.button('Save as a flow…').click();
    await app.button('Save').click();
    device.launch('Messages', { fresh: true });
    await app.button('Run').click();
    await app.button('Deny').click();
    await app.page.getByRole('alert').filter({ hasText: 'stopped at step' }).waitFor();
    expect(device.state.sent).toHaveLength(1);
  });
});
