import { expect } from 'vitest';
import { trySending } from './suite.ts';

/** The person's side of a guide. Each move first waits for the screen that it is made on. */
export function walker(app) {
  const at = (title) => app.page.getByRole('heading', { name: title, level: 1 }).waitFor();
  return {
    at,
    async press(title, button) {
      await at(title);
      await app.button(button).click();
    },
    problem: (words) => app.page.getByRole('alert').filter({ hasText: words }).waitFor(),
    fill: (label, value) => app.page.getByLabel(label).fill(value),
  };
}

/** How every path ends: the harmless test, the practice prompt, and then a real action that the person approves. */
export async function finishWithApproval(app, device, selector = {}) {
  const { press } = walker(app);
  await press('is connected', 'Run the test');
  await press('You have the last word', 'Show me');
  await app.button('Allow once').click();
  await press('is ready', 'See my phone');
  await app.page.getByRole('textbox', { name: 'Phone screen' }).waitFor();
  expect(await app.page.getByRole('combobox', { name: 'Phone' }).inputValue()).not.toBe('demo');

  const outcome = trySending(app, device, 'On my way', { selector });
  await app.popup.getByRole('heading', { name: /Send/ }).waitFor();
  expect(device.state.sent).toEqual([]);
  await app.button('Allow once').click();
  expect(await outcome).toBe('sent');
  expect(device.state.sent).toEqual([{ to: 'Sam Rivera', text: 'On my way' }]);
}
