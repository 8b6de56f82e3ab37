import { useEffect, useState, useSyncExternalStore } from 'react';
import { messageOf } from '../../app/common/errors.ts';
import type { Commands, Topics } from '../../app/host/owner-api.ts';
import { command, follow } from './client.ts';

interface Followed {
  state?: unknown;
  subscribe(listener: () => void): () => void;
}

const topics = new Map<keyof Topics, Followed>();

/** One subscription for all the components that show a topic, and none while nothing does. */
function followed(name: keyof Topics): Followed {
  const listeners = new Set<() => void>();
  let controller: AbortController;
  const topic: Followed = {
    subscribe(listener) {
      if (listeners.size === 0) {
        controller = new AbortController();
        // A topic ends only with the connection, and the window says so by itself.
        follow(name, controller.signal, (state) => {
          topic.state = state;
          for (const tell of listeners) tell();
        }).catch(() => {});
      }
      listeners.add(listener);
      return () => {
        listeners.delete(listener);
        if (listeners.size > 0) return;
        controller.abort();
        topic.state = undefined;
      };
    },
  };
  topics.set(name, topic);
  return topic;
}

/** Undefined until the host's first answer. */
export function useTopic<Name extends keyof Topics>(name: Name): Topics[Name] | undefined {
  const topic = topics.get(name) ?? followed(name);
  return useSyncExternalStore(topic.subscribe, () => topic.state as Topics[Name] | undefined);
}

interface Query<Result> {
  /** The last answer stays while the next is on its way. */
  result?: Result;
  problem?: string;
  loading: boolean;
  reload(): void;
}

/** Runs a command that only reads: at first, and again when its arguments or `version` change. */
export function useQuery<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name]['args'],
  version?: unknown,
): Query<Commands[Name]['result']> {
  const [answer, setAnswer] = useState<Omit<Query<Commands[Name]['result']>, 'reload'>>({ loading: true });
  const [reloads, setReloads] = useState(0);
  const json = JSON.stringify(args);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `version` and `reloads` are there to run it again.
  useEffect(() => {
    const controller = new AbortController();
    setAnswer((last) => ({ ...last, loading: true }));
    command(name, JSON.parse(json), controller.signal).then(
      (result) => setAnswer({ result, loading: false }),
      (error) => setAnswer({ problem: messageOf(error), loading: false }),
    );
    return () => controller.abort();
  }, [name, json, version, reloads]);
  return { ...answer, reload: () => setReloads((count) => count + 1) };
}
