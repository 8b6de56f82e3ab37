// The real electron-builder and the real staging. Only what has to be downloaded from outside npm is a stand-in.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { parsePlistFile } from 'app-builder-lib/out/util/plist.js';
import { build } from 'electron-builder';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { builderOptions } from '../../tools/package/options.ts';
import { NODE_VERSION } from '../../tools/package/stage.ts';
import { mainJob } from './main-job.ts';

const top = mkdtempSync(join(tmpdir(), 'ph-packaged-'));
const output = join(top, 'Mes créations');
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const server = createServer(({ url }, response) => response.end(readFileSync(join(top, 'mirror', url))));
const ARCH = process.arch;
const PLIST = '<?xml version="1.0"?><plist version="1.0"><dict/></plist>';
// The marker, version and length of the fuses in Electron's binary, with each one on.
const BINARY = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09111111111';

function write(path: string, data: string | Buffer) {
  mkdirSync(dirname(join(top, path)), { recursive: true });
  writeFileSync(join(top, path), data, { mode: 0o755 });
}

/** Node's download folder, in which each system's Node is a copy of this one. */
function fillMirror() {
  const sums = [`linux-${ARCH}.tar.gz`, 'darwin-arm64.tar.gz', 'darwin-x64.tar.gz', 'win-x64.zip'].map((ending) => {
    const name = `node-${NODE_VERSION}-${ending.split('.')[0]}`;
    const archive = `node-${NODE_VERSION}-${ending}`;
    const folder = join('mirror', NODE_VERSION);
    write(join(folder, name, 'LICENSE'), name);
    write(join(folder, name, ending.startsWith('win') ? 'node.exe' : 'bin/node'), readFileSync(process.execPath));
    execFileSync('tar', ['-cf', archive, name], { cwd: join(top, folder) });
    rmSync(join(top, folder, name), { recursive: true });
    return `${sha256(readFileSync(join(top, folder, archive)))}  ${archive}\n`;
  });
  write(join('mirror', NODE_VERSION, 'SHASUMS256.txt'), sums.join(''));
  write('mirror/scrcpy', 'scrcpy');
}

function layOut(targets: object, files: Record<string, string>) {
  rmSync(join(top, 'electron'), { recursive: true, force: true });
  for (const [path, data] of Object.entries(files)) write(join('electron', path), data);
  const mirror = `http://127.0.0.1:${server.address().port}`;
  const scrcpy = { url: `${mirror}/scrcpy`, sha256: sha256('scrcpy') };
  const options = builderOptions({ PHONE_HARNESS_RELEASE_URL: 'https://example.com' }, { nodeMirror: mirror, scrcpy });
  const standIn = {
    electronDist: join(top, 'electron'),
    directories: { output },
    win: { signAndEditExecutable: false },
  };
  return build({ ...options, ...targets, config: { ...options.config, ...standIn } });
}

async function expectFusesOff(app: string) {
  const wire = await getCurrentFuseWire(app);
  const { RunAsNode, EnableNodeOptionsEnvironmentVariable: NodeOptions, EnableNodeCliInspectArguments } = FuseV1Options;
  expect(String.fromCharCode(wire[RunAsNode], wire[NodeOptions], wire[EnableNodeCliInspectArguments])).toBe('000');
}

/** Our files and the staged ones are there, and each native package has a binary for this target and for no other. */
function expectResources(resources: string, platform: string, arch: string) {
  const files = readdirSync(resources, { recursive: true }).map(String);
  const wanted = ['dist/electron-main.js', 'dist/renderer/index.html', 'assets/icons/tray-idleTemplate@2x.png']
    .concat('native/android/reader.dex', 'native/android/scrcpy-server', 'native/android/scrcpy-server.LICENSE')
    .map((file) => `app/${file}`);
  expect(
    [...wanted, `runtime/node${platform === 'win32' ? '.exe' : ''}`].filter((file) => !files.includes(file)),
  ).toEqual([]);
  const native = files.filter((file) => file.endsWith('.node') && !file.includes('wasm32'));
  expect(native.filter((file) => !file.includes(platform) || !file.includes(arch))).toEqual([]);
  for (const name of ['sharp', 'canvas', 'koffi', 'robotjs', 'node-screenshots']) expect(native.join()).toContain(name);
  expect(existsSync(join(resources, 'app/node_modules/vitest'))).toBe(false);
}

beforeAll(async () => {
  fillMirror();
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => {
  server.close().closeAllConnections();
  rmSync(top, { recursive: true, force: true });
});

describe('the Linux package', () => {
  const app = join(output, ARCH === 'x64' ? 'linux-unpacked' : `linux-${ARCH}-unpacked`);
  const listing = () => readdirSync(app, { recursive: true });
  let shipped: string[];
  beforeAll(async () => {
    await layOut({ linux: [`dir:${ARCH}`] }, { electron: BINARY });
    shipped = listing();
  });

  test('has its resources, and its fuses off', async () => {
    expectResources(join(app, 'resources'), 'linux', ARCH);
    await expectFusesOff(join(app, 'phone-harness-desktop'));
  });
  mainJob(() => [join(app, 'resources/runtime/node'), join(app, 'resources/app/cli-shim/phone-harness.cjs')]);

  test('has gained no file by running, which on a Mac would break its signature', () => {
    expect(listing().filter((file) => !shipped.includes(file))).toEqual([]);
  });
});

test('the Windows package has its resources, and its fuses off', async () => {
  await layOut({ win: ['dir:x64'] }, { 'electron.exe': BINARY });
  expectResources(join(output, 'win-unpacked/resources'), 'win32', 'x64');
  await expectFusesOff(join(output, 'win-unpacked/Phone Harness.exe'));
});

test('each macOS package has its own resources, no Dock icon, its usage strings, and its fuses off', async () => {
  const bundle = {
    'Info.plist': PLIST,
    'MacOS/Electron': '',
    'Resources/en.lproj/x': '',
    'Frameworks/Electron Helper.app/Contents/MacOS/Electron Helper': '',
    'Frameworks/Electron Framework.framework/Electron Framework': BINARY,
  };
  const files = Object.entries(bundle).map(([path, data]) => [`Electron.app/Contents/${path}`, data]);
  await layOut({ mac: ['dir:arm64', 'dir:x64'] }, Object.fromEntries(files));
  for (const [folder, arch] of Object.entries({ 'mac-arm64': 'arm64', mac: 'x64' })) {
    const app = join(output, folder, 'Phone Harness.app');
    expectResources(join(app, 'Contents/Resources'), 'darwin', arch);
    await expectFusesOff(app);
    expect(await parsePlistFile(join(app, 'Contents/Info.plist'))).toMatchObject({
      CFBundleIconFile: 'icon.icns',
      LSUIElement: true,
      NSBonjourServices: ['_adb-tls-pairing._tcp', '_adb-tls-connect._tcp'],
      NSLocalNetworkUsageDescription: expect.stringContaining('Wi-Fi'),
    });
  }
});
