import { mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { startHost } from '../../app/host/host.ts';
import { nodeShell } from '../../app/host/node-shell.ts';
import { pathsFor } from '../../app/store/paths.ts';
import { readAddress } from '../../app/wire/address.ts';
import { askHost, dial, quitHost } from '../../app/wire/dial.ts';
import { runCli, sandboxEnv } from '../support/host.ts';

let box;
let paths;
function fresh(overrides) {
  box = sandboxEnv(overrides);
  paths = pathsFor(box.env);
}
afterEach(async () => {
  await quitHost(paths);
  box.remove();
});

const script = (source, env = {}) => runCli({ ...box.env, ...env }, [], { stdin: `//\n${source}`, cwd: box.home });
const pid = async () => (await askHost(paths, 'status')).pid;

describe('the host', () => {
  test('starts on demand behind a socket that only its user can open, and quits', async () => {
    fresh();
    expect((await script('print(await connectionState())')).stdout).toBe('ready\n');
    const socket = readAddress(paths);
    expect([socket, dirname(socket)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
    expect((await runCli(box.env, ['quit'])).stdout).toBe('Stopped.\n');
    expect(await askHost(paths, 'status')).toBeUndefined();
    expect(await runCli(box.env, ['quit'])).toMatchObject({ code: 0, stdout: 'Phone Harness is not running.\n' });
  });

  test('is one process when ten commands race to start it', async () => {
    fresh();
    const runs = await Promise.all(
      Array.from({ length: 10 }, (_, n) => script(`await (await connect('demo', 'p${n}')).home(); print(${n})`)),
    );
    expect(runs.map(({ stdout, stderr }) => stdout + stderr)).toEqual(runs.map((_, n) => `${n}\n`));
    const { stdout } = await runCli(box.env, ['phones']);
    expect(stdout.match(/^demo:p\d/gm)).toHaveLength(10);
  }, 180_000);

  test('fails a running script clearly when it is killed, and the next command replaces it', async () => {
    fresh();
    const running = script('print("up"); await wait(600)');
    await running.printed('up');
    const killed = await pid();
    process.kill(killed, 'SIGKILL');
    expect(await running).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^phone-harness: Phone Harness stopped during the call.*\n$/),
    });
    expect((await script('print(1)')).stdout).toBe('1\n');
    expect(await pid()).not.toBe(killed);
  });

  test('starts past the lock of one that died while starting, and past damaged run files', async () => {
    fresh();
    mkdirSync(join(paths.state, 'run'), { recursive: true });
    mkdirSync(join(paths.state, 'run.lock'));
    utimesSync(join(paths.state, 'run.lock'), 1, 1);
    for (const name of ['host.sock', 'host.address', 'agents.json'])
      writeFileSync(join(paths.state, 'run', name), '{rubbish');
    expect((await script('print(1)')).stdout).toBe('1\n');
  });

  test('works from a long home with spaces and accents', async () => {
    fresh();
    box.env.PHONE_HARNESS_HOME = join(box.home, 'Données de l’été', 'x'.repeat(120));
    paths = pathsFor(box.env);
    expect((await script('print(await connectionState())')).stdout).toBe('ready\n');
  });

  test("does not keep the first command's phone, settings or secrets", async () => {
    fresh();
    await script('await home()', { PHONE_HARNESS_MCP_PYTHON: '1', PHONE_HARNESS_API_KEY: 'pck_secret' });
    const { PHONE_HARNESS_PLATFORM: _demo, ...plain } = box.env;
    const { stdout } = await runCli(plain, ['config']);
    expect(stdout).toMatch(/^platform .*\(default\)$/m);
    expect(stdout).toMatch(/^mcp.python +false +\(default\)$/m);
    if (process.platform === 'linux')
      expect(readFileSync(`/proc/${await pid()}/environ`, 'utf8')).not.toContain('pck_secret');
  });

  test('gives way to a newer command, but not to an older one', async () => {
    fresh();
    const host = await startHost({ env: box.env, shell: nodeShell });
    const greet = async (version) => {
      const { peer, socket } = await dial(paths);
      return peer
        .request('hello', { version, name: 'x', via: 'cli', selector: {}, variables: {} })
        .finally(() => socket.destroy());
    };
    expect(await greet('0.9.0')).toHaveProperty('token');
    expect(await greet('10.0.0')).toEqual({ replaced: true });
    await host.closed;
  });

  test('is taken over by `serve`, then by the desktop app, and by nothing else', async () => {
    fresh();
    await script('print(1)');
    const serving = runCli(box.env, ['serve']);
    const { stdout } = await serving.printed('is running');
    expect(stdout).not.toMatch(/link=|http:/);
    expect(await pid()).toBe(serving.child.pid);
    expect(await runCli(box.env, ['serve'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/already running/),
    });

    const desktop = { env: box.env, shell: { ...nodeShell, kind: 'desktop' } };
    await startHost(desktop);
    expect((await serving).code).toBe(0);
    expect(await askHost(paths, 'status')).toMatchObject({ kind: 'desktop', attached: true });
    await expect(startHost(desktop)).rejects.toThrow(/already running/);
  });
});
