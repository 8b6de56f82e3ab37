import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openClient } from '../../cli-shim/client.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startCloudService } from '../simulators/cloud/service.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { startWdaSimulator } from '../simulators/wda/simulator.ts';
import { describeWith } from '../support/programs.ts';
import { cloudApprovals, eventually, mcpTools, realHome } from './rig.ts';

/** Kills the host as the finger lands. A stock Android and an iPhone finish the gesture by themselves, so it is short. */
async function killedWithFingerDown(box, device, seconds) {
  const host = await box.serve();
  await box.script('await openApp("Contacts"); await screen();');
  let landings = 0;
  const { touch } = device;
  device.touch = (phase, ...rest) => {
    if (phase === 'down' && ++landings) host.kill('SIGKILL');
    return touch.call(device, phase, ...rest);
  };
  const [x, y] = [device.width / 2, device.height * 0.7];
  const { code, stderr } = await box.script(`await drag(${x}, ${y}, ${x}, ${y / 2}, ${seconds}); await wait(600);`);
  expect(stderr).toMatch(/^phone-harness: Phone Harness stopped during the call, .*may or may not have happened.*\n$/);
  expect(code).toBe(1);
  await eventually(() => device.fingersDown).toBe(0);
  expect(await box.cli('launch Settings')).toMatchObject({ code: 0 });
  expect([device.currentApp, landings]).toEqual(['com.android.settings', 1]);
}

describeWith(['adb'], 'kill -9 of the host with a finger down on an Android', () => {
  test.each([
    ['stock commands', 'false', 1],
    ['the reader', 'true', 60],
  ])('through %s', async (_name, reader, seconds) => {
    const adb = await startAdbSimulator();
    onTestFinished(() => adb.close());
    new SimulatedReader(adb.phone);
    await killedWithFingerDown(
      realHome({ ...adb.env, PHONE_HARNESS_ANDROID_READER: reader }),
      adb.phone.device,
      seconds,
    );
  });
});

test('kill -9 of the host with a finger down through WebDriverAgent', async () => {
  const wda = await startWdaSimulator();
  onTestFinished(wda.close);
  await killedWithFingerDown(realHome(wda.env, { 'wda.url': wda.url }), wda.device, 1);
});

test('kill -9 of the host with a finger down on a cloud iPhone, which stays rented and attached', async () => {
  const cloud = await startCloudService();
  onTestFinished(() => cloud.close());
  const box = realHome(
    { ...cloud.env, PHONE_HARNESS_API_KEY: cloud.key, PHONE_HARNESS_PLATFORM: '' },
    cloudApprovals(cloud),
  );
  expect(await box.cli('cloud start ios')).toMatchObject({ code: 0 });
  await killedWithFingerDown(box, cloud.running[0].phone.device, 1);
  expect(cloud.sessions).toHaveLength(1);
});

test('an MCP client keeps the phone that it chose across a new host, even after a choice that failed', async () => {
  const box = realHome();
  const tool = await mcpTools(box.env);
  await tool('choose', { id: 'demo:chosen' });
  await box.killHost();
  expect(await tool('choose', { id: 'palm' })).toMatchObject({ error: 'BadArgument' });
  expect(await tool('health_check')).toMatchObject({ device_id: 'demo:chosen' });
});

test('a command does not wait for ever on a host that is suspended', async () => {
  const box = realHome();
  const host = await box.serve();
  host.kill('SIGSTOP');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  const clock = setInterval(() => vi.advanceTimersByTime(5000), 5);
  const error = await openClient({ env: box.env, via: 'cli', io: {} }).catch((caught) => caught);
  clearInterval(clock);
  vi.useRealTimers();
  host.kill('SIGCONT');
  expect(error).toMatchObject({ name: 'SetupError', message: expect.stringMatching(/does not answer/) });
  expect((await box.cli('phones')).code).toBe(0);
});

test('the next host removes a file that a killed one was writing', async () => {
  const box = realHome();
  await box.cli('config set platform demo');
  await box.killHost();
  const partial = join(box.paths.config, 'secrets.json.4242.partial');
  writeFileSync(partial, '{"secrets": {"key": ');
  expect((await box.cli('config get platform')).code).toBe(0);
  expect(existsSync(partial)).toBe(false);
});
