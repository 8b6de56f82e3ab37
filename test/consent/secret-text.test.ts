import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { activity } from '../../app/consent/activity.ts';
import { withParameters } from '../../app/flows/parameters.ts';
import { maskForStorage } from '../../app/screen/secret-text.ts';
import { hosts } from './support.ts';

const start = hosts();
const inTrace = (label) => withParameters([{ do: 'tap', target: { label } }], []).steps[0].target.label;

test.each([
  ['log in with password hunter2 and PIN 4321, code 482913', 'log in with password # and PIN #, code #'],
  ['Tap "Your verification code is 482913" in Messages', 'Tap "Your verification code is #" in Messages'],
  ['Sign in using the password swordfish, then pay', 'Sign in using the password #, then pay'],
  ['The passphrase is apple river stone. Open Mail', 'The passphrase is #. Open Mail'],
  ['Tap "Wi-Fi password: swordfish" in Notes', 'Tap "Wi-Fi password: #" in Notes'],
  ['change the password to "open sesame"', 'change the password to "#"'],
  ['la contraseña es hunter2', 'la contraseña es #'],
  ['密码是hunter2', '密码是#'],
  ['验证码４８２９１３', '验证码#'],
  ['use sk-4eC39HqLyjWDarjtT1zdp7dc', 'use #'],
])('logs and traces mask alike: %s', (text, expected) => {
  const masked = maskForStorage(text);
  expect(masked.replaceAll('[masked secret]', '#')).toBe(expected);
  expect(maskForStorage(masked)).toBe(masked);
  expect(inTrace(text).replace(/\{\{\w+\}\}/g, '#')).toBe(expected);
});

test.each([
  'Ask for your help: Enter your password in the app',
  'Tap "Password" in Account',
  'Tap "Password is required" in Account',
  'Sign in with password and then open Mail',
  'Agents never enter passwords, PINs or one-time codes. Call ask_human(reason) to have the owner do it.',
  'Book room 4321 for 2030',
  'Tap "[masked secret]" in 1Password',
])('both leave alone: %s', (text) => {
  expect([maskForStorage(text), inTrace(text)]).toEqual([text, text]);
});

test("no secret in an agent's claims or in what it taps is stored", async () => {
  const host = await start();
  const agent = host.session();
  agent.claim({ task: 'log in with password hunter2 and PIN 4321', step: 'the password is swordfish' });
  host.device.launch('Messages');
  await agent.call('tap_text', { query: 'Harbour Bank' });
  await agent.call('tap_text', { query: '482913' });
  const { tasks } = await host.owner.topic('flows.recent');
  const { path } = await agent.call('save_flow', { name: 'PIN 4321' });
  const log = readFileSync(join(host.services.use(activity).folder, 'current.jsonl'), 'utf8');
  expect(log).toContain('Your verification code is [masked secret]');
  expect(log + readFileSync(path, 'utf8') + tasks[0].task).not.toMatch(/hunter2|PIN 4321|swordfish|is 482913/);
});
