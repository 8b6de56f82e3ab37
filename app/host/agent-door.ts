import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { z } from 'zod';
import { dispatcher } from '../calls/dispatcher.ts';
import type { CallerIo, Session } from '../calls/session.ts';
import { HarnessError } from '../common/errors.ts';
import { inert, inertLine } from '../common/inert.ts';
import type { Services } from '../common/services.ts';
import { abortable, childOf } from '../common/time.ts';
import { claimOf } from '../scripts/claim.ts';
import { runScript } from '../scripts/run-script.ts';
import { Peer } from '../wire/peer.ts';
import { type AgentMethods, MAX_SCRIPT_BYTES } from '../wire/protocol.ts';
import { identities } from './identities.ts';

/** What the socket may ask of the host itself. */
export interface HostControls {
  status(): AgentMethods['status'][1];
  /** Whether a caller of this version should get a newer host in this one's place. */
  outdated(callerVersion: string): boolean;
  open(): Promise<void>;
  quit(): void;
}

const word = z.string().max(500);
const selector = z.object({ id: word, platform: word, serial: word, session: word }).partial();
const source = z.string().max(MAX_SCRIPT_BYTES);
const callRequest = z.object({
  name: word,
  args: z.record(z.string(), z.unknown()).optional(),
  selector: selector.optional(),
});

const params = {
  hello: z.object({
    version: word,
    name: word,
    via: z.enum(['python', 'typescript', 'cli', 'node', 'mcp']),
    token: word.optional(),
    selector,
    variables: z.record(word, z.string().max(10_000)),
  }),
  join: z.object({ key: word }),
  call: callRequest,
  command: callRequest,
  script: z.object({
    source,
    filename: z.string().max(4096),
    helpers: source.optional(),
    timeoutSeconds: z.number().positive().optional(),
  }),
  begin: z.object({ source }),
  end: z.unknown(),
  interruption: z.unknown(),
  open: z.unknown(),
  quit: z.unknown(),
  status: z.unknown(),
} satisfies Record<keyof AgentMethods, z.ZodType>;

type Methods = {
  [M in keyof AgentMethods]: (
    given: z.output<(typeof params)[M]>,
    signal: AbortSignal,
  ) => Promise<AgentMethods[M][1] extends undefined ? void : AgentMethods[M][1]>;
};

const joinable = () => new Map<string, Session>();

function ioOf(peer: Peer): CallerIo {
  return {
    print: (text) => peer.notify('print', text),
    notice: (line) => peer.notify('notice', line),
    saveFile: async (file) => String(await peer.request('saveFile', file)),
    readFile: async (path) =>
      z.object({ name: word, bytes: z.instanceof(Buffer) }).parse(await peer.request('readFile', path)),
    input: async (question, options) =>
      z
        .string()
        .nullish()
        .parse(await peer.request('input', { question, ...options })) ?? null,
  };
}

/** Serves one connection to the agent socket. Dropping it cancels whatever it began. */
export function serveAgent(socket: Socket, services: Services, host: HostControls): void {
  let joined: Session | undefined;
  let endScript: (() => void) | undefined;
  const session = (): Session => {
    if (joined) return joined;
    throw new HarnessError('BadArgument', 'Say hello before anything else.');
  };

  const methods: Methods = {
    async hello(hello) {
      if (joined) throw new HarnessError('BadArgument', 'This connection already has a session.');
      if (host.outdated(hello.version)) {
        host.quit();
        return { replaced: true };
      }
      const { token, identity, tally } = services.use(identities).resume(hello.token);
      const agent = { identity, name: inertLine(hello.name, 60) || 'An agent', via: hello.via, task: '', step: '' };
      const own = services
        .use(dispatcher)
        .session({ agent, tally, selector: hello.selector, variables: hello.variables });
      const joinKey = randomBytes(16).toString('hex');
      services.use(joinable).set(joinKey, own);
      peer.closed.addEventListener('abort', () => {
        services.use(joinable).delete(joinKey);
        void own.close();
      });
      joined = own;
      return { token, joinKey };
    },
    async join({ key }) {
      joined ??= services.use(joinable).get(key);
      if (!joined) throw new HarnessError('Cancelled', 'The command that started this script has ended.');
    },
    call: ({ name, args, selector }, signal) => session().call(name, args, { signal, selector, io }),
    async command(request, signal) {
      const { cli } = services.use(dispatcher).find(request.name);
      const result = await methods.call(request, signal);
      return { result, text: inert(cli?.text(result) ?? ''), exitCode: cli?.exitCode?.(result) ?? 0 };
    },
    script: (request, signal) => runScript(services, session(), request, { signal, io }),
    async begin(script, signal) {
      endScript?.();
      endScript = undefined;
      session().claim(claimOf(script.source));
      endScript = await session().beginScript(script.source, signal, io.notice);
    },
    async end() {
      endScript?.();
      endScript = undefined;
      await session().idle();
      return session().done;
    },
    async interruption(_, signal) {
      const either = childOf(signal, session().signal);
      await abortable(new Promise(() => {}), either.signal).finally(either.detach);
    },
    open: () => host.open(),
    async quit() {
      host.quit();
      return true;
    },
    status: async () => host.status(),
  };

  const peer: Peer = new Peer(
    socket,
    (method, given, signal) => {
      if (!Object.hasOwn(methods, method))
        throw new HarnessError('BadArgument', `There is no request ${JSON.stringify(method)}.`);
      const parsed = params[method as keyof Methods].safeParse(given);
      if (!parsed.success)
        throw new HarnessError('BadArgument', `Bad ${method} request: ${z.prettifyError(parsed.error)}`);
      return methods[method as keyof Methods](parsed.data as never, signal);
    },
    () => new HarnessError('Cancelled', 'The caller went away.'),
  );
  const io = ioOf(peer);
  peer.closed.addEventListener('abort', () => endScript?.());
}
