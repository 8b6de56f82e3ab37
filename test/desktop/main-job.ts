import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { version } from '../../app/common/version.ts';
import { shellWord } from '../../app/setup/user-path.ts';
import { launchBrowser } from '../support/browser.ts';
import { sandboxEnv } from '../support/host.ts';
import { OCR, PYTHON, TYPESCRIPT } from './sample.ts';

/** A new user of an installed copy. `words` start its CLI. */
export function userOf(words: string[], overrides = {}) {
  const { home, env, remove } = sandboxEnv(overrides);
  // The test runner's NODE_PATH would let a missing package be found in the checkout.
  delete env.NODE_PATH;
  delete env.PYTHONDONTWRITEBYTECODE;
  const [command, ...first] = words;
  async function cli(args: string[], stdin = '') {
    const child = spawn(command, [...first, ...args], { env, cwd: home });
    child.stdin.on('error', () => {}).end(stdin);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  }
  onTestFinished(() => {
    spawnSync(command, [...first, 'quit'], { env });
    remove();
  });
  return { home, env, cli };
}

/** `serve` prints its link only to a terminal, so it is given one. */
function serveLink(words: string[], env): Promise<string> {
  const line = [...words, 'serve'].map(shellWord).join(' ');
  const terminal = spawn('script', ['-qec', line, '/dev/null'], { env });
  let said = '';
  return new Promise((resolve, reject) => {
    terminal.on('close', () => reject(new Error(said)));
    terminal.stdout.on('data', (data) => {
      said += data;
      const link = /(http:\S+)\s/.exec(said);
      if (link) resolve(link[1]);
    });
  });
}

/** What any installed copy must be able to do. */
export function mainJob(words: () => string[]) {
  test('says its version and has its skill', async () => {
    const { cli } = userOf(words());
    expect((await cli(['--version'])).stdout).toBe(`phone-harness ${version}\n`);
    expect((await cli(['skill'])).stdout).toMatch(/^---\nname: phone-harness/);
  });

  test('starts a host on demand, reads pixels, and holds a Send while nobody is attached', async () => {
    const { cli } = userOf(words());
    expect(await cli([], OCR)).toMatchObject({ code: 0, stdout: expect.stringContaining('About phone') });
    expect((await cli([], TYPESCRIPT)).code).toBe(3);
  });

  test.each([
    ['Python', PYTHON],
    ['TypeScript', TYPESCRIPT],
  ])('serves its page, where the owner approves a %s script', async (_language, script) => {
    const { cli, env } = userOf(words());
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(await serveLink(words(), env));
    await page.getByRole('heading', { level: 1 }).waitFor({ state: 'attached' });
    const ran = cli([], script);
    await page.getByRole('button', { name: 'Allow once' }).click({ timeout: 120_000 });
    expect(await ran).toMatchObject({ code: 0, stdout: expect.stringContaining('Delivered') });
  });

  test('sets up an agent, whose entry then serves MCP with nothing on the PATH', async () => {
    const { cli, env, home } = userOf(words());
    env.HOME = home;
    expect((await cli(['setup', 'cursor', 'command'])).code).toBe(0);
    const launcher = spawnSync('/bin/bash', ['-lc', 'phone-harness --version'], { env: { HOME: home } });
    expect(String(launcher.stdout)).toContain(version);

    const entry = JSON.parse(readFileSync(join(home, '.cursor/mcp.json'), 'utf8')).mcpServers['phone-harness'];
    const client = new Client({ name: 'check', version: '1' });
    await client.connect(new StdioClientTransport({ ...entry, env: { ...env, ...entry.env, PATH: '' } }));
    onTestFinished(() => client.close());
    expect(JSON.stringify(await client.callTool({ name: 'phone_observe', arguments: {} }))).toContain('Messages');
  });
}
