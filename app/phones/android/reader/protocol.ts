import { z } from 'zod';
import { HarnessError } from '../../../common/errors.ts';

const MARKER = 'PHR1 ';
const MAX_LINE_BYTES = 48 * 1024 * 1024;

const state = z.object({
  revision: z.int(),
  locked: z.boolean(),
  awake: z.boolean(),
  width: z.int().positive(),
  height: z.int().positive(),
});

const message = z.object({
  event: z.enum(['ready', 'state', 'idle', 'failed', 'apps']).optional(),
  id: z.int().optional(),
  pid: z.int().min(2).optional(),
  state: state.optional(),
  /** After `locked`, `untypeable` and `unavailable`, nothing was sent to the screen. */
  error: z
    .enum(['locked', 'untypeable', 'unavailable', 'denied', 'rejected', 'cancelled', 'busy', 'crashed'])
    .optional(),
  message: z.string().optional(),
  app: z.string().optional(),
  keyboard: z.object({ left: z.int(), top: z.int(), right: z.int(), bottom: z.int() }).optional(),
  xml: z.string().optional(),
  jpeg: z.string().optional(),
  /** Both are set when a field did not come to hold what was put in it. */
  expected: z.string().optional(),
  actual: z.string().optional(),
  apps: z.array(z.object({ id: z.string(), label: z.string() })).optional(),
});

export type State = z.output<typeof state>;
export type Message = z.output<typeof message>;
export type Reply = Message & { state: State };

/** Points of `[pause in ms, x, y]`, with `x2, y2` for a second finger. The first comes down and the last lifts. */
export type Stroke = number[][];

export type InputRequest =
  { op: 'touch'; strokes: Stroke[] } | { op: 'key'; code: number } | { op: 'text'; text: string } | { op: 'clear' };

export type Request = { op: 'tree' | 'app' | 'still' } | (InputRequest & { unlocked: boolean });

/** The reader's messages, then its exit code if the process ended while the stream was still up. */
export async function* messagesIn(stream: AsyncIterable<Buffer>): AsyncGenerator<Message | { exit: number }> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (let chunk of stream) {
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n')) {
      const line = Buffer.concat([...parts, chunk.subarray(0, end)]).toString();
      [parts, size, chunk] = [[], 0, chunk.subarray(end + 1)];
      const exit = /^exit (\d+)\r?$/.exec(line);
      const at = line.indexOf(MARKER);
      if (exit) yield { exit: Number(exit[1]) };
      else if (at >= 0) yield parse(line.slice(at + MARKER.length));
    }
    parts.push(chunk);
    size += chunk.length;
    if (size > MAX_LINE_BYTES) throw new HarnessError('PhoneError', 'it sent a message of more than 48 MB');
  }
}

function parse(json: string): Message {
  try {
    return message.parse(JSON.parse(json));
  } catch {
    throw new HarnessError('PhoneError', 'it sent a garbled message');
  }
}
