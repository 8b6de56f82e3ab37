import { conformance } from '../conformance/suite.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { SimulatedReader } from '../simulators/reader/reader.ts';
import { provideServerFile, SimulatedScrcpy } from '../simulators/scrcpy/scrcpy.ts';
import { startTestHost } from '../support/host.ts';
import { describeWith } from '../support/programs.ts';

const abilities = 'tree back recents shell unicode currentApp listApps lock openUrl clipboard pinch';

async function start() {
  const adb = await startAdbSimulator();
  new SimulatedReader(adb.phone);
  new SimulatedScrcpy(adb.phone);
  const host = await startTestHost({ env: adb.env });
  provideServerFile(host);
  return { host, device: adb.phone.device, stop: () => adb.close() };
}

describeWith(['adb'], 'with the reader', () => {
  conformance('Android', { start, can: Object.fromEntries(abilities.split(' ').map((name) => [name, true])) });
});
