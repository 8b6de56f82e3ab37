import { z } from 'zod';
import { command } from '../../common/panel.ts';
import { polledTopic } from '../../common/polled-topic.ts';
import type { Services } from '../../common/services.ts';
import { androidPhones, phoneIdOf } from './phones.ts';
import { readerCommands } from './reader/checks.ts';
import { remembered } from './remembered.ts';

const LOOK_EVERY_MS = 1000;

export interface RememberedPhone {
  name: string;
  /** Its id in the list of phones. */
  id: string;
  model: string;
  primary: boolean;
  /** `ready`, `unauthorized`, `offline` or `no-device`. */
  state: string;
  lastSeen: string | null;
}

export function androidPanel(services: Services) {
  async function look(signal: AbortSignal): Promise<{ phones: RememberedPhone[] }> {
    const entries = services.use(remembered).all();
    const listed = entries.length > 0 ? await services.use(androidPhones).list(signal) : [];
    const phones = entries.map(({ name, key, model, primary, last_seen }) => {
      const id = phoneIdOf(key);
      const state = listed.find((phone) => phone.id === id)?.state ?? 'no-device';
      return { name, id, model: model ?? name, primary, state, lastSeen: last_seen ?? null };
    });
    return { phones };
  }
  const named = z.object({ name: z.string() });
  return {
    topics: { 'android.phones': polledTopic({ phones: [] }, LOOK_EVERY_MS, look) },
    commands: {
      ...readerCommands(services),
      'android.use': command(named, ({ name }) => services.use(remembered).use(name)),
      'android.forget': command(named, ({ name }) => services.use(remembered).forget(name)),
    },
  };
}
