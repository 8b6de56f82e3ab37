import { afterAll, beforeAll, expect, test } from 'vitest';
import { DemoDevice } from '../../app/phones/demo/device.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';
import { bench } from './trial.ts';

describeWith(['adb'], 'over stock adb', () => {
  const device = new DemoDevice({ animationMs: 0, size: { width: 720, height: 1280, density: 2 } });
  let simulator: Awaited<ReturnType<typeof startAdbSimulator>>;
  let host: Awaited<ReturnType<typeof startTestHost>>;
  beforeAll(async () => {
    simulator = await startAdbSimulator({ device });
    host = await startTestHost({ env: simulator.env });
    host.owner.answerAll('once');
  });
  afterAll(async () => {
    await host.close();
    await simulator.close();
  });

  test('a flow from one phone replays on another of another size', async () => {
    const { path, ending } = await (await bench(host, 'source')).record('new note');
    expect(await host.call('replay', { flow: path })).toMatchObject({ healed: [] });
    expect(device.state.notes).toEqual(ending.state.notes);
  });

  test("the crawler measures targets by the phone's own density", async () => {
    const { findings } = await host.call('crawl', { package: 'com.example.trails', max_depth: 1 });
    expect(findings.map(({ detail }) => detail)).toContainEqual(expect.stringContaining('20 × 20 dp'));
  });
});
