// One ten-step task on the adb simulator, by this tool and its peers. docs/android.md has the method.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packageFile } from '../../../app/common/package-files.ts';
import { installNpmPeers, installPython } from './install.ts';
import { TOOLS } from './tools.ts';

const ids = TOOLS.map(({ id }) => id);
const { values } = parseArgs({
  options: {
    only: { type: 'string', default: ids.filter((id) => id !== 'ours-stock').join() },
    runs: { type: 'string', default: '3' },
    trace: { type: 'boolean', default: false },
  },
});
const [only, runs] = [values.only.split(','), Number(values.runs)];
if (!only.every((id) => ids.includes(id)) || !(runs >= 1)) {
  console.error(`Usage: npm run bench:peers -- [--only ${ids.join()}] [--runs N] [--trace]`);
  process.exit(2);
}

if (only.includes('python')) installPython();
if (only.includes('mobile-mcp') || only.includes('agent-device')) installNpmPeers();
if (only.some((id) => id.startsWith('ours'))) execFileSync(process.execPath, [packageFile('tools', 'build.mjs')]);

// In namespaces of their own the tools have loopback and no other network, and none of their daemons outlives the run.
const folder = mkdtempSync(join(tmpdir(), 'peers-'));
const isolated = ['--map-root-user', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
const measure = [process.execPath, '--import', 'tsx', join(import.meta.dirname, 'measure.ts')];
const settings = JSON.stringify({ only, runs, trace: values.trace, folder });
const shell = ['sh', '-c', 'PATH=$PATH:/usr/sbin ip link set lo up && "$@"', 'sh'];
const { status, error } = spawnSync('unshare', [...isolated, ...shell, ...measure, settings], { stdio: 'inherit' });
rmSync(folder, { recursive: true, force: true });
if (error) console.error('This benchmark needs Linux, with the Debian packages util-linux, iproute2 and adb.');
process.exit(status ?? 1);
