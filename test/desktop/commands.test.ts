import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { installedDesktopApp, QUIET } from '../../app/setup/desktop-app.ts';
import { runSetup } from '../../app/setup/setup-command.ts';
import { runUpdate } from '../../app/setup/update-command.ts';
import { newAccount, newTerminal } from './account.ts';

async function run(command, argv: string[], { computer }, answers?: boolean[]) {
  const terminal = newTerminal(answers);
  const code = await command(argv, computer, terminal);
  return { code, ...terminal };
}

describe('setup', () => {
  function accountWithAgents() {
    const account = newAccount();
    account.write('.cursor/mcp.json', '{"mcpServers": {}}');
    account.write('.codex/config.toml', '');
    return account;
  }
  const connected = ({ out }) => JSON.parse(out).flatMap((row) => (row.connected ? [row.id] : []));

  test('with no name and nobody at the keyboard, it only lists', async () => {
    const account = accountWithAgents();
    const { code, out } = await run(runSetup, [], account);
    expect(code).toBe(0);
    expect(out).toMatch(/claude-code +not installed\n.*\ncodex +not connected/);
    expect(connected(await run(runSetup, ['--json'], account))).toEqual([]);
  });

  test('a person is asked about the command and each agent that is there', async () => {
    const account = accountWithAgents();
    const { asked, out } = await run(runSetup, [], account, [false, false, true]);
    expect(asked.map((question) => question.split(':')[0])).toEqual(['Terminal command', 'Codex', 'Cursor']);
    expect(out).toContain('Quit and reopen Cursor');
    expect(connected(await run(runSetup, ['--json'], account))).toEqual(['cursor']);
  });

  test('--all connects what is there, and --undo takes it back', async () => {
    const account = accountWithAgents();
    expect(connected(await run(runSetup, ['--all', '--json'], account))).toEqual(['command', 'codex', 'cursor']);
    expect(connected(await run(runSetup, ['--undo', 'codex', '--json'], account))).toEqual(['command', 'cursor']);
    expect(connected(await run(runSetup, ['--undo', '--all', '--json'], account))).toEqual([]);
    expect(account.read('.cursor/mcp.json')).toBe('{"mcpServers": {}}');
  });

  test('one damaged file fails the command, is reported once, and does not hold up the rest', async () => {
    const account = accountWithAgents();
    account.write('.codex/config.toml', '= 1');
    const { code, out, err } = await run(runSetup, ['codex', 'cursor'], account);
    expect([code, err.match(/TOML is damaged/g).length]).toEqual([1, 1]);
    expect(out).toMatch(/cursor +connected/);
  });

  test.each([[['cursor', 'emacs']], [['--force']]])('%j is a usage error that changes nothing', async (argv) => {
    const account = accountWithAgents();
    expect(await run(runSetup, argv, account)).toMatchObject({ code: 2, err: expect.stringContaining(argv.at(-1)) });
    expect(account.read('.cursor/mcp.json')).toBe('{"mcpServers": {}}');
  });
});

describe('update', () => {
  /** A clone that is one commit behind, with an `npm` that only notes its arguments. */
  function checkoutBehind() {
    const account = newAccount({ install: 'origin' });
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: account.at('origin'),
        stdio: 'ignore',
      });
    git('init');
    git('add', '.');
    git('commit', '-m', 'one');
    git('clone', '.', '../clone');
    account.write('origin/newer', '');
    git('add', '.');
    git('commit', '-m', 'two');
    account.write('bin/npm', '#!/bin/sh\necho "$@" > npm-ran\n', 0o755);
    account.computer.root = account.at('clone');
    account.computer.env.PATH = `${account.at('bin')}:${process.env.PATH}`;
    return account;
  }

  test.each([
    [[], undefined],
    [[], [false]],
    [['--check', '--yes'], [true]],
  ])('%j with answers %j installs nothing', async (argv, answers) => {
    const account = checkoutBehind();
    expect((await run(runUpdate, argv, account, answers)).out).toMatch(/1 new commit\.\nNothing was installed/);
    expect(existsSync(account.at('clone/newer'))).toBe(false);
  });

  test.each([
    [['--yes'], undefined],
    [[], [true]],
  ])('%j with answers %j brings a checkout forward', async (argv, answers) => {
    const account = checkoutBehind();
    expect((await run(runUpdate, argv, account, answers)).code).toBe(0);
    expect([existsSync(account.at('clone/newer')), account.read('clone/npm-ran')]).toEqual([true, 'install\n']);
    expect((await run(runUpdate, [], account)).out).toContain('up to date');
  });

  test("the owner's own changes are never overwritten", async () => {
    const account = checkoutBehind();
    account.write('clone/newer', 'mine');
    expect(await run(runUpdate, ['-y'], account)).toMatchObject({ code: 1, err: expect.stringContaining('git merge') });
    expect(account.read('clone/newer')).toBe('mine');
  });

  test('the bundled CLI hands over to the app, even with --yes', async () => {
    const account = newAccount({ env: { DISPLAY: ':0' } });
    account.write('apps/Phone Harness/runtime/node', '');
    expect(await run(runUpdate, [], account)).toMatchObject({ code: 1, err: expect.stringContaining('Open Phone') });
    account.write('app', '#!/bin/sh\necho "$@" > "$HOME/started"\n', 0o755);
    account.write('state/phone-harness/desktop-app.json', JSON.stringify({ executable: account.at('app') }));
    await run(runUpdate, ['--yes'], account);
    await expect.poll(() => account.read('started'), { timeout: 30_000 }).toBe('--check-for-update\n');
  });

  test('an npm install is told how', async () => {
    expect((await run(runUpdate, ['--yes'], newAccount())).out).toContain('Run that `npm install` again');
  });
});

test('the desktop app is found where it last ran, while it is there and has a display', () => {
  const { computer, write, at } = newAccount();
  const find = (platform, env = {}) => installedDesktopApp({ ...computer.env, ...env }, QUIET, platform);
  const executable = 'Phone Harness.app/Contents/MacOS/Phone Harness';
  write(executable, '');
  expect(find('darwin')).toBeUndefined();
  write('state/phone-harness/desktop-app.json', '{"executable":');
  expect(find('darwin')).toBeUndefined();
  write('state/phone-harness/desktop-app.json', JSON.stringify({ executable: at(executable) }));
  expect(find('darwin')).toEqual({
    command: '/usr/bin/open',
    args: ['-g', '-n', '-a', at('Phone Harness.app'), '--args', QUIET],
  });
  expect(find('linux')).toBeUndefined();
  expect(find('linux', { WAYLAND_DISPLAY: 'w' })).toEqual({ command: at(executable), args: [QUIET] });
  expect(find('win32', { PHONE_HARNESS_HOME: at('elsewhere') })).toBeUndefined();
  rmSync(at(executable));
  expect(find('win32')).toBeUndefined();
});
