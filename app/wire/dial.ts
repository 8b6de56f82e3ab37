import { connect, type Socket } from 'node:net';
import { HarnessError } from '../common/errors.ts';
import type { Paths } from '../common/services.ts';
import { sleep } from '../common/time.ts';
import { isStillOurs, readAddress } from './address.ts';
import { type Handler, Peer } from './peer.ts';
import type { AgentMethods } from './protocol.ts';

const PATIENCE_MS = 15_000;

const lost = () =>
  new HarnessError(
    'SetupError',
    'Phone Harness stopped during the call, so its last action may or may not have happened. Look at the phone, then run the command again.',
  );

/** A connection to the running host; undefined when there is none. */
export function dial(paths: Paths, handle: Handler = () => {}): Promise<{ peer: Peer; socket: Socket } | undefined> {
  const address = readAddress(paths);
  if (!address || !isStillOurs(paths, address)) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const socket = connect({ path: address }, () => resolve({ socket, peer: new Peer(socket, handle, lost) }));
    socket.once('error', () => resolve(undefined));
  });
}

/** Waits for an answer that a working host gives at once. One that is suspended or hung gets the line dropped. */
export function promptly<T>(socket: Socket, answer: Promise<T>): Promise<T> {
  const timer = setTimeout(() => socket.destroy(), PATIENCE_MS);
  return answer.finally(() => clearTimeout(timer));
}

/** One request that needs no session. Undefined when no host answers it. */
export async function askHost<M extends 'status' | 'quit'>(
  paths: Paths,
  method: M,
): Promise<AgentMethods[M][1] | undefined> {
  const line = await dial(paths);
  if (!line) return undefined;
  try {
    return (await promptly(line.socket, line.peer.request(method)).catch(() => undefined)) as
      | AgentMethods[M][1]
      | undefined;
  } finally {
    line.socket.destroy();
  }
}

/** Waits until a host that is stopping has let go of everything. A successor that answers counts as that. */
export async function hostGone(paths: Paths): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(10)) {
    const line = await dial(paths);
    line?.socket.destroy();
    if (!line || (await askHost(paths, 'status'))) return;
  }
  throw new HarnessError(
    'SetupError',
    'Phone Harness is running but does not answer. If it was suspended in a terminal, resume it; otherwise end its process.',
  );
}

/** Stops the host and waits for that. False when none was running. */
export async function quitHost(paths: Paths): Promise<boolean> {
  const running = await askHost(paths, 'quit');
  await hostGone(paths);
  return running ?? false;
}
