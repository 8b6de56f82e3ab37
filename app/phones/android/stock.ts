import { isError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import type { Action, Hands } from '../actions.ts';
import type { Phone, PhoneInfo } from '../phone.ts';
import { settingsAction, stockApps } from './apps.ts';
import { describeDevices } from './attached.ts';
import { lockedError, StockEyes } from './eyes.ts';
import type { Identity } from './identity.ts';
import { stockInput } from './input.ts';
import { KeepAwake } from './keep-awake.ts';
import { keyCodeOf } from './keys.ts';
import type { AdbLink } from './link.ts';
import { pushFile } from './push-file.ts';
import { typingCommands } from './typing.ts';

/** A whole phone from the commands that every Android has. Its members are closures, so it can be spread. */
export function stockPhone(
  link: AdbLink,
  identity: Identity,
  info: PhoneInfo,
  services: Services,
): { phone: Phone; awake: KeepAwake } {
  const eyes = new StockEyes(link, identity);
  const awake = new KeepAwake(link, eyes, services);
  const apps = stockApps(link);

  async function requireUnlocked(wake: boolean, signal: AbortSignal) {
    const status = await eyes.statusForUse(wake, signal);
    if (status.locked) throw lockedError();
    return status;
  }

  const hands: Hands = {
    ...stockInput(link, eyes, identity.sdk),
    ...apps.hands,
    pushFile: (action, signal) => pushFile(link, action, signal),
    shell: ({ command, timeoutMs }, signal) => link.shell(command, signal, timeoutMs),
  };

  // A dark screen is woken for an agent, and left dark for a window that is only watching.
  const phone: Phone = {
    info,
    ...apps.eyes,
    state: (signal) =>
      eyes.statusForUse(awake.held, signal).then(
        ({ locked }) => (locked ? 'locked' : 'ready'),
        (error) => stateIn(error),
      ),
    detail: (signal) => describeDevices(link.server, signal),
    bounds: (signal) =>
      eyes.status(signal).then(
        ({ size }) => eyes.boundsOf(size),
        (error) => {
          stateIn(error);
          return null;
        },
      ),
    async ensure(signal) {
      eyes.doubtLock();
      return eyes.boundsOf((await requireUnlocked(true, signal)).size);
    },
    locked: async (signal) => (await eyes.statusForUse(true, signal)).locked,
    capture: (signal) => eyes.capture(signal),
    async tree(signal) {
      await requireUnlocked(awake.held, signal);
      return eyes.tree(signal);
    },
    currentApp: async (signal) => (await eyes.status(signal)).app,
    health: (signal) => eyes.health(signal),
    async vet(action) {
      if (action.type === 'text') typingCommands(action.text);
      if (action.type === 'key') keyCodeOf(action.combo);
      if (action.type === 'openSettings') settingsAction(action.section);
    },
    inUse: (active) => awake.hold('agent', active),
    hands: afterEach(hands, (action) => {
      eyes.touched();
      if (action.type === 'shell' || (action.type === 'key' && action.combo === 'power')) eyes.doubtLock();
    }),
  };
  return { phone, awake };
}

/** The connection state that an error stands for. Any other error is thrown again. */
function stateIn(error: unknown): string {
  if (isError(error) && typeof error.data.state === 'string') return error.data.state;
  throw error;
}

function afterEach(hands: Hands, after: (action: Action) => void): Hands {
  const handlers = Object.entries(hands) as [string, (action: Action, signal: AbortSignal) => Promise<unknown>][];
  return Object.fromEntries(
    handlers.map(([type, handle]) => [
      type,
      (action: Action, signal: AbortSignal) => handle(action, signal).finally(() => after(action)),
    ]),
  );
}
