import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readManifest } from '../../app/calls/manifest.ts';
import { builtEntry } from '../../app/common/package-files.ts';
import { version } from '../../app/common/version.ts';
import { pathsFor } from '../../app/store/paths.ts';
import { quitHost } from '../../app/wire/dial.ts';
import { deviceOf } from '../support/demo.ts';
import { bin, sandboxEnv, startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';

let host;
let device;
beforeAll(async () => {
  host = await startTestHost();
  device = await deviceOf(host);
  writeFileSync(join(host.home, 'script.rb'), 'puts 1');
  writeFileSync(join(host.home, 'wide.ts'), Buffer.from('\uFEFFprint("é")\r\n', 'utf16le'));
  writeFileSync(join(host.home, 'latin.ts'), Buffer.from('print("é")', 'latin1'));
});
afterAll(() => host.close());

const ph = (line, options) => host.cli(line.split(' ').filter(Boolean), options);
const json = async (line) => JSON.parse((await ph(`${line} --json`)).stdout);

describe('the command', () => {
  test.each([
    ['--version', 0, `phone-harness ${version}\n`],
    ['config get platform -V', 0, `phone-harness ${version}\n`],
    ['config get platform', 0, '"demo"\n'],
    ['config get no.such', 1, 'no.such: unset\n'],
    ['run wide.ts', 0, 'é\n'],
  ])('%s exits %i', async (line, code, stdout) => {
    expect(await ph(line)).toMatchObject({ code, stdout, stderr: '' });
  });

  test.each([
    ['', 1, /no script on standard input/],
    ['nonsense', 2, /unknown command/],
    ['--nonsense', 2, /unknown option/],
    ['config set platform palm', 2, /Unknown platform "palm". Use one of/],
    ['run missing.ts', 1, /Cannot read missing.ts/],
    ['run script.rb', 2, /ending .ts, .js or .py/],
    ['run latin.ts', 1, /Save it as UTF-8/],
    ['tap', 2, /Name a target/],
    ['tap --x ten --y 1', 2, /must be a number/],
    ['tap Settings --verify {"text_present":["x"]}', 2, /verify: Unrecognized key: "text_present"/],
    ['swipe up --end-x 5', 2, /all of start_x/],
    ['config set android on', 2, /would replace android\./],
    ['config set platform.mine 1', 2, /would replace platform/],
    ['tap --index 1', 1, /generation/],
    ['press SELF_DESTRUCT', 2, /expected one of/],
    ['clipboard', 3, /clipboard/],
    ['serve --transport http', 2, /bearer token/],
  ])('"%s" exits %i with one clear message', async (line, code, message) => {
    const result = await ph(line);
    expect(result.stderr).toMatch(message);
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect(result).toMatchObject({ code, stdout: '' });
  });

  test('takes a virtual environment named .env for no settings at all', async () => {
    const workspace = join(host.home, 'with-venv');
    mkdirSync(join(workspace, '.env'), { recursive: true });
    expect(await ph('phones', { env: { PH_AGENT_WORKSPACE: workspace } })).toMatchObject({ code: 0, stderr: '' });
  });

  test('stores a key that it does not know, and says so', async () => {
    const stderr = expect.stringMatching(/no such setting/);
    expect(await ph('config set mine.key 5')).toMatchObject({ code: 0, stdout: 'mine.key = "5"\n', stderr });
  });

  test('lists every command in its help, and every helper that its skill names exists', async () => {
    const help = (await ph('--help')).stdout;
    const calls = readManifest();
    for (const { cli } of calls) if (cli) expect(help).toMatch(new RegExp(`^  ${cli.verb.split(' ')[0]} `, 'm'));
    const named = [...(await ph('skill')).stdout.matchAll(/`([a-z]\w+)\(/g)].map(([, name]) => name);
    const { stdout } = await ph('', {
      stdin: `//\nprint(${JSON.stringify(named)}.filter((name) => !(name in globalThis)))`,
    });
    expect([named.length > 30, stdout]).toEqual([true, '[]\n']);
  });

  test('doctor passes on the demo phone, and fails with a next step where there is no adb', async () => {
    expect(await ph('--doctor')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^\[PASS\] [\s\S]*\nall clear\n$/),
    });
    const { code, stdout } = await ph('doctor android --json');
    expect(code).toBe(1);
    expect(JSON.parse(stdout).checks).toContainEqual(
      expect.objectContaining({ status: 'fail', hint: expect.any(String) }),
    );
  });

  test('does a task one step at a time, with an index that holds from one command to the next', async () => {
    await ph('press home');
    const { compact_dom, observation_generation } = await json('observe');
    const [, index] = /\[(\d+)\][^\n]*"Contacts"/.exec(compact_dom);
    expect(await json(`tap --index ${index} -g ${observation_generation}`)).toMatchObject({
      foreground_app: device.currentApp,
    });
    expect(device.currentApp).toMatch(/contacts/);
    expect((await ph(`tap --index ${index} -g ${observation_generation}`)).stderr).toMatch(/Observe again/);
    expect((await ph('swipe up --distance long')).stdout).toMatch(/^swipe\ngeneration \d+, .*\n[\s\S]*^\[\d+\]/m);
    expect((await ph('settle --timeout 20')).stdout).toBe('Settled.\n');
    expect((await ph('wait --text Absent --timeout 0')).code).toBe(1);
    expect((await ph('settings wifi')).code).toBe(0);
    expect((await ph('wait --text Wi-Fi --app com.android.settings')).code).toBe(0);
    await ph('clipboard --set hello');
    expect(device.clipboard).toBe('hello');
    expect(await json('screenshot a.png --som')).toBe(join(host.home, 'a.png'));
    expect((await json('report --optimal-steps 1')).steps_executed).toBeGreaterThanOrEqual(5);
  });
});

async function firstOutput(command, args, until) {
  const { env, remove } = sandboxEnv();
  const child = spawn(command, args, { env });
  let output = '';
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk;
    if (until.test(output)) break;
  }
  const link = /http:\S+/.exec(output)?.[0];
  const page = await (await fetch(link)).text();
  await Promise.all([quitHost(pathsFor(env)), once(child, 'exit')]);
  remove();
  return { output, page };
}

test('npm start with no display says so, serves the page and plays the sample task', async () => {
  const { output, page } = await firstOutput(process.execPath, [builtEntry('start')], /nothing was sent/);
  expect(output).toMatch(/^There is no display.*\nWatch and approve here .*#link=.*\nSample task[\s\S]*6\. Tap Send/);
  expect(page).toContain('<title>Phone Harness</title>');
});

describeWith(['script'], 'in a terminal', () => {
  test.runIf(process.platform === 'linux')('serve prints the one-time link', async () => {
    const { output } = await firstOutput(
      'script',
      ['-qec', `'${process.execPath}' '${bin}' serve`, '/dev/null'],
      /Press Enter/,
    );
    expect(output).toMatch(/http:\/\/127.0.0.1:\d+\/#link=\S{20}/);
  });
});
