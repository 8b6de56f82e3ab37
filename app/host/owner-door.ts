import { z } from 'zod';
import type { ToHost, ToWindow } from '../common/bridge-messages.ts';
import { HarnessError, toErrorRecord } from '../common/errors.ts';
import type { OwnerContext, Panel, WindowRole } from '../common/panel.ts';
import { registry } from '../common/registry.ts';
import type { Services } from '../common/services.ts';
import { abortable, childOf } from '../common/time.ts';
import { presence } from './presence.ts';

export interface WindowLink {
  receive(message: ToHost): void;
  close(): void;
}

const message = z.object({
  type: z.enum(['command', 'stream', 'topic', 'more', 'cancel']),
  id: z.number(),
  name: z.string().default(''),
  args: z.unknown().optional(),
});

function find<Part extends keyof Panel>(services: Services, part: Part, name: string) {
  // One feature that cannot start, as over a damaged file, must not take the others' panels with it.
  let failure: unknown;
  for (const feature of services.use(registry).features) {
    try {
      const entries = feature.panel && services.use(feature.panel)[part];
      if (entries && Object.hasOwn(entries, name)) return entries[name] as NonNullable<Panel[Part]>[string];
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure ?? new HarnessError('BadArgument', `The app has no ${JSON.stringify(name)}. Reload this window.`);
}

function parse(schema: z.ZodType, args: unknown): unknown {
  const parsed = schema.safeParse(args ?? {});
  if (parsed.success) return parsed.data;
  throw new HarnessError('BadArgument', z.prettifyError(parsed.error));
}

/** The UI bridge for one window. Whoever calls this has already made sure that the window is the owner's. */
export function connectWindow(services: Services, role: WindowRole, send: (message: ToWindow) => void): WindowLink {
  const open = new Map<number, { controller: AbortController; more?(): void }>();
  let leave: (() => void) | undefined = services.use(presence).arrive();

  /** Sends the state now, and again after each burst of changes. */
  async function follow(id: number, name: string, { signal }: OwnerContext): Promise<void> {
    const topic = find(services, 'topics', name);
    let queued = false;
    const following = childOf(signal);
    const push = () => {
      queued = false;
      try {
        if (!following.signal.aborted) send({ type: 'item', id, value: topic.getState() });
      } catch (error) {
        following.abort(error);
      }
    };
    const unsubscribe = topic.subscribe(() => {
      if (!queued) queueMicrotask(push);
      queued = true;
    });
    try {
      push();
      await abortable(new Promise(() => {}), following.signal);
    } finally {
      unsubscribe();
    }
  }

  async function pump(id: number, name: string, args: unknown, context: OwnerContext): Promise<void> {
    const stream = find(services, 'streams', name);
    for await (const value of stream.run(parse(stream.args, args), context)) {
      const entry = open.get(id);
      if (!entry) return;
      const taken = new Promise<void>((resolve) => {
        entry.more = resolve;
      });
      send({ type: 'item', id, value });
      await abortable(taken, context.signal);
    }
  }

  async function serve({ type, id, name, args }: z.output<typeof message>): Promise<void> {
    const controller = new AbortController();
    const context = { role, signal: controller.signal };
    open.get(id)?.controller.abort();
    open.set(id, { controller });
    try {
      let value: unknown;
      if (type === 'topic') await follow(id, name, context);
      else if (type === 'stream') await pump(id, name, args, context);
      else {
        const command = find(services, 'commands', name);
        value = await command.run(parse(command.args, args), context);
      }
      if (!controller.signal.aborted) send({ type: 'done', id, value });
    } catch (error) {
      if (!controller.signal.aborted) send({ type: 'error', id, error: toErrorRecord(error) });
    } finally {
      if (open.get(id)?.controller === controller) open.delete(id);
    }
  }

  function close(): void {
    services.closing.removeEventListener('abort', close);
    for (const { controller } of open.values()) controller.abort();
    open.clear();
    leave?.();
    leave = undefined;
  }
  services.closing.addEventListener('abort', close);

  return {
    receive(raw) {
      const { data } = message.safeParse(raw);
      if (!data || !leave) return;
      if (data.type === 'more') open.get(data.id)?.more?.();
      else if (data.type === 'cancel') open.get(data.id)?.controller.abort();
      else void serve(data);
    },
    close,
  };
}
