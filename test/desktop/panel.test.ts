import { expect, onTestFinished, test } from 'vitest';
import { setup } from '../../app/setup/feature.ts';
import { startTestHost } from '../support/host.ts';
import { newAccount } from './account.ts';

async function hostFor({ home }) {
  const host = await startTestHost({ env: { HOME: home } });
  onTestFinished(() => host.close());
  return { ...host, checks: () => setup.checks(host.services) };
}

test('the health check leads to Agents, and its fix mends only what was connected', async () => {
  const account = newAccount();
  const { owner, checks } = await hostFor(account);
  expect((await checks())[0]).toMatchObject({ status: 'warn', fix: { page: 'agents' } });

  account.write('.codex/config.toml', '');
  const moved = { command: '/gone/node', args: ['/gone/phone-harness.cjs', 'mcp'] };
  account.write('.cursor/mcp.json', JSON.stringify({ mcpServers: { 'phone-harness': moved } }));
  const [{ fix, hint }] = await checks();
  expect(hint).toBe('Run `phone-harness setup cursor`.');
  await owner.command(fix.command, {});
  expect((await checks())[0]).toMatchObject({ status: 'pass', detail: 'Connected: Cursor.' });
});

test('a headless host says that the desktop controls are not there', async () => {
  const { owner } = await hostFor(newAccount());
  await expect(owner.command('setup.installUpdate', {})).rejects.toMatchObject({ name: 'Unsupported' });
});
