import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { packageRoot } from '../../app/common/package-files.ts';
import { secrets } from '../../app/store/secrets.ts';
import { startTestHost } from '../support/host.ts';

let host;
let file;
beforeEach(async () => {
  host = await startTestHost();
  file = join(host.home, 'config', 'config.json');
  mkdirSync(join(host.home, 'config'), { recursive: true });
});
afterEach(() => host.close());

const stored = () => JSON.parse(readFileSync(file, 'utf8'));
const set = (key, value) => host.call('config_set', { key, value });

describe('config.json', () => {
  test("opens as the Python tool or Notepad saved it, and keeps that tool's keys", async () => {
    writeFileSync(
      file,
      '\uFEFF{\r\n"version": 1, "platform": "wda", "telemetry": false,\r\n\r\n"mcp": {"mine": [1]}}\r\n',
    );
    expect(await host.call('config_get', { key: 'platform' })).toMatchObject({ value: 'wda', origin: 'file' });
    await set('mcp.python', 'off');
    expect(stored()).toEqual({ version: 1, platform: 'wda', telemetry: false, mcp: { mine: [1], python: false } });
    expect(statSync(file).mode & 0o077).toBe(0);
  });

  test('gives the defaults with a warning when damaged, and the damaged file is kept', async () => {
    writeFileSync(file, '{"platform": "wd');
    expect(await host.call('config_get', { key: 'platform' })).toMatchObject({ origin: 'default' });
    await host.call('home');
    expect(host.notices).toEqual(Array(2).fill(expect.stringMatching(/^Using default .*config.json cannot be read/)));
    await set('platform', 'demo');
    const kept = readdirSync(join(host.home, 'config')).find((name) => name.includes('damaged'));
    expect(readFileSync(join(host.home, 'config', kept), 'utf8')).toBe('{"platform": "wd');
  });

  test('opens as Windows PowerShell saved it', async () => {
    writeFileSync(file, Buffer.from('\uFEFF{"platform": "wda"}\r\n', 'utf16le'));
    expect(await host.call('config_get', { key: 'platform' })).toMatchObject({ value: 'wda' });
  });

  test('is never written so large that it could not be read back', async () => {
    writeFileSync(file, JSON.stringify({ big: 'x'.repeat(8 * 1024 * 1024 - 100) }));
    await expect(set('more', 'x'.repeat(1000))).rejects.toMatchObject({ name: 'LimitExceeded' });
    expect(Object.keys(stored())).toEqual(['big']);
  });

  test('is left alone when a newer release wrote it', async () => {
    writeFileSync(file, '{"version": 2}');
    await expect(set('platform', 'demo')).rejects.toThrow(/newer Phone Harness/);
    expect(stored()).toEqual({ version: 2 });
  });

  test.each([
    ['platform', 'palm'],
    ['mcp.python', 'maybe'],
    ['__proto__.x', '1'],
    ['version', '9'],
  ])('refuses %s = %s', async (key, value) => {
    await expect(set(key, value)).rejects.toMatchObject({ name: 'BadArgument' });
  });

  /** A process that stores ever larger values; `limit` is a shell prefix. */
  function writer(limit = '') {
    const program = `
      import { Settings } from './app/store/settings.ts';
      const store = new Settings({ paths: { config: process.env.FOLDER }, env: {} });
      process.on('SIGXFSZ', () => {});
      try { for (let n = 1; n < 2000; n++) { store.set('big', 'x'.repeat((n % 40) * 50_000)); if (n === 3) console.log('writing'); } }
      catch (error) { console.log(error.name, error.message); }`;
    const args = ['-c', `${limit} exec "$0" --import tsx --input-type=module -e "$1"`, process.execPath, program];
    return spawn('sh', args, {
      cwd: packageRoot,
      env: { ...process.env, FOLDER: join(host.home, 'config'), TSX_DISABLE_CACHE: '1' },
    });
  }

  test.each([3, 17, 41])('is whole after kill -9, %i ms into a run of writes', async (ms) => {
    await set('platform', 'demo');
    const child = writer();
    await once(child.stdout, 'data');
    setTimeout(() => child.kill('SIGKILL'), ms);
    await once(child, 'exit');
    expect(stored()).toMatchObject({ platform: 'demo', big: expect.any(String) });
    await set('platform', 'wda');
  });

  test('is whole, and the error says why, when a write cannot finish', async () => {
    await set('platform', 'demo');
    const said = Buffer.concat(await writer('ulimit -f 1000;').stdout.toArray()).toString();
    expect(said).toMatch(/StoreError Could not save .*config.json \(EFBIG\)/);
    expect(stored()).toMatchObject({ platform: 'demo' });
  });
});

test('a secret is sealed where there is a keychain', async () => {
  const vault = {
    seal: async (text) => Buffer.from(text).reverse(),
    unseal: async (sealed) => Buffer.from(sealed).reverse().toString(),
  };
  const sealed = secrets({ ...host.services, shell: { vault } });
  await sealed.set('key', 'pck_secret');
  expect(readFileSync(join(host.home, 'config', 'secrets.json'), 'utf8')).not.toContain('pck_secret');
  expect(await sealed.get('key')).toBe('pck_secret');
  await expect(host.services.use(secrets).get('key')).rejects.toThrow(/keychain/);
});
