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

/** An observation for a terminal, under the facts that JSON gives in fields of their own. */
export function shownText(dom: string, generation: number | null, ...facts: (string | null)[]): string {
  return `${[generation !== null && `generation ${generation}`, ...facts].filter(Boolean).join(', ')}\n${dom}`;
}

export function changesText(lead: string, result: z.output<typeof changes>): string {
  return `${lead}\n${shownText(result.updated_compact_dom, result.observation_generation, result.foreground_app)}`;
}

export function actedText(result: z.output<typeof acted>): string {
  return changesText([result.action, result.target].filter(Boolean).join(' '), result);
}

export async function changesOf(context: CallContext): Promise<z.output<typeof changes>> {
  try {
    const { reading, body, generation } = await observe(context, { changesOnly: true });
    return { foreground_app: reading.app, updated_compact_dom: body, observation_generation: generation };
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
