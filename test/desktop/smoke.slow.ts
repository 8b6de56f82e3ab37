// Needs Electron's binary and a display. DESKTOP_APP names an installed app's executable.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { _electron } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile, packageRoot } from '../../app/common/package-files.ts';
import { pathsFor } from '../../app/store/paths.ts';
import { askHost } from '../../app/wire/dial.ts';
import { bin } from '../support/host.ts';
import { userOf } from './main-job.ts';
import { OCR, TYPESCRIPT } from './sample.ts';

const { DESKTOP_APP, DISPLAY, XAUTHORITY } = process.env;
const desktop = DISPLAY ? { DISPLAY, XAUTHORITY } : {};
const hostKind = (env) => expect.poll(async () => (await askHost(pathsFor(env), 'status'))?.kind, { timeout: 90_000 });

test('Electron shows the app, and the consent window approves a script', async () => {
  const { cli, env } = userOf([process.execPath, bin], desktop);
  const app = await _electron.launch({ args: [packageRoot], env });
  const shoot = (page, name) => page.screenshot({ path: packageFile('test-results', `${name}.png`) });
  const main = await app.firstWindow();
  await main.getByRole('heading', { level: 1 }).waitFor({ state: 'attached' });
  expect(await main.evaluate('[typeof require, typeof process, isSecureContext]')).toEqual([
    'undefined',
    'undefined',
    true,
  ]);
  await shoot(main, 'main');

  const opened = app.waitForEvent('window', { timeout: 90_000 });
  const ran = cli([], TYPESCRIPT);
  const consent = await opened;
  const allow = consent.getByRole('button', { name: 'Allow once' });
  await allow.waitFor();
  await shoot(consent, 'consent');
  // The answer closes the window, which can be before the click has returned.
  await allow.click().catch((error) => expect(consent.isClosed(), error.message).toBe(true));
  expect(await ran).toMatchObject({ code: 0, stdout: expect.stringContaining('Delivered') });
  await Promise.all([app.waitForEvent('close'), cli(['quit'])]);
});

// Playwright cannot attach to a package, whose inspector is fused off. The bundled CLI drives it instead.
test.runIf(DESKTOP_APP)('the installed app hosts scripts and OCR, and the bundled CLI starts it again', async () => {
  const resources = join(dirname(DESKTOP_APP), process.platform === 'darwin' ? '../Resources' : 'resources');
  const node = join(resources, 'runtime', process.platform === 'win32' ? 'node.exe' : 'node');
  const { cli, env } = userOf([node, join(resources, 'app/cli-shim/phone-harness.cjs')], desktop);
  // With its fuses on, this variable would turn the app into a bare Node.
  const app = spawn(DESKTOP_APP, [], { env: { ...env, ELECTRON_RUN_AS_NODE: '1' }, stdio: 'inherit' });
  onTestFinished(() => void app.kill());
  await hostKind(env).toBe('desktop');
  expect(await cli([], OCR)).toMatchObject({ code: 0, stdout: expect.stringContaining('About phone') });
  const [[code]] = await Promise.all([once(app, 'exit'), cli(['quit'])]);
  expect(code).toBe(0);

  expect((await cli([], '// task: count\nconsole.log(6 * 7)')).stdout).toBe('42\n');
  const { kind, pid } = await askHost(pathsFor(env), 'status');
  expect(kind).toBe('desktop');
  await cli(['quit']);
  const signalIt = async () => process.kill(pid, 0);
  await expect.poll(() => signalIt().catch(() => false), { timeout: 90_000 }).toBe(false);
});
