import { z } from 'zod';
import type { CallContext } from '../../calls/call.ts';
import { isError } from '../../common/errors.ts';
import { observe } from '../../screen/observer.ts';

/** Pictures in a result. MCP sends them as image content, apart from the JSON. */
export const images = z
  .array(z.object({ mimeType: z.string(), bytes: z.instanceof(Uint8Array).meta({ tsType: 'Uint8Array' }) }))
  .optional();

export const changes = z.object({
  foreground_app: z.string().nullable(),
  updated_compact_dom: z.string(),
  observation_generation: z.number().nullable(),
});

export const acted = changes.extend({
  status: z.literal('success'),
  action: z.string(),
  target: z.string().optional(),
  latency_ms: z.number(),
});

export function actedText({ action, target, updated_compact_dom }: z.output<typeof acted>): string {
  return `${[action, target].filter(Boolean).join(' ')}\n${updated_compact_dom}`;
}

export async function changesOf(context: CallContext): Promise<z.output<typeof changes>> {
  try {
    const { reading, text, generation } = await observe(context, { changesOnly: true });
    return { foreground_app: reading.app, updated_compact_dom: text, observation_generation: generation };
  } catch (error) {
    // The action itself was done. An error here would make the agent send it again.
    if (!isError(error) || context.signal.aborted) throw error;
    return {
      foreground_app: null,
      updated_compact_dom: `The screen cannot be read now: ${error.message}`,
      observation_generation: null,
    };
  }
}

/** Runs an action and reports what it changed. `act` may give a description of its target. */
export async function reported(
  context: CallContext,
  action: string,
  act: () => Promise<unknown>,
): Promise<z.output<typeof acted>> {
  const before = context.tally.actingMs;
  const target = await act();
  const latency_ms = Math.round(context.tally.actingMs - before);
  return {
    status: 'success',
    action,
    ...(typeof target === 'string' && { target }),
    latency_ms,
    ...(await changesOf(context)),
  };
}
