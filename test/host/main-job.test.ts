import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { DRAFT, deviceOf } from '../support/demo.ts';
import { startTestHost } from '../support/host.ts';

let host;
let device;
beforeEach(async () => {
  host = await startTestHost();
  device = await deviceOf(host);
});
afterEach(() => host.close());

const SCRIPT = `// task: tell Sam\n// step: send it\n${DRAFT}\nawait tapUi('Send');\nprint((await waitForText('Delivered')).text);`;

test('with nobody attached, Send is denied with exit 3 and the earlier steps are listed', async () => {
  const { code, stderr } = await host.cli([], { stdin: SCRIPT });
  expect(code).toBe(3);
  expect(stderr).toMatch(/^ConsentDenied: [\s\S]*Already done on the phone[^\n]*\n( {2}- .*\n){4}$/);
  expect(device.focusedText).toBe('On my way');
});

test("the owner sees the agent's name and claim, and an approval sends", async () => {
  const answered = host.owner.answer('once');
  const { code, stdout } = await host.cli([], { stdin: SCRIPT, env: { PH_CLIENT: 'Robin' } });
  expect((await answered).agent).toMatchObject({ name: 'Robin', task: 'tell Sam', step: 'send it', via: 'typescript' });
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'Delivered\n' });
});

test("a standing grant covers that agent's next command, and no other agent's", async () => {
  void host.owner.answer('grant');
  expect((await host.cli([], { stdin: SCRIPT })).code).toBe(0);
  const asked = host.owner.answerAll('deny');
  expect((await host.cli([], { stdin: SCRIPT.replace('On my way', 'Nearly there') })).code).toBe(0);
  expect(asked).toEqual([]);
  expect((await host.cli([], { stdin: SCRIPT, env: { PH_CLIENT: 'Another' } })).code).toBe(3);
});

test('the sample task asks before it sends, and says so when nobody is there', async () => {
  const unattended = await host.cli(['demo']);
  expect(unattended.stdout).toMatch(/nothing was sent/);
  expect(unattended.stderr).toMatch(/6\. Tap Send/);
  void host.owner.answer('once');
  expect(await host.owner.command('live.playSample')).toMatchObject({ sent: true });
  expect(device.elements().filter(({ text }) => text === 'On my way')).toHaveLength(1);
});

test("a screenshot's path comes back whole, though it looks like something private", async () => {
  await host.owner.command('consent.setPolicy', { maskContacts: true });
  const path = join(host.home, 'me@example.com', '4242424242424242.png');
  expect(await host.call('screenshot', { path })).toBe(path);
  expect(await host.call('send', { op: 'screen.capture', kw: { path } })).toEqual([path, expect.anything()]);
});
