import { expect, onTestFinished, test } from 'vitest';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { describeApp, eventually } from './suite.ts';

const SCRIPT = `# task: tell Sam I am on my way
open_app("Messages"); tap_text("Sam"); tap_text("Message")
type_text("On my way"); tap_ui("Send")
print(wait_for_text("Delivered"))
`;

async function deniedThenApproved(app, device) {
  const { host, popup, button, page } = app;
  const denied = host.cli([], { stdin: SCRIPT });
  await popup.waitFor();
  expect(await popup.getByRole('heading').innerText()).toMatch(/Send.*Messages/);
  expect(await popup.innerText()).toMatch(/On my way.*agent claims.*tell Sam I am on my way/s);
  await popup.getByLabel('Note to the agent').fill('Not yet, I am still at home');
  await button('Deny').click();
  expect(await denied).toMatchObject({ code: 3, stderr: expect.stringContaining('Not yet, I am still at home') });
  expect(device.state.sent).toEqual([]);

  device.reset();
  const approved = host.cli([], { stdin: SCRIPT });
  await button('Allow once').click();
  expect(await approved).toMatchObject({ code: 0, stdout: expect.stringContaining('Delivered') });
  expect(device.state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
  await eventually(() => page.getByRole('region', { name: /^Steps/ }).innerText()).toMatch(/You allowed.*You denied/s);
  await button('Show the screen at this step').first().click();
  await eventually(() =>
    page
      .getByRole('dialog')
      .getByRole('img')
      .evaluate((img) => img.naturalWidth),
  ).toBeGreaterThan(0);
}

describeApp('a Python script that sends a message', ['python3'], (open) => {
  test('waits for the popup on the demo phone', async () => {
    const app = await open();
    await deniedThenApproved(app, await app.demo());
  });
});

describeApp('the same script through adb', ['python3', 'adb'], (open) => {
  test('waits for the popup on an Android phone', async () => {
    const simulator = await startAdbSimulator();
    onTestFinished(() => simulator.close());
    await deniedThenApproved(await open({ env: simulator.env }), simulator.phone.device);
  });
});
