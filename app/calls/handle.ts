import { isError } from '../common/errors.ts';
import type { Gate, Sitting } from '../consent/gate.ts';
import type { Action } from '../phones/actions.ts';
import { checkOnScreen, pointsOf } from './aim.ts';
import type { ActOptions, PhoneHandle, Tally } from './call.ts';
import type { Deeds } from './deeds.ts';
import type { ActionEvent } from './dispatcher.ts';
import { opOfAction } from './ops.ts';
import type { Station } from './station.ts';

/** Where an action is written down. */
export interface Records {
  tally: Tally;
  deeds: Deeds;
  announce(event: ActionEvent): void;
}

/** A leased phone as a call gets it. This is the one place where an agent's action meets the gate. */
export function handleOf(
  station: Station,
  gate: Gate,
  sitting: Sitting,
  { tally, deeds, announce }: Records,
): PhoneHandle {
  const { agent, phone, screen, signal } = sitting;

  async function perform(action: Action, until: AbortSignal): Promise<unknown> {
    const start = performance.now();
    try {
      return await station.perform(action, until);
    } catch (error) {
      if (!isError(error, 'Unsupported', 'BadArgument')) {
        deeds.add(`${opOfAction[action.type]} did not finish, and may or may not have happened`);
      }
      throw error;
    } finally {
      tally.actingMs += performance.now() - start;
    }
  }

  async function act(action: Action, options: ActOptions): Promise<unknown> {
    await station.vet(action, signal);
    const reading = options.reading && options.reading.at >= station.lastActionAt ? options.reading : undefined;
    const points = pointsOf(action);
    let bounds = reading?.bounds ?? screen.last?.bounds;
    if (points.length > 0) bounds = await checkOnScreen(points, bounds, () => phone.ensure(signal));
    const passed = await gate.pass({ ...sitting, action, reading, neverAsk: options.neverAsk }, (until) =>
      perform(action, until),
    );
    tally.actions++;
    if (passed.consented) tally.consented++;
    deeds.add(passed.summary);
    announce({ agent, phone: phone.info, action, bounds, ...passed });
    return passed.result;
  }

  return {
    ...gate.veil(sitting),
    supports: (type) => station.phone.hands[type] !== undefined,
    lastAction: () => station.lastAction,
    vet: (action) => station.vet(action, signal),
    act: ((action: Action, options = {}) => station.inTurn(() => act(action, options))) as PhoneHandle['act'],
  };
}
