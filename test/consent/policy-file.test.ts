import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { policyFile } from '../../app/consent/policy-file.ts';
import { touch } from '../demo/by-hand.ts';
import { expectDenied, hosts } from './support.ts';

const start = hosts();
const folder = mkdtempSync(join(tmpdir(), 'ph-policy-'));
const file = join(folder, 'policy.json');
afterAll(() => rmSync(folder, { recursive: true }));

function serve(contents) {
  if (contents === null) rmSync(file, { force: true });
  else writeFileSync(file, typeof contents === 'string' ? contents : JSON.stringify({ version: 1, phones: contents }));
  return start({ env: { PHONE_HARNESS_POLICY: file } });
}

test('it allows the kinds that it names, in the apps that it names', async () => {
  const rules = JSON.stringify({ phones: { demo: { allow: ['send', 'delete'], apps: ['Messages'] } } }, null, 2);
  const host = await serve(`\ufeff${rules.replaceAll('\n', '\r\n')}\r\n`);
  const { device, draft, tap } = host;
  await draft();
  await tap('Send');
  expect(device.state.sent).toHaveLength(1);
  await expectDenied(tap('Call'), 'nobody-attached');
  device.launch('Notes');
  touch(device, 'Groceries');
  await expectDenied(tap('Delete'), 'nobody-attached');
  expect(await host.log({ search: 'policy-file' })).toHaveLength(1);
});

test('it allows an action of several kinds only if it names them all', async () => {
  const { services } = await serve({ demo: { allow: ['delete'] } });
  const allows = (...kinds) => services.use(policyFile).allows('demo', kinds, [], services.closing);
  expect([await allows('delete'), await allows('delete', 'shell')]).toEqual([true, false]);
});

test('it covers no other phone, and never lifts a refusal', async () => {
  const other = await serve({ 'demo:lab': { allow: 'all' } });
  await other.draft();
  await expectDenied(other.tap('Send'), 'nobody-attached');
  const { device, call } = await serve({ demo: { allow: 'all' } });
  touch(device, 'Account', 'Password');
  await expectDenied(call('type_text', { text: 'hunter2' }), 'refused');
});

test.each([
  ['missing', null],
  ['empty', ''],
  ['cut short', '{"phones": {"demo": {"allow": "all"'],
  ['misspelt', { demo: { allow: 'all', app: ['Notes'] } }],
  ['of an unknown kind', { demo: { allow: ['send', 'everything'] } }],
  ['too new', '{"version": 2, "phones": {"demo": {"allow": "all"}}}'],
])('a file that is %s allows nothing, and says why', async (_, contents) => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const { draft, tap } = await serve(contents);
  await draft();
  await expectDenied(tap('Send'), 'nobody-attached');
  expect(logged.mock.calls.join()).toContain(`The policy file allows nothing. ${file}`);
  logged.mockRestore();
});

test('an agent that names a file itself gains nothing', async () => {
  writeFileSync(file, JSON.stringify({ phones: { demo: { allow: 'all' } } }));
  const { call, draft, tap, session } = await start();
  await draft();
  const agent = session({ variables: { PHONE_HARNESS_POLICY: file } });
  await expectDenied(agent.call('press', { combo: 'enter' }), 'nobody-attached');
  await agent.close();
  await call('config_set', { key: 'policy', value: file });
  await expectDenied(tap('Send'), 'nobody-attached');
});

test('for a paired phone it takes the owner’s approval, and again once it is edited', async () => {
  const host = await serve({ 'android:R5CT10': { allow: ['send'] } });
  const allows = (kind) => host.services.use(policyFile).allows('android:R5CT10', [kind], [], host.services.closing);
  expect(await allows('send')).toBe(false);
  const prompt = await host.owner.answer('once');
  expect(prompt.detail).toBe(`android:R5CT10: sending and posting, in every app\nFrom the policy file ${file}`);
  expect(await allows('send')).toBe(true);
  host.owner.close();
  expect(await allows('send')).toBe(true);
  writeFileSync(file, JSON.stringify({ phones: { 'android:R5CT10': { allow: 'all' } } }));
  expect([await allows('send'), await allows('pay')]).toEqual([false, false]);
});
