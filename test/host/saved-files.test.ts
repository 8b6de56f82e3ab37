import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { startTestHost } from '../support/host.ts';

let host;
let agent;
beforeEach(async () => {
  host = await startTestHost();
  agent = host.session();
  await agent.call('home');
});
afterEach(() => host.close());

const save = (path) => agent.call('save_flow', { name: 'Other', path });
const at = (path) => join(host.home, path);

test('a sandboxed script can replace neither a saved flow nor the log, nor write a start-up file', async () => {
  const { path: flow } = await agent.call('save_flow', { name: 'Mine' });
  await agent.close();
  const before = readFileSync(flow, 'utf8');
  const log = at('state/activity/current.jsonl');
  const stdin = `//
    await home();
    for (const path of ${JSON.stringify([flow, log, '.bash_aliases'])})
      await saveFlow('x', { path }).catch((error) => print(error.name));`;
  expect((await host.cli([], { stdin })).stdout).toBe('BadArgument\n'.repeat(3));
  expect(readFileSync(flow, 'utf8')).toBe(before);
  expect(readFileSync(log, 'utf8')).not.toContain('"trace"');
});

test.each([
  'config/flows/new.jsonl',
  'cache/new.jsonl',
  'shots/../state/new.jsonl',
  'link/deep/new.jsonl',
  'kept/new.jsonl',
])('nothing is saved at %s', async (path) => {
  for (const folder of ['config', 'kept']) mkdirSync(at(folder), { recursive: true });
  symlinkSync(at('state'), at('link'), 'junction');
  symlinkSync(at('kept'), at('config/flows'), 'junction');
  await expect(save(path)).rejects.toThrow(/own files/);
  expect(existsSync(at(path))).toBe(false);
});

test('a trace replaces a trace, and no other file that ends in .jsonl', async () => {
  writeFileSync(at('history.jsonl'), '{"mine":1}\n');
  await expect(save('history.jsonl')).rejects.toThrow(/left alone/);
  await save('state-of-play/a.jsonl');
  await agent.call('home');
  await save('state-of-play/a.jsonl');
});

test('a screenshot with no path is saved even where the temporary folder is among the own files', async () => {
  await agent.close();
  const env = { TMPDIR: at('state'), TEMP: at('state') };
  const { code, stdout } = await host.cli([], { stdin: '//\nawait screenshot()', env });
  expect([code, stdout]).toEqual([0, expect.stringContaining(at('state'))]);
});
