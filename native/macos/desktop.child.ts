import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import koffi from 'koffi';
import { parentChannel } from '../../app/common/parent-channel.ts';
import type { System } from '../desktop/desktop.ts';
import { serveDesktop } from '../desktop/serve.ts';
import { bind } from './bindings.ts';
import { loadPermissions } from './permissions.ts';
import { macPlatform } from './platform.ts';

const NOT_A_MAC: System = {
  macOS: null,
  installed: false,
  granted: { accessibility: false, screen: false },
  responsibleApp: { name: '', bundleId: null },
  backgroundProblem: null,
};

const bindings = bind((path) => koffi.load(path));
const run = async (program: string, args: string[]) =>
  (await promisify(execFile)(program, args, { timeout: 10_000 })).stdout;
const platform = macPlatform(bindings, loadPermissions(bindings), run);
if (process.platform !== 'darwin') platform.system = async () => NOT_A_MAC;

const channel = parentChannel();
const finish = serveDesktop(platform, channel, process.ppid);
const stop = () => finish().then(() => process.exit());
process.once('disconnect', stop);
// Only a process that holds keys down puts off its end. Any other must die even while it hangs in a native call.
channel.onMessage((request) => {
  if ((request as { method?: string }).method !== 'play' || process.listenerCount('SIGTERM') > 0) return;
  process.once('SIGTERM', stop).once('SIGINT', stop);
});
