import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../app/common/package-files.ts';
import { sandboxEnv } from '../support/host.ts';
import { eventually } from './launch.ts';

/** `npm start` in a built copy that has a display, this source for its `electron` package, and no browser. */
function start(electron: string) {
  const { home, env, remove } = sandboxEnv({ DISPLAY: 'none' });
  const root = join(home, 'clone');
  for (const name of ['dist', 'package.json']) cpSync(packageFile(name), join(root, name), { recursive: true });
  symlinkSync(packageFile('node_modules'), join(home, 'node_modules'), 'junction');
  for (const [name, source] of Object.entries({
    electron,
    open: 'module.exports = (url) => console.log("opened", url)',
  })) {
    mkdirSync(join(root, 'node_modules', name), { recursive: true });
    writeFileSync(join(root, 'node_modules', name, 'index.js'), source);
    writeFileSync(join(root, 'node_modules', name, 'package.json'), '{"main": "index.js"}');
  }
  const child = spawn(process.execPath, [join(root, 'dist', 'start.js')], { env });
  const closed = once(child, 'close');
  let said = '';
  child.stdout.on('data', (data) => {
    said += data;
  });
  onTestFinished(async () => {
    child.kill();
    await closed;
    remove();
  });
  return { root, said: () => said };
}

test("says that it is downloading Electron, for Node's architecture, and serves the page if that fails", async () => {
  const { root, said } = start("require('fs').writeFileSync('arch', process.env.npm_config_arch); throw new Error()");
  await eventually(said).toMatch(/^Downloading Electron.*could not be downloaded.*opened http:/s);
  expect(readFileSync(join(root, 'arch'), 'utf8')).toBe(process.arch);
});

test('serves the page when Electron cannot be run', async () => {
  await eventually(start('module.exports = __dirname').said).toMatch(/did not start.*opened http:/s);
});

test('refuses a Node that cannot install Electron, before it installs anything', () => {
  const { home, remove } = sandboxEnv();
  onTestFinished(remove);
  const script = join(home, 'tools', 'set-up.mjs');
  cpSync(packageFile('tools', 'set-up.mjs'), script);
  expect(spawnSync(process.execPath, ['--no-experimental-require-module', script], { encoding: 'utf8' })).toMatchObject(
    {
      status: 1,
      stderr: expect.stringMatching(/^Phone Harness needs Node 20.19, 22.12 or newer.*\n$/),
    },
  );
});
