// Runs each script through the `phone-harness` on PyPI and through ours, on the same simulated phone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { packageFile } from '../../app/common/package-files.ts';
import { DemoDevice } from '../../app/phones/demo/device.ts';
import { installPython, QUIET } from '../bench/peers/install.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { bin, startTestHost } from '../support/host.ts';
import { COMMANDS, SCRIPTS } from './scripts.ts';

const only = process.argv.slice(2);
const theirs = [installPython()];
const ours = [process.execPath, bin];
const migration = readFileSync(packageFile('docs', 'migration.md'), 'utf8');

const device = new DemoDevice({ animationMs: 0, blink: false, now: () => new Date(2026, 0, 5, 9, 41) });
const simulator = await startAdbSimulator({ device });
const { PHONE_HARNESS_PLATFORM: _chosen, ...adb } = simulator.env;
const host = await startTestHost({
  env: { ...adb, ...QUIET, PHONE_HARNESS_PLATFORM: '', PHONE_HARNESS_ANDROID_READER: 'false' },
});
const { PHONE_HARNESS_PLATFORM: _unset, ...env } = host.env;
host.owner.answerAll('once');

async function run([command, ...first], args, script = '') {
  device.reset();
  const child = spawn(command, [...first, ...args], { env, cwd: host.home });
  child.stdin.end(script);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  const { currentApp, page, focusedText, state } = device;
  const seen = {
    stdout: stdout.replaceAll(`${host.home}/`, ''),
    code,
    currentApp,
    page,
    focusedText,
    state: JSON.stringify(state),
  };
  return { seen, stderr };
}

// The Python tool makes the settings and the workspace, so that ours has to pick them up where they lie.
await run(theirs, ['config', 'set', 'platform', 'android']);
await run(theirs, ['config', 'set', 'cloud.minutes', '20']);
await run(theirs, [], 'pass');
const helpers = join(env.PH_AGENT_WORKSPACE, 'agent_helpers.py');
writeFileSync(helpers, '\ndef mine(): return "mine"\n', { flag: 'a' });
writeFileSync(join(env.PH_AGENT_WORKSPACE, '.env'), 'FROM_DOTENV="yes"\n');

const cases = [
  ...Object.entries(SCRIPTS).map(([name, entry]) => {
    const [script, reason] = [entry].flat();
    return { name, args: [], script: script.includes('os.') ? `import os\n${script}` : script, reason };
  }),
  ...Object.entries(COMMANDS).map(([name, reason]) => ({ name, args: name.split(' '), reason })),
].filter(({ name }) => only.length === 0 || only.includes(name));

let [failed, explained] = [0, 0];
for (const { name, args, script, reason } of cases) {
  const [before, after] = [await run(theirs, args, script), await run(ours, args, script)];
  const differing = Object.keys(before.seen).filter((key) => before.seen[key] !== after.seen[key]);
  const listed = reason !== undefined && migration.includes(`### ${reason}\n`);
  if (differing.length > 0 && listed) explained++;
  else if (differing.length > 0 || reason) {
    failed++;
    console.log(
      `${name}: ${differing.length > 0 ? 'differs, and docs/migration.md does not say why' : 'is listed as differing, but does not'}`,
    );
    for (const key of differing)
      console.log(
        `  ${key}\n    theirs: ${JSON.stringify(before.seen[key])}\n    ours:   ${JSON.stringify(after.seen[key])}`,
      );
    console.log(`  their errors: ${before.stderr.slice(-300)}\n  our errors: ${after.stderr.slice(-300)}`);
  }
}
await host.close();
await simulator.close();
console.log(
  `${cases.length - failed - explained} cases are the same in both tools, and ${explained} differ as documented.`,
);
console.log(`${cases.length - failed} passed, ${failed} failed`);
process.exit(failed > 0 ? 1 : 0);
