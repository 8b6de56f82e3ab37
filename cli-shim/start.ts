// `npm start`: opens the desktop app, or serves the same page where it cannot run.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { packageFile, packageRoot } from '../app/common/package-files.ts';
import { sleep } from '../app/common/time.ts';
import { onboarding } from '../app/host/guides/runner.ts';
import { hasDisplay } from '../app/host/node-shell.ts';
import { pathsFor } from '../app/store/paths.ts';
import { askHost } from '../app/wire/dial.ts';
import { openClient } from './client.ts';
import { startOwnHost } from './own-process.ts';
import { reportError } from './report-error.ts';
import { offerLinks } from './serve.ts';
import { terminalIo } from './terminal.ts';

const DOWNLOAD_WAIT_MS = 300_000;
const WINDOW_WAIT_MS = 15_000;

const { env } = process;
const paths = pathsFor(env);

/** The `electron` package downloads its binary when first asked for its path. */
function electronBinary(): string | undefined {
  if (!existsSync(packageFile('node_modules', 'electron', 'path.txt'))) {
    console.log('Downloading Electron. This happens once, and can take a few minutes…');
  }
  const script = "process.stdout.write('\\n' + require('electron'))";
  const { status, stdout } = spawnSync(process.execPath, ['-e', script], {
    cwd: packageRoot,
    // Under Rosetta it would fetch an arm64 Electron, which cannot load the x64 packages that npm has installed.
    env: { ...env, npm_config_arch: process.arch },
    encoding: 'utf8',
    timeout: DOWNLOAD_WAIT_MS,
  });
  return status === 0 ? stdout.split('\n').at(-1) : undefined;
}

async function hostIs(
  test: (status: { kind: string; attached: boolean }) => boolean,
  waitMs: number,
  signal?: AbortSignal,
): Promise<boolean> {
  for (const deadline = Date.now() + waitMs; Date.now() < deadline && !signal?.aborted; await sleep(100)) {
    const status = await askHost(paths, 'status');
    if (status && test(status)) return true;
  }
  return false;
}

/** On a first run with no phone, shows what the product does. */
async function playSampleOnce(): Promise<void> {
  const state = onboarding({ paths });
  if (state.read().samplePlayed) return;
  const client = await openClient({ env, via: 'cli', io: { ...terminalIo(), notice: console.log } });
  try {
    const listed = (await client.request('call', { name: 'list_phones' })) as { backend: string; state: string }[];
    if (listed.some((phone) => phone.backend !== 'demo' && phone.state === 'ready')) return;
    state.update((draft) => Object.assign(draft, { samplePlayed: true }));
    console.log((await client.request('command', { name: 'demo' })).text);
  } finally {
    client.close();
  }
}

/** False when the app did not come up, so that the page can be served in its place. */
async function runDesktop(binary: string): Promise<boolean> {
  const { ELECTRON_RUN_AS_NODE: _asNode, ...clean } = env;
  const app = spawn(binary, [packageFile()], { env: clean, stdio: 'inherit' });
  const failed = new AbortController();
  const ended = once(app, 'exit').catch(() => [1]);
  void ended.then(([code]) => code !== 0 && failed.abort());
  if (!(await hostIs(({ kind }) => kind === 'desktop', DOWNLOAD_WAIT_MS, failed.signal))) {
    app.kill();
    return false;
  }
  await playSampleOnce().catch(reportError);
  process.exitCode = (await ended)[0] ?? 1;
  return true;
}

async function servePage(why: string): Promise<void> {
  console.log(`${why}, so the same app is served in your browser.`);
  const host = await startOwnHost({ env });
  await offerLinks(host);
  if (hasDisplay(env)) {
    await host.services.shell.openExternal(await host.pageLink()).catch(() => {});
    await hostIs(({ attached }) => attached, WINDOW_WAIT_MS);
  }
  await playSampleOnce().catch(reportError);
}

try {
  const binary = hasDisplay(env) && electronBinary();
  if (binary === false) await servePage('There is no display for the desktop app');
  else if (!binary) await servePage("Electron's binary could not be downloaded");
  else if (!(await runDesktop(binary))) await servePage('The desktop app did not start');
} catch (error) {
  process.exit(reportError(error));
}
