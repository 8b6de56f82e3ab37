import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HarnessError } from '../../app/common/errors.ts';
import { onboarding } from '../../app/host/guides/runner.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startCloudService } from '../simulators/cloud/service.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { bin, startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';
import { cloudApprovals, realHome } from './rig.ts';

// Every write to a file fails. A full disk sends no signal, so the limit's own is ignored.
const NO_ROOM = `ulimit -f 0; export NODE_OPTIONS="--import=data:text/javascript,process.on('SIGXFSZ',()=>{})"`;

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

test('with no room, each save fails clearly and changes nothing, no phone is rented, and agents go on', async () => {
  const cloud = await startCloudService();
  onTestFinished(() => cloud.close());
  const box = realHome({ ...cloud.env, PHONE_HARNESS_API_KEY: cloud.key }, cloudApprovals(cloud));
  await box.cli('config set platform demo');
  await box.script('await openApp("Notes"); await saveFlow("first");');
  const before = contentsOf(box.paths.config);
  expect(Object.keys(before)).toContain('flows/first.trace.jsonl');

  await box.serve(NO_ROOM);
  expect(await box.script('await openApp("Settings"); print(await currentApp())')).toMatchObject({
    stdout: 'com.android.settings\n',
    stderr: '',
  });
  const saves = {
    'config set platform wda': 'config.json',
    'record save second': 'second.trace.jsonl',
    [`cloud login ${cloud.key}`]: 'secrets.json',
    'cloud start ios': 'cloud-sessions.json',
  };
  for (const [line, file] of Object.entries(saves)) {
    const { code, stderr } = await box.cli(line);
    expect.soft(stderr).toMatch(new RegExp(`Could not save \\S+${file} \\(EFBIG\\). Free some disk space`));
    expect(code).toBe(1);
  }
  expect(contentsOf(box.paths.config)).toEqual(before);
  expect(cloud.sessions).toEqual([]);
  expect((await box.cli('doctor')).stdout).toMatch(/\[WARN\] activity log: .*cannot be saved/);

  await box.serve();
  expect((await box.cli('config set platform wda')).code).toBe(0);
});

test('with no room for a first start, the command says what to look at', () => {
  const { env } = realHome();
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 0; exec "$0" "$1" phones', process.execPath, bin], {
    env,
  });
  expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/did not start.*the disk may be full/)]);
});

test('with no room, the owner can still go through set-up', async () => {
  const host = await startTestHost();
  onTestFinished(() => host.close());
  const saving = vi.spyOn(host.services.use(onboarding), 'update').mockImplementation(() => {
    throw new HarnessError('StoreError', 'No room.');
  });
  await host.owner.command('guide.start', { guide: 'wda' });
  await host.owner.topic('guide.state', ({ current }) => current?.step.id === 'address');
  await host.owner.command('guide.leave');
  await host.owner.command('guide.skipWelcome');
  expect(await host.owner.topic('guide.state')).toMatchObject({ current: null, firstRun: false });
  expect(saving).toHaveBeenCalled();
});

describeWith(['adb'], 'with no room to remember it', () => {
  test('a new Android phone can still be used', async () => {
    const adb = await startAdbSimulator();
    onTestFinished(() => adb.close());
    new SimulatedReader(adb.phone);
    const box = realHome(adb.env);
    await box.cli('config');
    await box.serve(NO_ROOM);
    expect(await box.cli('launch Settings')).toMatchObject({ code: 0, stderr: '' });
    expect(adb.phone.device.currentApp).toBe('com.android.settings');
  });
});
