import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ask, eventually, launch, stateOf } from './launch.ts';

const require = createRequire(import.meta.url);
const INSTALLER = 'the new installer';

/** The packaged app with the real electron-updater, against a release folder on loopback. Only the last step is a spy. */
async function withRelease(version: string, served = INSTALLER) {
  const sha512 = createHash('sha512').update(INSTALLER).digest('base64');
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url.split('?')[0]);
    response.end(url.includes('.yml') ? JSON.stringify({ version, files: [{ url: 'app.deb', sha512 }] }) : served);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const app = await launch({
    packaged: true,
    before({ home }) {
      const url = `http://127.0.0.1:${server.address().port}`;
      writeFileSync(join(home, 'app-update.yml'), `provider: generic\nurl: ${url}\nupdaterCacheDirName: updates\n`);
      writeFileSync(join(home, 'package-type'), 'deb');
    },
  });
  // The library keeps one updater for the process, bound to the `electron` that it first met.
  const library = require('electron-updater');
  const updater = Object.assign(new library.DebUpdater(), { logger: null, quitAndInstall: vi.fn() });
  updater.app = Object.create(updater.app, { baseCachePath: { value: app.home } });
  vi.doMock('electron-updater', () => ({ default: { autoUpdater: updater } }));
  const main = await app.window('main');
  return { app, main, requests, updater, update: async () => (await stateOf(main, 'setup.desktop')).update };
}

test('nothing is fetched until asked, nor downloaded until asked again', async () => {
  const { main, requests, updater, update } = await withRelease('1.1.0');
  expect([(await update()).status, requests]).toEqual(['unchecked', []]);
  await expect(ask(main, 'setup.installUpdate')).rejects.toMatchObject({ message: 'Check for an update first.' });
  await ask(main, 'setup.checkForUpdate');
  expect(await update()).toEqual({ status: 'available', detail: 'Version 1.1.0 is available.' });
  expect([requests, updater.autoInstallOnAppQuit]).toEqual([[expect.stringMatching(/^\/latest-linux/)], false]);
  await ask(main, 'setup.installUpdate');
  expect([requests.at(-1), updater.quitAndInstall.mock.calls]).toEqual(['/app.deb', [[true, true]]]);
});

test('a download with the wrong hash is not installed', async () => {
  const { main, updater, update } = await withRelease('1.1.0', 'something else');
  await ask(main, 'setup.checkForUpdate');
  await ask(main, 'setup.installUpdate');
  expect(await update()).toMatchObject({ status: 'failed', detail: expect.stringContaining('checksum mismatch') });
  expect(updater.quitAndInstall).not.toHaveBeenCalled();
});

test('`phone-harness update` opens Settings and checks', async () => {
  const { app, main, update } = await withRelease('1.0.0');
  app.app.emit('second-instance', {}, ['--check-for-update']);
  await eventually(update).toEqual({ status: 'current', detail: '1.0.0 is the newest version.' });
  expect(main.webContents.executeJavaScript).toHaveBeenCalledWith("location.hash = '#/settings'");
});

test('a package with no release address never looks', async () => {
  const app = await launch({ packaged: true });
  const main = await app.window('main');
  await ask(main, 'setup.checkForUpdate');
  expect((await stateOf(main, 'setup.desktop')).update.status).toBe('unsupported');
  expect(app.net.request).not.toHaveBeenCalled();
});
