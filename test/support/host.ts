import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dispatcher } from '../../app/calls/dispatcher.ts';
import { packageFile } from '../../app/common/package-files.ts';
import { startHost } from '../../app/host/host.ts';
import { nodeShell } from '../../app/host/node-shell.ts';
import { localFiles } from '../../app/wire/local-files.ts';
import { selectorOf } from '../../app/wire/protocol.ts';
import { attachOwner } from './owner.ts';

export const bin = packageFile('cli-shim', 'phone-harness.cjs');

/** An environment that reaches no real home folder, adb server, cloud service or display. */
export function sandboxEnv(overrides = {}) {
  const home = mkdtempSync(join(realpathSync(tmpdir()), 'ph-'));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PHONE_HARNESS|PH_|ANDROID_|ADB_|CLAUDE|CODEX|CURSOR|XDG_|DISPLAY|WAYLAND)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PHONE_HARNESS_HOME: home,
    PH_AGENT_WORKSPACE: join(home, 'workspace'),
    PHONE_HARNESS_PLATFORM: 'demo',
    ADB_MDNS: '0',
    PHONE_HARNESS_CLOUD_API: 'http://127.0.0.1:9',
    PHONE_HARNESS_CLOUD_OAUTH_ISSUER: 'http://127.0.0.1:9',
    // With no server of its own, a test must not find the real adb and start one.
    ...(!('ADB_SERVER_SOCKET' in overrides) && { PHONE_HARNESS_ADB: join(home, 'no-adb-here') }),
    ADB_SERVER_SOCKET: `localfilesystem:${join(home, 'no-adb')}`,
    TMPDIR: home,
    HOME: home,
    USERPROFILE: home,
    APPDATA: join(home, 'AppData'),
    LOCALAPPDATA: join(home, 'AppData'),
    ...overrides,
  };
  return { home, env, remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }) };
}

/** Runs the real command. The promise also carries `child`, and `printed(text)`, which waits for that output. */
export function runCli(env, args = [], { stdin = '', cwd = env.PHONE_HARNESS_HOME } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { env, cwd });
  const output = { stdout: '', stderr: '' };
  const waiting = new Set();
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
      for (const check of waiting) check();
    });
  }
  child.stdin.on('error', () => {}).end(stdin);
  const printed = (text) =>
    new Promise((resolve) => {
      const check = () => (output.stdout + output.stderr).includes(text) && resolve(output);
      waiting.add(check);
      check();
    });
  const ended = new Promise((resolve) => child.on('close', (code, signal) => resolve({ code, signal, ...output })));
  return Object.assign(ended, { child, printed });
}

/**
 * The real host in this process, with a home of its own and the demo phone unless `env` names another.
 * Nobody is attached until `owner` is first used, or a page is opened.
 */
export async function startTestHost({ env: overrides = {}, shell = {}, prepare } = {}) {
  const { home, env, remove } = sandboxEnv(overrides);
  const opened = [];
  const host = await startHost({
    env,
    prepare,
    shell: { ...nodeShell, openExternal: async (url) => void opened.push(url), ...shell },
  });
  const printed = [];
  const notices = [];
  let owner;
  let agents = 0;

  /** An agent's session that keeps its phone until it is closed. */
  const session = ({
    name = 'Test agent',
    identity = `agent-${++agents}`,
    via = 'node',
    selector = selectorOf(env),
    ...rest
  } = {}) =>
    host.services.use(dispatcher).session({
      agent: { identity, name, via, task: '', step: '' },
      selector,
      ...localFiles(home, host.services.paths),
      print: (text) => printed.push(text),
      notice: (line) => notices.push(line),
      ...rest,
    });

  return {
    home,
    env,
    host,
    services: host.services,
    /** Links that the host asked the system to open. */
    opened,
    printed,
    notices,
    session,
    /** One call, as one command of the same agent each time. */
    async call(name, args = {}, options = {}) {
      const own = session({ identity: 'agent' });
      return own.call(name, args, options).finally(() => own.close());
    },
    get owner() {
      if (!owner || owner.closed) owner = attachOwner(host);
      return owner;
    },
    cli: (args, options = {}) => runCli({ ...env, ...options.env }, args, options),
    pageUrl: () => host.pageLink(),
    async close() {
      await host.close();
      remove();
    },
  };
}
