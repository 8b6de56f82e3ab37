// The simulator is proved by a client that shares nothing with ours: the `phone-harness` on PyPI.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { installPython, QUIET } from '../bench/peers/install.ts';
import { startAdbSimulator } from '../simulators/adb/simulator.ts';
import { startTestHost } from '../support/host.ts';

const command = installPython();
const simulator = await startAdbSimulator();
const host = await startTestHost({ env: { ...simulator.env, ...QUIET } });
const { device, unknown } = simulator.phone;

async function python(args: string[], script = ''): Promise<string> {
  const running = promisify(execFile)(command, args, { env: host.env, cwd: host.home });
  running.child.stdin.end(script);
  return (await running).stdout;
}

try {
  const shot = join(host.home, 'shot.png');
  const output = await python(
    [],
    `open_app("Contacts"); scroll("down"); print(find_text("Aaron Adams"), current_app())
screenshot(${JSON.stringify(shot)}); home()
open_app("Messages"); tap_text("Sam"); tap_text("Message")
type_text("On my way"); tap_ui("Send")
print(wait_for_text("Delivered"))`,
  );
  assert.match(output, /^\[\] com\.android\.contacts\n.*shot\.png\n\{'text': 'Delivered'/);
  assert.match(JSON.stringify(device.state.sent), /On my way/);
  assert.equal(readFileSync(shot).readUInt32BE(16), device.width);
  assert.deepEqual(unknown, []);

  // Each tool reads the phones that the other has remembered.
  await simulator.add({ serial: 'R5CT10', model: 'Galaxy S24' });
  await host.call('ensure_device', {}, { selector: { platform: 'android', serial: 'R5CT10' } });
  await host.call('android_use', { name: 'galaxy-s24' });
  assert.match(await python(['android']), /^primary: galaxy-s24.*\n {3}pixel-8 .*\n \* galaxy-s24 /);
  await python(['android', 'use', 'pixel-8']);
  assert.equal((await host.call('android_status')).primary, 'pixel-8');
  console.log('The Python phone-harness drives the simulator, and shares devices.json with this one.');
} finally {
  await host.close();
  await simulator.close();
}
