import type { CallerIo } from '../app/calls/session.ts';
import { HarnessError, isError } from '../app/common/errors.ts';
import { version } from '../app/common/version.ts';
import { pathsFor } from '../app/store/paths.ts';
import { dial, hostGone, promptly } from '../app/wire/dial.ts';
import type { Handler } from '../app/wire/peer.ts';
import { type AgentMethods, type Hello, selectorOf, type Welcome } from '../app/wire/protocol.ts';
import { agentName, tokenStore } from './agent-identity.ts';

const MAX_TRIES = 5;

export interface Client {
  request<M extends keyof AgentMethods>(
    method: M,
    params: AgentMethods[M][0],
    signal?: AbortSignal,
  ): Promise<AgentMethods[M][1]>;
  /** Lets another process share this session. */
  readonly joinKey: string;
  /** Aborts when the connection ends. */
  readonly closed: AbortSignal;
  close(): void;
}

export interface ClientOptions {
  env: NodeJS.ProcessEnv;
  via: Hello['via'];
  io: CallerIo;
  /** A client that names itself is one long connection, and an identity of its own. */
  name?: string;
}

function handlerOf(io: CallerIo): Handler {
  return (method, params) => {
    if (method === 'print' || method === 'notice' || method === 'readFile') return io[method](String(params));
    if (method === 'saveFile') return io.saveFile(params as Parameters<CallerIo['saveFile']>[0]);
    const { question, secret } = params as { question: string; secret?: boolean };
    return io.input(question, { secret });
  };
}

/** Opens a session with the host, starting the host or replacing an outdated one if need be. */
export async function openClient({ env, via, io, name }: ClientOptions): Promise<Client> {
  const paths = pathsFor(env);
  const tokens = name ? undefined : tokenStore(paths, env);
  const variables = Object.entries(env).filter(([variable]) => variable.startsWith('PHONE_HARNESS_'));
  const hello: Hello = {
    version,
    via,
    name: name ?? agentName(env),
    token: tokens?.read(),
    selector: selectorOf(env),
    variables: Object.fromEntries(variables) as Record<string, string>,
  };
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const line = await dial(paths, handlerOf(io));
    if (!line) {
      await (await import('./launch-host.ts')).launchHost(paths, env);
      continue;
    }
    const { peer, socket } = line;
    const welcome = (await promptly(socket, peer.request('hello', hello)).catch((error) => {
      if (isError(error, 'SetupError')) return { replaced: true };
      socket.destroy();
      throw error;
    })) as Welcome;
    if (welcome.replaced) {
      socket.destroy();
      await hostGone(paths);
      continue;
    }
    if (welcome.token !== hello.token) tokens?.write(welcome.token);
    return {
      request: (method, params, signal) => peer.request(method, params, signal) as never,
      joinKey: welcome.joinKey,
      closed: peer.closed,
      close: () => socket.destroy(),
    };
  }
  throw new HarnessError(
    'SetupError',
    'Phone Harness keeps stopping as it starts. Run `phone-harness serve` to see why.',
  );
}
