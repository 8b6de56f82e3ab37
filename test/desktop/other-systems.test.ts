import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../app/common/package-files.ts';
import { cliOf } from '../../app/setup/computer.ts';
import { writePrivate } from '../../app/store/json-file.ts';
import { addressFile, PIPE_PREFIX } from '../../app/wire/address.ts';
import { dial } from '../../app/wire/dial.ts';
import { pythonsToTry } from '../../cli-shim/find-python.ts';
import { describeWith } from '../support/programs.ts';
import { newAccount } from './account.ts';

describe('Python on a Mac', () => {
  const [shim, brewed] = ['/usr/bin/python3', '/opt/homebrew/bin/python3'];
  const tools = '/Library/Developer/CommandLineTools/usr/bin/python3';

  test.each([
    ["is never Apple's without the developer tools", [shim], []],
    ["is Homebrew's even when the PATH lacks it", [shim, brewed], [brewed]],
    ["is the PATH's when that works", [shim, brewed, tools], [shim, brewed]],
  ])('%s', (_name, files, wanted) => {
    const commands = pythonsToTry({ PATH: '/usr/bin:/bin' }, 'darwin', (path) => files.includes(path));
    expect(commands.flat()).toEqual([...wanted, 'python']);
  });
});

describeWith(['python3'], 'Python on Windows', () => {
  /** Opens the pipe against a stand-in whose first opens fail with these errors. */
  function open(...errors: string[]) {
    const source = `
import errno, os, sys, types
from phone_harness import _wire
errors, steps = sys.argv[1:], []
def opened(*_):
    steps.append("open")
    if errors: raise OSError(getattr(errno, errors.pop(0)), "refused")
    return 7
sys.modules["_winapi"] = types.SimpleNamespace(WaitNamedPipe=lambda name, ms: steps.append("wait"))
sys.platform, os.O_BINARY, os.open = "win32", 0, opened
try: print(_wire._open("pipe"), *steps)
except OSError as error: print(type(error).__name__, *steps)`;
    return String(
      execFileSync('python3', ['-Bc', source, ...errors], { cwd: packageFile('cli-shim', 'python') }),
    ).trim();
  }

  test('waits its turn at a busy pipe', () => expect(open('EINVAL')).toBe('7 wait open wait open'));
  test('gives up on any other error', () => expect(open('EACCES')).toBe('PermissionError wait open'));
});

test('under `npm start`, agents are given the Node that ran npm', () => {
  Object.assign(process.versions, { electron: '45.0.0' });
  onTestFinished(() => void delete process.versions.electron);
  expect(cliOf(newAccount({ env: { npm_node_execpath: '/versions/22/node' } }).computer).node).toBe(
    '/versions/22/node',
  );
});

describe("a listener at the last host's address", () => {
  async function isDialled(addressIn: (home: string) => string, prepare = (_address: string) => {}) {
    const { computer, home } = newAccount();
    const [address, folder] = [addressIn(home), process.cwd()];
    // Off Windows, a pipe's name is a file in the current folder.
    process.chdir(home);
    const server = createServer().listen(address);
    await once(server, 'listening');
    prepare(address);
    writePrivate(addressFile(computer.paths), address);
    const line = await dial(computer.paths);
    line?.socket.destroy();
    server.close();
    process.chdir(folder);
    return line !== undefined;
  }

  test('is used on Windows only while that host lives', async () => {
    const ended = spawnSync(process.execPath, ['--version']).pid;
    expect(await isDialled(() => `${PIPE_PREFIX}${process.pid}-a`)).toBe(true);
    expect(await isDialled(() => `${PIPE_PREFIX}${ended}-a`)).toBe(false);
  });

  // Only root can give a file away.
  test.runIf(process.getuid?.() === 0)("is not used if its socket is another user's", async () => {
    const socket = (home: string) => join(home, 's');
    expect(await isDialled(socket)).toBe(true);
    expect(await isDialled(socket, (address) => chownSync(address, 65_534, 65_534))).toBe(false);
  });
});
