import { conformance } from '../conformance/suite.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startCloudService } from '../simulators/cloud/service.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { describeWith } from '../support/programs.ts';
import { startCloudHost } from './host.ts';

const ALL = 'tree back recents shell unicode currentApp listApps lock openUrl clipboard pinch'.split(' ');
const allBut = (missing) => Object.fromEntries(ALL.map((name) => [name, !missing.includes(name)]));

/** A pattern that matches every `nth` request of its kind. */
function every(nth, pattern) {
  let count = 0;
  return { on: { test: (line) => pattern.test(line) && ++count % nth === 0 }, times: Number.POSITIVE_INFINITY };
}

async function start(phone, adb) {
  const cloud = await startCloudService();
  cloud.provisioningPolls = 2;
  cloud.onPhone = (made) => {
    // Without the host's own text recognition, ours reads the canvas too.
    if (!adb) return void made.without.push('screen.text');
    new SimulatedReader(made);
  };
  cloud.server.faults.push(
    { on: /^POST \/sessions$/, done: true, connection: 'cut' },
    { on: /^GET \/me/, status: 503, headers: { 'retry-after': '0' } },
    { on: /^GET \/sessions\/s/, status: 502, body: '<h1>Bad gateway</h1>' },
    { ...every(7, /op (screen|session)\./), status: 502, body: '<h1>Bad gateway</h1>' },
  );
  const host = await startCloudHost(cloud, { ...adb?.env, PHONE_HARNESS_API_KEY: cloud.key });
  host.owner.answerAll('once');
  await host.call('cloud_start', { phone, for: '30m' });
  const stop = () => Promise.all([cloud.close(), adb?.close()]);
  return { host, device: cloud.running[0].phone.device, stop };
}

conformance('cloud iPhone, through faults', {
  start: () => start('ios'),
  can: allBut(['tree', 'back', 'shell', 'currentApp', 'clipboard', 'pinch']),
});

describeWith(['adb'], 'over adb', () => {
  conformance('cloud Android, through faults', {
    start: async () => start('Temporary phone', await startAdbSimulator(null)),
    can: allBut(['clipboard']),
  });
});
