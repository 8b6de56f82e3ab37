import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { sleep } from '../../../app/common/time.ts';
import { pathsFor } from '../../../app/store/paths.ts';
import { askHost, quitHost } from '../../../app/wire/dial.ts';
import { bin, sandboxEnv } from '../../support/host.ts';
import { median, ms, printTable, timed } from '../figures.ts';

const WARM_RUNS = 41;
const COLD_RUNS = 7;
const IDLE_SECONDS = 20;

/** Whole commands against a host in a process of its own, taken in turns so that a busy moment slows them all alike. */
export async function startUp() {
  const { env, remove } = sandboxEnv();
  const paths = pathsFor(env);
  const run = (args, input) => () => {
    const { status, stderr } = spawnSync(process.execPath, args, { env, input });
    if (status !== 0) throw new Error(String(stderr));
  };
  const script = run([bin], '//\nconsole.log(await currentApp())');
  const commands = {
    '`node -e 0`': run(['-e', '0']),
    'One-line TypeScript script, warm': script,
    '`python3 -c pass`': () => execFileSync('python3', ['-c', 'pass'], { env }),
    'One-line Python script, warm': run([bin], 'print(current_app())'),
    '`phone-harness observe`, warm': run([bin, 'observe']),
  };

  const cold = [];
  for (let n = 0; n < COLD_RUNS; n++) {
    await quitHost(paths);
    cold.push(await timed(script));
  }
  await sleep(2000);
  const { pid } = await askHost(paths, 'status');
  const idleMb = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

  const ticks = () =>
    readFileSync(`/proc/${pid}/stat`, 'utf8')
      .split(' ')
      .slice(13, 15)
      .reduce((sum, n) => sum + Number(n), 0);
  const before = ticks();
  await sleep(IDLE_SECONDS * 1000);
  const idleCpu = (ticks() - before) / IDLE_SECONDS;

  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let n = 0; n < WARM_RUNS; n++) {
    for (const [name, command] of Object.entries(commands)) times[name].push(await timed(command));
  }
  times['One-line TypeScript script, with no host running'] = cold;
  const bare = median(times['`node -e 0`']);
  printTable(
    ['Command', 'Median ms', 'Times `node -e 0`'],
    Object.entries(times).map(([name, all]) => [name, ms(median(all)), (median(all) / bare).toFixed(2)]),
  );
  console.log(
    `The idle headless host, with a warm sandbox, holds ${idleMb.toFixed(0)} MB and uses ${idleCpu.toFixed(2)}% of a core.\n`,
  );
  await quitHost(paths);
  remove();
}
