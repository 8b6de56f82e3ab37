import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createServices } from '../../app/common/services.ts';
import { policyFile } from '../../app/consent/policy-file.ts';
import { expectDenied, failure, hosts } from './support.ts';

const start = hosts();
const listed = async ({ owner }) => (await owner.topic('consent.lasting')).approvals;
const waiting = async ({ owner }) => (await owner.topic('consent.prompts')).prompts;

describe('a policy file that an agent names', () => {
  async function approved() {
    const host = await start();
    const file = join(host.home, 'rules.json');
    const write = (allow) => writeFileSync(file, JSON.stringify({ phones: { demo: { allow } } }));
    const name = () => host.call('config_set', { key: 'policy', value: file });
    const pays = (services = host.services) => services.use(policyFile).allows('demo', ['pay'], [], services.closing);
    const { paths, env, shell } = host.services;
    const paysAfterRestart = () => pays(createServices({ paths, env, shell }));
    write('all');
    await name();
    const [prompt] = await Promise.all([host.owner.answer('once'), pays()]);
    return { host, prompt, write, name, pays, paysAfterRestart };
  }

  test('is asked about in plain words, listed, and outlasts Stop, a restart and naming it again', async () => {
    const { host, prompt, name, paysAfterRestart } = await approved();
    expect(prompt.agent.name).toBe('Test agent');
    expect(prompt.lasting).toEqual([
      expect.stringContaining('spend your money, delete your data and send messages as you'),
      expect.stringContaining('“Test agent” set this'),
      expect.stringContaining('A yes lasts'),
    ]);
    await host.owner.command('consent.stop');
    await host.owner.command('consent.resume');
    await name();
    expect(await listed(host)).toMatchObject([{ detail: 'demo: everything, in every app' }]);
    expect(await host.owner.command('settings.list')).toContainEqual(
      expect.objectContaining({ key: 'policy', approved: true }),
    );
    expect(await paysAfterRestart()).toBe(true);
  });

  test.each([
    ['Revoke', ({ host }) => host.owner.command('consent.withdraw', { name: 'policy-rules' })],
    ['Revoke all', ({ host }) => host.owner.command('consent.revoke')],
    ['config unset', ({ host }) => host.call('config_unset', { key: 'policy' })],
    ['clearing the setting', ({ host }) => host.owner.command('settings.set', { key: 'policy', value: null })],
    ['an edit', ({ write, pays }) => Promise.resolve(write(['send'])).then(() => pays())],
  ])('loses its approval by %s', async (_, withdraw) => {
    const rig = await approved();
    await withdraw(rig);
    rig.write('all');
    await rig.name();
    expect([await listed(rig.host), await rig.paysAfterRestart()]).toEqual([[], false]);
  });
});

describe('a guarded setting', () => {
  const set = (host, value) => host.call('config_set', { key: 'mcp.python', value });
  const byHand = (host, python) =>
    writeFileSync(join(host.services.paths.config, 'config.json'), JSON.stringify({ mcp: { python } }));

  test.each([
    ['config set', (host) => set(host, 'false')],
    ['unsetting its group', (host) => host.call('config_unset', { key: 'mcp' })],
    ['an edit of the file', (host) => Promise.resolve(byHand(host, false))],
    ['Revoke all', (host) => host.owner.command('consent.revoke')],
  ])('loses its approval by %s', async (_, withdraw) => {
    const host = await start();
    await host.owner.command('settings.set', { key: 'mcp.python', value: true });
    expect(await listed(host)).toMatchObject([{ title: 'mcp.python is on' }]);
    await withdraw(host);
    await set(host, 'true');
    await Promise.all([expectDenied(host.call('require_mcp_python'), 'denied'), host.owner.answer('deny')]);
  });

  test('says what it means and who may have set it, and its prompt goes with its last caller', async () => {
    const host = await start();
    await set(host, 'false');
    byHand(host, true);
    expect(await waiting(host)).toEqual([]);
    const callers = [host.session(), host.session()];
    for (const caller of callers) void failure(caller.call('require_mcp_python'));
    const { sentence, lasting } = await host.owner.nextPrompt();
    expect(sentence).toBe('Turn on the setting mcp.python?');
    expect(lasting.join(' ')).toMatch(/anything on this computer.*an agent or another program may have changed/);
    await callers[0].close();
    expect(await waiting(host)).toHaveLength(1);
    await callers[1].close();
    await expect.poll(() => waiting(host)).toEqual([]);
  });

  test('is not asked about after Stop', async () => {
    const host = await start();
    await set(host, 'true');
    expect(await waiting(host)).toEqual([]);
    const asking = expectDenied(host.call('require_mcp_python'), 'stopped');
    await host.owner.nextPrompt();
    await host.owner.command('consent.stop');
    await asking;
    await expectDenied(host.call('require_mcp_python'), 'stopped');
    expect(await waiting(host)).toEqual([]);
  });
});
