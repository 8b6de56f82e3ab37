import { readManifest, signaturesOf } from '../app/calls/manifest.ts';
import { bindHelpers, withCallbacks } from '../app/scripts/binding.ts';
import { SELECTOR_VARIABLES } from '../app/wire/protocol.ts';
import { openClient } from './client.ts';
import { terminalIo } from './terminal.ts';

export { HarnessError } from '../app/common/errors.ts';

interface OpenOptions {
  name?: string;
  task?: string;
  platform?: string;
  serial?: string;
  session?: string;
  env?: NodeJS.ProcessEnv;
}

/** Every helper on one phone, through the host and its gate. The published types are generated from the catalogue. */
export async function openPhone({
  name = 'A Node program',
  task,
  env: given = process.env,
  ...selector
}: OpenOptions = {}) {
  const env = { ...given };
  for (const [key, variable] of Object.entries(SELECTOR_VARIABLES))
    env[variable] = selector[key as keyof typeof selector] ?? env[variable];
  const client = await openClient({ env, via: 'node', name, io: { ...terminalIo(), print() {} } });
  if (task) await client.request('call', { name: 'step', args: { step: '', task } });
  const helpers = bindHelpers(signaturesOf(readManifest()), (signature, args, chosen) =>
    withCallbacks(args, (guarded) => client.request('call', { name: signature.name, args: guarded, selector: chosen })),
  );
  return { ...helpers, close: client.close };
}
