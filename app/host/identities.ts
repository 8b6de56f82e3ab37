import { randomBytes, randomUUID } from 'node:crypto';
import type { Tally } from '../calls/call.ts';

const IDLE_MS = 30 * 60_000;
const MAX_IDENTITIES = 1000;

interface Identity {
  /** The secret that an agent presents to carry on as itself. */
  token: string;
  identity: string;
  tally: Tally;
  usedAt: number;
}

/** Issues identities. They live in memory alone, so a restart ends every grant that hangs on one. */
export function identities() {
  const byToken = new Map<string, Identity>();
  return {
    /** The identity of a token that is still live; otherwise a new one. */
    resume(token: string | undefined): Identity {
      const now = Date.now();
      const known = byToken.get(token ?? '');
      const found =
        known && now - known.usedAt < IDLE_MS
          ? known
          : {
              token: randomBytes(24).toString('hex'),
              identity: randomUUID(),
              tally: { actions: 0, consented: 0, actingMs: 0, since: now },
              usedAt: now,
            };
      found.usedAt = now;
      byToken.delete(token ?? '');
      byToken.set(found.token, found);
      for (const oldest of byToken.keys()) {
        if (byToken.size <= MAX_IDENTITIES) break;
        byToken.delete(oldest);
      }
      return found;
    },
  };
}
