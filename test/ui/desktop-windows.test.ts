import { expect, test, vi } from 'vitest';
import { desktopState } from '../../app/setup/desktop-controls.ts';
import { describeApp, eventually, expectAccessible, trySending } from './suite.ts';

const press = (window, name) => window.getByRole('button', { name }).click();

describeApp('the desktop app’s windows', [], (open) => {
  async function onDesktop() {
    const controls = { openPage: vi.fn(), quit: vi.fn(), setLaunchAtLogin: vi.fn(), installUpdate: vi.fn() };
    return { ...(await open({ shell: { kind: 'desktop', controls } })), controls };
  }

  test('only the consent window shows a question, and it answers it', async () => {
    const app = await onDesktop();
    const main = await app.desktopWindow('main', { width: 1040, height: 720 });
    const consent = await app.desktopWindow('consent', { width: 440, height: 640 });
    const outcome = trySending(app, await app.demo());
    await main.getByText('Waiting for you').waitFor();
    expect(await main.getByRole('button', { name: 'Allow once' }).count()).toBe(0);
    await consent.getByRole('button', { name: 'Allow once' }).click({ trial: true });
    await expectAccessible(consent);
    await press(consent, 'Allow once');
    expect(await outcome).toBe('sent');
  });

  test('the popover shows the agent’s work, and pauses, stops, opens and quits', async () => {
    const { host, controls, desktopWindow } = await onDesktop();
    const popover = await desktopWindow('popover', { width: 340, height: 420 });
    await popover.getByText('No phone yet').waitFor();
    const session = host.session({ name: 'Claude Code' });
    session.claim({ task: 'Read my notes' });
    await session.call('home', {});
    await eventually(() => popover.locator('main').innerText()).toMatch(/Demo phone.*Claude Code.*Read my notes/s);
    await expectAccessible(popover);

    await press(popover, 'Pause');
    await popover.getByText('Paused').waitFor();
    const held = session.call('home', {}).catch((error) => error.data.reason);
    await press(popover, 'Stop');
    expect(await held).toBe('stopped');
    await press(popover, 'Open live view');
    await press(popover, 'Quit');
    await eventually(() => [controls.openPage.mock.calls, controls.quit.mock.calls.length]).toEqual([[['live']], 1]);
  });

  test('General has the login item, the Stop hotkey and an update that waits to be asked for', async () => {
    const { host, page, button, go, controls } = await onDesktop();
    const update = { status: 'available', detail: 'Version 9 is available.' };
    host.services.use(desktopState).setState({ launchAtLogin: false, stopHotkey: 'Ctrl+Alt+.', update });
    await go('settings/general');
    await page.getByText('Ctrl+Alt+.').waitFor();
    await page.getByRole('switch', { name: 'Open at login' }).click();
    await eventually(() => controls.setLaunchAtLogin.mock.calls).toEqual([[true]]);
    expect(controls.installUpdate).not.toHaveBeenCalled();
    await button('Install and restart').click();
    await eventually(() => controls.installUpdate.mock.calls).toHaveLength(1);
  });
});
