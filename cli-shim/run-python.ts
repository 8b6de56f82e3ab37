import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { errorNames, isError, toErrorRecord } from '../app/common/errors.ts';
import { packageFile } from '../app/common/package-files.ts';
import { type ChildController, childOf, sleep } from '../app/common/time.ts';
import { pathsFor } from '../app/store/paths.ts';
import { readAddress } from '../app/wire/address.ts';
import { abortAtTimeout, EXIT, failureReport, withActions } from '../app/wire/outcome.ts';
import { MAX_FILE_BYTES, type ScriptOutcome } from '../app/wire/protocol.ts';
import type { Client } from './client.ts';
import { noPython, pythonsToTry, STORE_STUB_EXIT } from './find-python.ts';
import { workspaceOf } from './workspace.ts';

const WINDOWS = process.platform === 'win32';
/** The pipe that carries the script, and whose closing ends Python if this process dies. Windows passes on only 0 to 2. */
const LIFELINE = WINDOWS ? 0 : 3;
const KILL_AFTER_MS = 500;

export interface PythonScript {
  source: string;
  /** `-` for a piped script. */
  path: string;
  args?: string[];
  timeoutSeconds?: number;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** Takes the output in place of this process's own streams. All that the script starts then ends with it. */
  capture?: { cwd: string; stdout(text: string): void; stderr(text: string): void };
}

async function startPython({ env, capture }: PythonScript): Promise<ChildProcess> {
  const output = capture ? 'pipe' : 'inherit';
  for (const [program = '', ...flags] of pythonsToTry(env)) {
    const child = spawn(program, [...flags, '-uB', packageFile('cli-shim', 'python', 'launch.py'), String(LIFELINE)], {
      env,
      cwd: capture?.cwd,
      detached: Boolean(capture) && !WINDOWS,
      windowsHide: true,
      stdio: WINDOWS ? ['pipe', output, output] : [capture ? 'ignore' : 'inherit', output, output, 'pipe'],
    });
    if (await once(child, 'spawn').catch(() => false)) return child;
  }
  throw noPython();
}

function kill(child: ChildProcess, group: boolean, signal: NodeJS.Signals): void {
  try {
    if (WINDOWS)
      spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true }).on(
        'error',
        () => {},
      );
    else if (group && child.pid) process.kill(-child.pid, signal);
    else child.kill(signal);
  } catch {
    // It has ended already.
  }
}

/** Ends a script that outlives the owner's Stop by sleeping or by catching it. It gets a moment to end by itself. */
async function endOnStop(client: Client, life: ChildController, running: AbortSignal): Promise<void> {
  const reason = await client.request('interruption', undefined, running).catch((error) => error);
  if (!isError(reason, 'ConsentDenied')) return;
  await sleep(KILL_AFTER_MS, running).then(
    () => life.abort(reason),
    () => {},
  );
}

/** Runs a script in the caller's own Python, which starts up while the session opens and then shares it. */
export async function runPython(opening: Promise<Client>, script: PythonScript): Promise<ScriptOutcome> {
  const { source, path, args = [], timeoutSeconds, env, capture } = script;
  const child = await startPython(script);
  const exited = once(child, 'exit');
  const drained = Promise.all([child.stdout, child.stderr].map((stream) => stream && once(stream, 'close')));
  const lifeline = (child.stdio[LIFELINE] as Writable).on('error', () => {});
  if (capture) {
    child.stdout?.setEncoding('utf8').on('data', capture.stdout);
    child.stderr?.setEncoding('utf8').on('data', capture.stderr);
  }
  const life = childOf(script.signal);
  const timer = abortAtTimeout(life, timeoutSeconds);
  life.signal.addEventListener('abort', () => {
    kill(child, Boolean(capture), 'SIGTERM');
    const last = setTimeout(() => kill(child, Boolean(capture), 'SIGKILL'), KILL_AFTER_MS);
    void exited.then(() => clearTimeout(last));
  });

  const running = new AbortController();
  let client: Client | undefined;
  let outcome: ScriptOutcome;
  try {
    client = await opening;
    await client.request('begin', { source }, life.signal);
    void endOnStop(client, life, running.signal);
    const launch = {
      source,
      path,
      args,
      address: readAddress(pathsFor(env)),
      key: client.joinKey,
      workspace: workspaceOf(env),
      errors: Object.keys(errorNames),
      maxFileBytes: MAX_FILE_BYTES,
    };
    lifeline.write(`${JSON.stringify(launch)}\n`);
    const [code, signal] = await exited;
    life.signal.throwIfAborted();
    if (code === STORE_STUB_EXIT) throw noPython();
    outcome = { exitCode: code ?? EXIT.failed, report: signal ? `Python was ended by ${signal}.\n` : '' };
  } catch (error) {
    outcome = failureReport(toErrorRecord(life.signal.aborted ? life.signal.reason : error));
  } finally {
    running.abort();
    clearTimeout(timer);
    life.detach();
    lifeline.destroy();
  }
  await exited;
  if (capture && !WINDOWS) kill(child, true, 'SIGKILL');
  // A process that escaped the group could hold the pipes open for ever.
  if (capture) await Promise.race([drained, sleep(KILL_AFTER_MS)]);
  return withActions(outcome, (await client?.request('end', undefined).catch(() => [])) ?? []);
}
